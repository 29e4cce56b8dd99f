import type { Outline } from '../files/outline.js';
import { folderOf, fileNameOf } from '../files/paths.js';
import { isAutoLoaded } from '../files/relevance.js';
import type { Revision } from '../files/revision.js';
import { isCommonName, namesStage, stagesIn, stemOf, wordsOf } from './names.js';

/** A var file, as far as the index knows it. */
export interface VarFile {
  readonly path: string;
  readonly folder: string;
  readonly stem: string;
  /** The stages that its path names, such as `prod`. Empty for none. */
  readonly stage: string;
  /** `common.tfvars`, or `global/values.tfvars`; but not `common/prod.tfvars`. */
  readonly isCommon: boolean;
  /** The folder whose environments it may serve: its own, or the one above a folder such as `common/`. */
  readonly reach: string;
  /** The variables that it sets. */
  readonly names: ReadonlySet<string>;
  /** Those that look like they describe node pools. */
  readonly poolNames: readonly string[];
  readonly isReadable: boolean;
}

/** The `reach` of the files in a folder. */
export const reachOf = (folder: string): string => (isCommonName(fileNameOf(folder)) ? folderOf(folder) : folder);

export function varFileAt(revision: Revision, path: string): VarFile {
  const { assignments, failure } = revision.outline(path);
  const [folder, stem] = [folderOf(path), stemOf(path)];
  const reach = reachOf(folder);
  const isInCommonFolder = reach !== folder;
  return {
    path,
    folder,
    stem,
    stage: [...new Set(stagesIn(path))].sort().join(),
    isCommon: isCommonName(stem) || (isInCommonFolder && !namesStage(stem)),
    reach,
    names: new Set(assignments.map(({ name }) => name)),
    poolNames: assignments.filter(({ mayShapePools }) => mayShapePools).map(({ name }) => name),
    isReadable: !failure,
  };
}

/** The var files that Terraform loads by itself in a root. */
export const autoLoadedIn = (revision: Revision, root: string): VarFile[] =>
  revision
    .filesIn(root, 'variables')
    .filter(isAutoLoaded)
    .map((path) => varFileAt(revision, path));

/** It parses only the files that declare any. */
export const variablesIn = (revision: Revision, folder: string): Outline['variables'] =>
  revision
    .filesIn(folder, 'configuration')
    .flatMap((path) => (revision.skim(path).variableNames.length > 0 ? revision.outline(path).variables : []));

/** The root's required variables that no auto-loaded file sets. */
export function requiredBy(revision: Revision, root: string): string[] {
  const autoLoaded = autoLoadedIn(revision, root);
  return variablesIn(revision, root)
    .filter(({ name, isRequired }) => isRequired && !autoLoaded.some(({ names }) => names.has(name)))
    .map(({ name }) => name);
}

/** A file for `-backend-config`, which shares the syntax and often the extension. */
export const isBackendConfig = ({ path, poolNames }: VarFile): boolean =>
  poolNames.length === 0 && wordsOf(path.split('/').slice(-2).join('/')).some((word) => /^backends?$/.test(word));

/** Both set some variable, as two environments of one root nearly always do. */
export const shareVariables = (a: VarFile, b: VarFile): boolean => [...a.names].some((name) => b.names.has(name));

export const areOfOtherStages = (a: VarFile, b: VarFile): boolean =>
  a.stage !== '' && b.stage !== '' && a.stage !== b.stage;
