// The combinations of arguments that a platform refuses. docs/knowledge.md says how to add one.
import { knowledge } from './file.js';
import type { PlatformId } from './platforms.js';

/** Another argument of the row, in place of a fixed value. */
interface Argument {
  readonly argument: string;
}

/** All of its parts must hold. Words are compared in any letter case, and patterns exactly. */
export interface ValueTest {
  readonly is?: readonly string[];
  readonly isNot?: readonly string[];
  readonly matches?: string;
  readonly matchesNot?: string;
  readonly sameAs?: Argument;
  readonly above?: number | Argument;
  readonly below?: number;
  readonly outside?: readonly [least: number, most: number];
  readonly notMultipleOf?: number;
}

export interface ArgumentTest extends ValueTest {
  /** What an omitted argument counts as. Without this, it fails every test but `isSet: false`. */
  readonly default?: string | number | boolean;
  /** Whether it is there and not empty. It stands alone, as do those below. */
  readonly isSet?: boolean;
  /** It is the id of a resource, known or not. */
  readonly isId?: true;
  /** Some item of a list, or some value of a map, passes. */
  readonly someItem?: ValueTest;
  readonly someKey?: ValueTest;
  /** There are blocks, and none has this `name`. */
  readonly noneNamed?: string;
  /** The number of a list's items passes. */
  readonly size?: ValueTest;
}

/** A string or a switch is short for `is`. */
export type Condition = string | boolean | ArgumentTest;

/** Values by argument, as in `when`. `null` leaves one out. */
export type RefusalExample = Readonly<Record<string, unknown>>;

export interface RefusalRow {
  /** The finding's clause. It never changes. */
  readonly id: string;
  readonly severity: 'error' | 'warning';
  /**
   * By argument, under the provider's names. The finding points at the first.
   * - `a|b` is the first of two names that is set.
   * - `cluster:a` is an argument of a pool's cluster.
   * - `a>TYPE>b` is argument `b` of the resource of that type which `a` refers to.
   */
  readonly when: Readonly<Record<string, Condition>>;
  /** It holds only for resources of this type. */
  readonly type?: string;
  /** The provider that stops the apply, where the platform itself is not known to. */
  readonly provider?: string;
  /** The provider's releases that it holds for. It is quiet where the root allows none of them. */
  readonly releases?: string;
  /** Only a new cluster or pool is refused: a live one may have these values. */
  readonly atCreation?: true;
  /** Imported ones commonly have these values, so it is reported only for one that a change adds. */
  readonly onlyWhenAdded?: true;
  /** It is about what later plans show, so `ignore_changes` on one of its arguments ends it. */
  readonly drifts?: true;
  /** The registry modules that fill in nothing where the row asks for an omitted argument. */
  readonly modules?: readonly string[];
  /** Follows the cluster's or pool's name. `{1}` is the first argument of `when`, and `{value}` what it holds. */
  readonly says: string;
  readonly help: string;
  /** In place of the general words. */
  readonly consequence?: string;
  readonly source: string;
  /** Run by the tests. `good` holds only what differs from `bad`. */
  readonly bad: RefusalExample;
  readonly good: RefusalExample;
}

type Tables = Readonly<Record<'cluster' | 'pool', readonly RefusalRow[]>>;

export const REFUSALS: Readonly<Record<PlatformId, () => Tables>> = {
  aks: knowledge<Tables>('refusals/aks'),
  eks: knowledge<Tables>('refusals/eks'),
  gke: knowledge<Tables>('refusals/gke'),
  rancher: knowledge<Tables>('refusals/rancher'),
  rke: knowledge<Tables>('refusals/rke'),
};
