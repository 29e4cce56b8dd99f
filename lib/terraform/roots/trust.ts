// How far an environment that was found by pairing can be trusted.
import { indexBy } from '../../grouping.js';
import { code } from '../../prose.js';
import { isAutoLoaded } from '../files/relevance.js';
import type { Revision } from '../files/revision.js';
import type { Environment } from './environment.js';
import type { Stack } from './layers.js';
import { isSample, isSecretsName, namesStage } from './names.js';
import { areOfOtherStages, overlap, varFileAt, type VarFile } from './var-file.js';

/** Of the files that set one variable, so many are tried as a missing layer. */
const MAX_SETTERS = 64;

/** The var files that were paired with one root, each with whether that is certain. */
export type Paired = ReadonlyMap<VarFile, boolean>;

const isEncrypted = ({ stem, isReadable }: VarFile): boolean => !isReadable && isSecretsName(stem);

/** The root's required variables that no auto-loaded file sets. */
function requiredBy(revision: Revision, root: string, autoLoaded: readonly VarFile[]): string[] {
  return revision
    .outlinesIn(root)
    .flatMap(({ variables }) => variables)
    .filter(({ name, isRequired }) => isRequired && !autoLoaded.some(({ names }) => names.has(name)))
    .map(({ name }) => name);
}

/** Makes environments of a root's stacks of var files, each with what there is to doubt about it. */
export function environmentsOf(
  revision: Revision,
  root: string,
  stacks: readonly Stack[],
  paired: Paired,
): Environment[] {
  const autoLoaded = revision
    .filesIn(root, 'variables')
    .filter(isAutoLoaded)
    .map((path) => varFileAt(revision, path));
  const real = stacks.filter(({ top }) => !isSample(top.path, root) && !isEncrypted(top));
  const setters = indexBy(
    [...paired.keys()].filter(({ path }) => !isSample(path, root)),
    ({ names }) => names,
  );
  const required = requiredBy(revision, root, autoLoaded).filter((name) => setters.has(name));

  const doubtAbout = ({ top, under }: Stack): string | undefined => {
    if (isSample(top.path, root)) return `${code(top.path)} looks like a sample`;
    const stray = [top, ...under.filter(({ isCommon }) => !isCommon)].find((file) => paired.get(file) === false);
    if (stray) return `${code(stray.path)} may not be meant for this root`;
    return top.isCommon && real.length > 1 ? `${code(top.path)} may be only a layer under other var files` : undefined;
  };

  const describe = ({ top, under }: Stack): Environment => {
    const files = [...under, top];
    // An environment that leaves a required variable to another file is evidently only a part of the whole.
    const isPartial = required.some((name) => !files.some(({ names }) => names.has(name)));
    const completes = (other: VarFile) => top.names.size > 0 && !areOfOtherStages(other, top) && !overlap(other, top);
    const mayLieUnder = (other: VarFile) =>
      isPartial || other.stem === 'default' || (other.isCommon && !areOfOtherStages(other, top)) || completes(other);
    return {
      varFiles: files.map(({ path }) => path),
      doubt: doubtAbout({ top, under }),
      possibleSetterOf: (variable) => setters.get(variable)?.slice(0, MAX_SETTERS).find(mayLieUnder)?.path,
    };
  };

  // A sample stands in only where the real values are not in the repository. `docs/prod.tfvars` may be real.
  const hasRealValues = real.length > 0 || autoLoaded.length > 0;
  const isWanted = ({ top }: Stack) =>
    isSample(top.path, root) ? top.isReadable && (!hasRealValues || namesStage(top.stem)) : !isEncrypted(top);
  return stacks.filter(isWanted).map(describe);
}
