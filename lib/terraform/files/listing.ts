import { onceForEach } from '../../lazy.js';
import { folderOf } from './paths.js';
import { kindOf, type FileKind } from './relevance.js';
import type { Tree } from './snapshot.js';

export type Folders = ReadonlyMap<string, readonly { readonly path: string; readonly kind: FileKind }[]>;

/** OpenTofu reads `x.tofu` in place of `x.tf`. */
function isShadowed(path: string, tree: Tree): boolean {
  if (path.endsWith('.tf')) return tree.has(`${path.slice(0, -'.tf'.length)}.tofu`);
  return path.endsWith('.tf.json') && tree.has(`${path.slice(0, -'.tf.json'.length)}.tofu.json`);
}

/** The files that Terraform and its wrappers read, by folder, in Terraform's order. */
function foldersOf(tree: Tree): Folders {
  const folders = new Map<string, { path: string; kind: FileKind }[]>();
  let hasTofu = false;
  tree.forEach((entry, path) => {
    const kind = entry.kind === 'submodule' ? undefined : kindOf(path);
    hasTofu ||= path.includes('.tofu');
    if (!kind) return;
    const folder = folderOf(path);
    const files = folders.get(folder);
    if (files) files.push({ path, kind });
    else folders.set(folder, [{ path, kind }]);
  });
  folders.forEach((files, folder) => {
    files.sort((a, b) => (a.path < b.path ? -1 : 1));
    if (hasTofu)
      folders.set(
        folder,
        files.filter(({ path }) => !isShadowed(path, tree)),
      );
  });
  return folders;
}

/** What follows from a tree's paths and their kinds alone. */
export interface Listing {
  readonly folders: Folders;
  readonly links: readonly string[];
  readonly submodules: readonly string[];
  /** The paths that match, sorted. Give it the same object each time. */
  readonly matching: (pattern: RegExp) => readonly string[];
}

export function listingOf(tree: Tree): Listing {
  const links: string[] = [];
  const submodules: string[] = [];
  tree.forEach(({ kind }, path) => {
    if (kind !== 'file') (kind === 'symlink' ? links : submodules).push(path);
  });
  const matching = onceForEach((pattern: RegExp) => [...tree.keys()].filter((path) => pattern.test(path)).sort());
  return { folders: foldersOf(tree), links, submodules, matching };
}
