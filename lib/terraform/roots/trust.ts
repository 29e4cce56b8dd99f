// How far an environment that was found by pairing can be trusted.
import { indexBy } from '../../grouping.js';
import { code } from '../../prose.js';
import { fileAssignment } from '../assignments.js';
import { fileNameOf } from '../files/paths.js';
import type { Revision } from '../files/revision.js';
import { environmentWith, type Environment } from './environment.js';
import type { Stack } from './layers.js';
import { isSecretsName } from './names.js';
import { isFiledAsSample, isOnlySample, isSample, mayBeSample } from './samples.js';
import { areOfOtherStages, autoLoadedIn, shareVariables, requiredBy, type VarFile } from './var-file.js';

/** Of the files that set one variable, so many are tried as a missing layer. */
const MAX_SETTERS = 64;

/** The var files that were paired with one root, each with whether that is certain. */
export type Paired = ReadonlyMap<VarFile, boolean>;

const isEncrypted = ({ stem, isReadable }: VarFile): boolean => !isReadable && isSecretsName(stem);

/** A doubtful pairing is a wrong one if the root cannot run on those files, and has certain ones that it can run on. */
export function withoutStrays(
  revision: Revision,
  root: string,
  stacks: readonly Stack[],
  paired: Paired,
): readonly Stack[] {
  if (stacks.every(({ top }) => paired.get(top) !== false)) return stacks;
  const required = requiredBy(revision, root);
  const isWhole = ({ top, under }: Stack) =>
    required.every((name) => [top, ...under].some(({ names }) => names.has(name)));
  const isReal = (stack: Stack) =>
    paired.get(stack.top) === true && !mayBeSample(stack.top.path, root) && isWhole(stack);
  return stacks.some(isReal) ? stacks.filter((stack) => paired.get(stack.top) !== false || isWhole(stack)) : stacks;
}

/** Makes environments of a root's stacks of var files, each with what there is to doubt about it. */
export function environmentsOf(
  revision: Revision,
  root: string,
  stacks: readonly Stack[],
  paired: Paired,
): Environment[] {
  const real = stacks.filter(({ top }) => !isSample(top.path, root) && !isEncrypted(top));
  const setters = indexBy(
    [...paired.keys()].filter(({ path }) => !isSample(path, root)),
    ({ names }) => names,
  );
  const required = requiredBy(revision, root).filter((name) => setters.has(name));

  const doubtAbout = ({ top, under }: Stack): string | undefined => {
    if (mayBeSample(top.path, root)) return `${code(top.path)} looks like a sample`;
    const stray = [top, ...under.filter(({ isCommon }) => !isCommon)].find((file) => paired.get(file) === false);
    if (stray) return `${code(stray.path)} may not be meant for this root`;
    return top.isCommon && real.length > 1 ? `${code(top.path)} may be only a layer under other var files` : undefined;
  };

  const describe = ({ top, under }: Stack): Environment => {
    const files = [...under, top];
    // An environment that leaves a required variable to another file is evidently only a part of the whole.
    const isPartial = required.some((name) => !files.some(({ names }) => names.has(name)));
    const completes = (other: VarFile) =>
      top.names.size > 0 && !areOfOtherStages(other, top) && !shareVariables(other, top);
    const mayLieUnder = (other: VarFile) =>
      isPartial || other.stem === 'default' || (other.isCommon && !areOfOtherStages(other, top)) || completes(other);
    return environmentWith(
      files.map(({ path }) => fileAssignment(path)),
      {
        doubt: doubtAbout({ top, under }),
        possibleSetterOf: (variable) => setters.get(variable)?.slice(0, MAX_SETTERS).find(mayLieUnder)?.path,
      },
    );
  };

  const hasAutoLoaded = autoLoadedIn(revision, root).length > 0;
  const needed = requiredBy(revision, root);
  const canRunAlone = !stacks.some(({ top }) => needed.some((name) => top.names.has(name)));
  // Beside the root, a sample is there to be copied. In a folder of examples or tests, it only shows another use.
  const hasOwnValues = hasAutoLoaded || (canRunAlone && stacks.every(({ top }) => isFiledAsSample(top.path, root)));

  // A sample stands in only where the real values are not in the repository.
  const isWanted = ({ top }: Stack) =>
    isSample(top.path, root)
      ? top.isReadable && !(isOnlySample(top.path, root) && (real.length > 0 || hasOwnValues))
      : !isEncrypted(top);
  const wanted = stacks.filter(isWanted);

  // Files that may be for a test, or for another root, must not hide the values that the root has by itself.
  const mayBeUnused = (stack: Stack) => doubtAbout(stack) !== undefined || /^test(ing)?$/.test(stack.top.stage);
  const isAlsoRunAlone = hasOwnValues && canRunAlone && wanted.length > 0 && wanted.every(mayBeUnused);
  const maySet = (variable: string) => {
    const file = setters.get(variable)?.find(({ folder }) => fileNameOf(folder) !== 'test');
    return file && code(file.path);
  };
  return [...wanted.map(describe), ...(isAlsoRunAlone ? [environmentWith([{ kind: 'unseen', maySet }])] : [])];
}
