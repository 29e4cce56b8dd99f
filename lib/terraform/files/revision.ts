import { Source } from '../../hcl/source.js';
import { once, onceForEach } from '../../lazy.js';
import { code } from '../../prose.js';
import { listingOf, type Folders, type Listing } from './listing.js';
import type { Outline, ParsedFile, Unreadable } from './outline.js';
import { folderOf, foldersUp, follow, inFolder, isUnder } from './paths.js';
import { Readings, type HeldFile } from './readings.js';
import { isSkipped, type FileKind } from './relevance.js';
import type { Skim } from './skim.js';
import type { Tree } from './snapshot.js';
import { MISSING, type Store } from './store.js';
import { submoduleFiles } from './submodules.js';

const MAX_LINKS = 16;

/** The files of one commit or working tree, or of a remote module's package. Reads follow symlinks inside it. */
export class Revision {
  readonly folders: Folders;
  readonly #submodules = new Map<string, () => Revision | Unreadable>();
  readonly #unreadSubmodules: string[] = [];
  readonly #readings: Readings;
  readonly #skimsIn = onceForEach((folder: string) =>
    this.filesIn(folder, 'configuration').map((path) => this.skim(path)),
  );
  readonly #mentions = new Map<string, boolean>();
  readonly #sortedPaths = once(() => [...this.tree.keys()].sort());
  readonly #filesUnder = onceForEach((folder: string) =>
    this.#sortedPaths().filter((path) => isUnder(path, folder) && this.tree.get(path)?.kind !== 'submodule'),
  );

  constructor(
    readonly tree: Tree,
    readonly store: Store,
    readonly isRemote = false,
    private readonly listing: Listing = listingOf(tree),
  ) {
    this.folders = listing.folders;
    this.#readings = new Readings(this, store.cache);
    for (const path of listing.submodules)
      this.#submodules.set(
        path,
        once(() => this.#readSubmodule(path)),
      );
  }

  /** The revision of a tree that differs from this one's in these paths. Most changes only edit files. */
  changedTo(tree: Tree, paths: Iterable<string>): Revision {
    const hasSameFiles = [...paths].every((path) => tree.get(path)?.kind === this.tree.get(path)?.kind);
    return new Revision(tree, this.store, this.isRemote, hasSameFiles ? this.listing : undefined);
  }

  /** Sorted. The answer is kept for each pattern object, so pass a constant. */
  pathsMatching(pattern: RegExp): readonly string[] {
    return this.listing.matching(pattern);
  }

  filesIn(folder: string, kind: FileKind): string[] {
    const paths: string[] = [];
    for (const file of this.folders.get(folder) ?? []) if (file.kind === kind) paths.push(file.path);
    return paths;
  }

  /** Every file at any depth under a folder. */
  filesUnder(folder: string): readonly string[] {
    return this.#filesUnder(folder);
  }

  /** The path without symlinks, or nothing when one leads out of the repository or in a circle. */
  resolve(path: string, linksLeft = MAX_LINKS): string | undefined {
    // No tree lists a file under a link.
    if (this.listing.links.length === 0 || this.tree.get(path)?.kind === 'file') return path;
    const names = path.split('/');
    let walked = '.';
    for (const [index, name] of names.entries()) {
      const entry = this.tree.get(inFolder(walked, name));
      if (entry?.kind === 'symlink') {
        const link = this.store.text(entry);
        const target = typeof link === 'string' && follow(walked, [link, ...names.slice(index + 1)].join('/'));
        return target && linksLeft > 0 ? this.resolve(target, linksLeft - 1) : undefined;
      }
      walked = inFolder(walked, name);
    }
    return walked;
  }

  /** Each symlink with the path that it names, which may lead through further ones. */
  links(): { path: string; target: string }[] {
    return this.listing.links.flatMap((path) => {
      const entry = isSkipped(path) ? undefined : this.tree.get(path);
      const text = entry && this.store.text(entry);
      const target = typeof text === 'string' ? follow(folderOf(path), text) : undefined;
      return target === undefined ? [] : [{ path, target }];
    });
  }

  isSubmodule(path: string): boolean {
    return this.#submodules.has(path);
  }

  /** The git submodule that a path without symlinks lies in. */
  submoduleOf(path: string): string | undefined {
    return this.#submodules.size === 0 ? undefined : [...foldersUp(path)].find((above) => this.isSubmodule(above));
  }

  /** Those that were asked for so far, and could not be had. */
  unreadSubmodules(): readonly string[] {
    return this.#unreadSubmodules;
  }

  /** The revision that holds a path without symlinks, and the path there: this one, or a submodule's. */
  holderOf(path: string): { revision: Revision; path: string } | Unreadable {
    const submodule = this.submoduleOf(path) ?? '';
    const revision = this.#submodules.get(submodule)?.();
    if (!revision) return { revision: this, path };
    if (!(revision instanceof Revision)) return revision;
    const inner = revision.resolve(path.slice(submodule.length + 1) || '.');
    return inner === undefined ? MISSING : revision.holderOf(inner);
  }

  locate(written: string): HeldFile | undefined {
    const own = this.tree.get(written);
    if (own?.kind === 'file') return { path: written, entry: own, isRemote: this.isRemote };
    const real = this.resolve(written);
    const held = real === undefined ? MISSING : this.holderOf(real);
    if ('unreadable' in held) return undefined;
    const { revision, path } = held;
    const entry = revision.tree.get(path);
    return entry?.kind === 'file' ? { path, entry, isRemote: revision.isRemote } : undefined;
  }

  hasFile(path: string): boolean {
    return this.locate(path) !== undefined;
  }

  content(path: string): Uint8Array | string | Unreadable {
    const file = this.locate(path);
    return file ? this.store.content(file.entry) : MISSING;
  }

  source(path: string): Source | Unreadable {
    const file = this.locate(path);
    if (!file) return MISSING;
    const text = this.store.text(file.entry);
    return typeof text === 'string' ? new Source(file.path, text, file.isRemote) : text;
  }

  parse(path: string): ParsedFile | Unreadable {
    return this.#readings.parse(path);
  }

  dropTreesIn(folder: string): void {
    for (const { path } of this.folders.get(folder) ?? []) this.#readings.dropTree(path);
  }

  outline(path: string): Outline {
    return this.#readings.outline(path);
  }

  outlinesIn(folder: string): Outline[] {
    return this.filesIn(folder, 'configuration').map((path) => this.outline(path));
  }

  /** Of a configuration file. That of one which does not parse may show more than its outline. */
  skim(path: string): Skim {
    return this.#readings.skim(path);
  }

  /** Of a var file: every variable that it sets, and maybe keys inside their values. It parses few files. */
  namesPerhapsSetIn(path: string): readonly string[] {
    return this.#readings.namesPerhapsSetIn(path);
  }

  /** Whatever looks at all folders takes these, and not their outlines. */
  skimsIn(folder: string): readonly Skim[] {
    return this.#skimsIn(folder);
  }

  /** Whether any Terraform or Terragrunt file of a folder holds the text, be it in a comment. */
  mentions(folder: string, pattern: RegExp): boolean {
    const key = `${folder} ${String(pattern)}`;
    const holds = ({ path }: { path: string }) => {
      const source = this.source(path);
      return source instanceof Source && pattern.test(source.text);
    };
    const verdict = this.#mentions.get(key) ?? (this.folders.get(folder) ?? []).some(holds);
    this.#mentions.set(key, verdict);
    return verdict;
  }

  #readSubmodule(path: string): Revision | Unreadable {
    if (this.isRemote) return { unreadable: 'it lies in a git submodule of another repository' };
    const answer = submoduleFiles(this.tree, path, this.tree.get(path)?.id ?? '', this.store);
    if ('tree' in answer) return new Revision(answer.tree, this.store, true);
    this.#unreadSubmodules.push(path);
    return { unreadable: `it lies in the git submodule ${code(path)}, and ${answer.unavailable}` };
  }
}
