import { Source } from '../../hcl/source.js';
import { oncePer } from '../../lazy.js';
import type { OtherRoot } from '../../pools/model.js';
import type { Repository } from '../../terraform/roots/repository.js';

const outlinesOf = oncePer(({ layout, revision }: Repository) => {
  const verdicts = new Map<string, boolean>();
  const folderMentions = (folder: string, pattern: RegExp): boolean => {
    const key = `${folder} ${String(pattern)}`;
    const texts = () => (revision.folders.get(folder) ?? []).map(({ path }) => revision.source(path));
    const verdict =
      verdicts.get(key) ?? texts().some((source) => source instanceof Source && pattern.test(source.text));
    verdicts.set(key, verdict);
    return verdict;
  };

  return layout.roots.map((root) => {
    const folders = layout.foldersUnder(root);
    const outlines = folders.flatMap((folder) => revision.outlinesIn(folder));
    const unitSource = layout.units.get(root)?.source;
    const other: OtherRoot = {
      resourceTypes: new Set(outlines.flatMap(({ resourceTypes }) => resourceTypes)),
      moduleSources: [
        ...outlines.flatMap(({ calls }) => calls.flatMap(({ source }) => source ?? [])),
        ...(unitSource?.kind === 'string' ? [unitSource.value] : []),
      ],
      mentions: (pattern) => folders.some((folder) => folderMentions(folder, pattern)),
    };
    return { root, other };
  });
});

/** The roots beside one, as far as the index knows them. */
export const rootsBeside = (repository: Repository, folder: string): OtherRoot[] =>
  outlinesOf(repository).flatMap(({ root, other }) => (root === folder ? [] : [other]));
