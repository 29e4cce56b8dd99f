import type { FileRead } from '../files/outline.js';
import { folderOf, follow, isUnder } from '../files/paths.js';
import { isAutoLoaded, kindOf } from '../files/relevance.js';
import type { Repository } from '../roots/repository.js';

/** The roots of one side that read any of the changed paths. It looks at the index alone, never at a pool. */
export function affectedRoots(
  { layout, environments, revision }: Repository,
  changed: ReadonlySet<string>,
): Set<string> {
  // A link can stand for any folder of modules.
  if ([...changed].some((path) => revision.tree.get(path)?.kind === 'symlink' && !kindOf(path)))
    return new Set(layout.roots);

  const isChanged = (path: string) => changed.has(path) || changed.has(revision.resolve(path) ?? path);
  const data = [...changed].filter((path) => kindOf(path) !== 'configuration');
  const plainData = data.filter((path) => !kindOf(path));
  const folders = new Set<string>();
  const roots = new Set<string>();

  const readsData = ({ from, prefix }: FileRead, folder: string): boolean => {
    if (from === 'anywhere') return plainData.length > 0;
    const start = follow(folder, prefix);
    return start !== undefined && data.some((path) => start === '.' || path.startsWith(start));
  };

  for (const [folder, files] of revision.folders) {
    if (
      files.some(
        ({ path, kind }) => (kind !== 'variables' || isAutoLoaded(path)) && kind !== 'atlantis' && isChanged(path),
      )
    )
      folders.add(folder);
    if (data.length === 0) continue;
    const outlines = revision.outlinesIn(folder);
    for (const read of outlines.flatMap(({ reads }) => reads)) {
      if (read.from !== 'root' && readsData(read, folder)) folders.add(folder);
      if (read.from !== 'root') continue;
      for (const root of layout.rootsAbove([folder])) {
        if (readsData(read, layout.units.get(root)?.localFolder ?? root)) roots.add(root);
      }
    }
    // A remote module may be handed the path of a data file, and what it reads is not in the index.
    const callsRemote = outlines.some(({ calls }) => calls.some(({ source }) => !source?.startsWith('.')));
    if (callsRemote && plainData.some((path) => /\.(ya?ml|json|csv)$/.test(path) && isUnder(path, folder)))
      folders.add(folder);
  }
  for (const path of changed) if (kindOf(path) === 'configuration') folders.add(folderOf(path));

  for (const root of layout.roots) {
    if (environments.of(root).some(({ varFiles }) => varFiles.some(isChanged))) roots.add(root);
    if (data.length > 0 && layout.units.get(root)?.readsAny(changed)) roots.add(root);
  }
  return new Set([...roots, ...layout.rootsAbove(folders)]);
}
