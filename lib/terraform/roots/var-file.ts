import { folderOf, nameOf } from '../files/paths.js';
import type { Revision } from '../files/revision.js';

/** A var file that Terraform does not load by itself. */
export interface VarFile {
  readonly path: string;
  /** The variables that it sets. */
  readonly names: ReadonlySet<string>;
  /** Those that look like they describe node pools. */
  readonly poolNames: readonly string[];
  readonly isReadable: boolean;
}

export function varFileAt(revision: Revision, path: string): VarFile {
  const { assignments, failure } = revision.outline(path);
  return {
    path,
    names: new Set(assignments.map(({ name }) => name)),
    poolNames: assignments.filter(({ mayShapePools }) => mayShapePools).map(({ name }) => name),
    isReadable: !failure,
  };
}

export const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .split(/[^\p{L}\d]+/u)
    .filter(Boolean);

/** `prod` for `envs/prod.auto.tfvars.json`. */
export const stemOf = (path: string): string => nameOf(path).replace(/(\.auto)?\.tfvars(\.json)?$/, '');

const STAGE =
  /^((non|pre)?-?prod(uction)?|prd|live|dev(el|elopment)?|stag(e|ing)|stg|test(ing)?|tst|qa|uat|sit|int(egration)?|acc(eptance)?|perf(test)?|demo|sandbox|sbx|sbox|preview|lab|dr)\d*$/;

/** The words of a name that say which stage it is for, such as `prod`. */
export const stagesIn = (name: string): string[] => wordsOf(name).filter((word) => STAGE.test(word));

const SAMPLE_WORD = /^(examples?|samples?|templates?|tmpl|tpl|dist|skeleton|docs)$/;

/** Named as a sample, or filed under samples that its root is not among. */
export function isSample(path: string, root: string): boolean {
  const shared = new Set(wordsOf(root));
  const words = [...wordsOf(stemOf(path)), ...wordsOf(folderOf(path)).filter((word) => !shared.has(word))];
  return words.some((word) => SAMPLE_WORD.test(word));
}

/** Settings for `-backend-config`, which share the syntax and often the extension. */
export const isBackendConfig = ({ path, poolNames }: VarFile): boolean =>
  poolNames.length === 0 && wordsOf(path.split('/').slice(-2).join('/')).some((word) => /^backends?$/.test(word));

/** Named as values that all environments share. */
export const isCommonName = (name: string): boolean =>
  wordsOf(name).some((word) => /^(commons?|globals?|shared|defaults|base|all)$/.test(word)) &&
  stagesIn(name).length === 0;
