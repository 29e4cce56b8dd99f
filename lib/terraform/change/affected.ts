import { folderOf } from '../files/paths.js';
import { isAutoLoaded, kindOf } from '../files/relevance.js';
import type { Repository } from '../roots/repository.js';
import { underAllNames } from './changed-paths.js';
import { DataReads } from './data-reads.js';

/** The roots of one side that read any of the changed paths. It looks at the index alone, never at a pool. */
export function affectedRoots(repository: Repository, paths: ReadonlySet<string>): Set<string> {
  const { layout, environments, revision } = repository;
  const changed = underAllNames(revision, paths);
  // A link can stand for any folder of modules.
  const movesLink = [...paths].some((path) => revision.tree.get(path)?.kind === 'symlink' && !kindOf(path));
  if (!changed || movesLink) return new Set(layout.roots);

  const isChanged = (path: string) => changed.has(path) || changed.has(revision.submoduleOf(path) ?? path);
  const isLoaded = (path: string) => {
    const kind = kindOf(path);
    return kind === 'variables' ? isAutoLoaded(path) : kind !== undefined && kind !== 'atlantis';
  };
  const folders = [...[...changed].filter(isLoaded).map(folderOf), ...layout.calledFolders().filter(isChanged)];

  const reads = new DataReads(repository, changed);
  const hasData = [...changed].some((path) => kindOf(path) !== 'configuration');
  const direct = new Set(layout.rootsAbove(folders));
  const needsPipelines = environments.needsPipelinesFor(changed);
  // Pairing finds only var files, and a change to one of those needs the pipelines.
  const environmentsOf = (root: string) => {
    if (needsPipelines) return environments.of(root);
    return environments.areStatedFor(root) ? environments.indexed(root) : [];
  };
  const isAffected = (root: string) =>
    direct.has(root) ||
    environmentsOf(root).some(({ varFiles }) => varFiles.some(isChanged)) ||
    (hasData && layout.units.get(root)?.readsAny(changed) === true) ||
    reads.reach(root);
  return new Set(layout.roots.filter(isAffected));
}
