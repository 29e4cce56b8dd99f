import { oncePer } from '../../lazy.js';
import type { OtherRoot, RootTest } from '../../model/model.js';
import { mayRunKarpenter } from '../../platforms/eks/quirks/karpenter/plain-yaml.js';
import type { Repository } from '../../terraform/roots/repository.js';

function otherRoot({ layout, revision }: Repository, root: string): OtherRoot {
  const folders = layout.foldersUnder(root);
  const skims = folders.flatMap((folder) => revision.skimsIn(folder));
  const unitSource = layout.units.get(root)?.source;
  return {
    resourceTypes: new Set(skims.flatMap(({ resourceTypes }) => resourceTypes)),
    moduleSources: [
      ...skims.flatMap(({ calls }) => calls.flatMap(({ source }) => source ?? [])),
      ...(unitSource?.kind === 'string' ? [unitSource.value] : []),
    ],
    mentions: (pattern) => folders.some((folder) => revision.mentions(folder, pattern)),
  };
}

/** Whether a root's outline shows that Karpenter may run in its cluster. */
export const isKarpenterRoot = (repository: Repository, folder: string): boolean =>
  repository.layout.isRoot(folder) && mayRunKarpenter(otherRoot(repository, folder));

/** Asked again for every root, so the search is made once. */
const firstPassing = oncePer((repository: Repository) =>
  oncePer((passes: RootTest) => repository.layout.roots.find((root) => passes(otherRoot(repository, root)))),
);

/** Whether a root beside this one passes a test, as far as the index knows it. */
export function hasRootBeside(repository: Repository, folder: string, passes: RootTest): boolean {
  const first = firstPassing(repository)(passes);
  if (first !== folder) return first !== undefined;
  return repository.layout.roots.some((root) => root !== folder && passes(otherRoot(repository, root)));
}
