/**
 * - `replaces`: Terraform destroys the pool and builds another.
 * - `cycles`: the plan says update in place, but the provider or platform rebuilds every node.
 * - `replaces-or-cycles`: one of the two, depending on a provider version that is not pinned.
 * - `replaces-cluster`: the cluster goes, and every pool with it.
 */
export type Effect = 'replaces' | 'cycles' | 'replaces-or-cycles' | 'replaces-cluster';

/** How to compare some arguments, where asking the provider does not tell. */
export interface ArgumentRow {
  /** Each is dotted through blocks. A list holds the spellings of one argument, as between provider majors. */
  readonly arguments: readonly (string | readonly string[])[];
  /** What absent stands for, so that writing a default out is no change. */
  readonly default?: string | number | boolean;
  /** The provider keeps its old value when the argument is `removed`; for `either`, adding it may only spell that out. */
  readonly quietWhenAbsent?: 'removed' | 'either';
  /** The order of a list does not count. */
  readonly isSet?: boolean;
  /** The value names an object, so another output of a module, or another lookup, is taken to name another. */
  readonly isLookedUp?: boolean;
  /** The provider takes several spellings for one value: in any case, also with spaces, or as a name or a link. */
  readonly normalise?: 'case' | 'case-and-spaces' | 'last-segment';
  /** Values that stand for others. */
  readonly aliases?: Readonly<Record<string, string>>;
  /** The entry of a map, or the item of a list with this `key`, that the cloud adds by itself. It does not count. */
  readonly exceptKey?: string;
  /** The changes that are made in place after all: patterns of the two values, and releases of the provider. */
  readonly inPlace?: readonly { readonly from?: string; readonly to?: string; readonly releases?: string }[];
  /** The name of a further condition, which the platform's `changes.ts` defines. */
  readonly when?: string;
  readonly source?: string;
}

/** Some arguments whose change does more than an update in place, whatever the provider planned. */
export interface ReplacementRow extends ArgumentRow {
  /** At every version, or by constraint on the head's provider. Versions that are not named update in place. */
  readonly effect: Effect | Readonly<Record<string, Effect>>;
}

/** By resource type, or by another name that the platform gives a table. */
export type ReplacementTables<Name extends string = string> = Readonly<
  Record<Name, readonly (ArgumentRow | ReplacementRow)[]>
>;
