import { oncePer } from '../../../lazy.js';
import type { Disruption } from '../../../pools/replacement.js';
import type { Context } from '../../../rules/rule.js';
import { Versions } from '../../../terraform/versions.js';
import { SUFFIX_LENGTH } from '../data/nodes.js';
import { ROTATION_RELEASES } from '../data/provider.js';
import type { AksCluster, AksPool } from '../model.js';

export const madeWindows = (pool: AksPool) => ({ at: pool.os, note: 'This makes it a Windows pool.' });

export const providerChosen = ({ provider }: AksPool | AksCluster) =>
  provider?.origin ? [{ at: provider, note: 'The release of azurerm is chosen here.' }] : [];

/** A constraint of our tables in words: `4.48.0 or later`. */
export const releasesOf = (constraint: string): string =>
  (Versions.allowedBy(constraint)?.toString() ?? constraint).replace(/^0\.0\.0 to (.*)/, '$1 or earlier');

export const suffixLength = (pool: AksPool): number => (pool.isSuffixed.value ? SUFFIX_LENGTH : 0);

export const suffixChosen = (pool: AksPool) =>
  pool.isSuffixed.value ? [{ at: pool.isSuffixed, note: `The module adds ${SUFFIX_LENGTH} random characters.` }] : [];

/** Whether its provider may know `temporary_name_for_rotation`. */
export const mayRotate = ({ provider, isDefault }: AksPool): boolean =>
  provider?.never(ROTATION_RELEASES[isDefault ? 'default' : 'extra']) === false;

/** The change that makes the provider cycle a pool, unless the pool or its cluster is replaced anyway. */
export function cycleOf(pool: AksPool, { before }: Context<AksPool>): Disruption | undefined {
  const cycle = before && pool.disruptionsSince(before).find(({ effect }) => effect === 'cycles');
  const isClusterReplaced = cycle && before.cluster && pool.cluster?.disruptionsSince(before.cluster).length;
  return isClusterReplaced ? undefined : cycle;
}

/** The first pool of each name, among those that certainly exist under exactly that name. */
const byName = oncePer((siblings: readonly AksPool[]) => {
  const named = siblings.flatMap((pool) => {
    const [name, suffixed] = [pool.name.raw, pool.isSuffixed.raw];
    const isPlain = pool.isCertain && suffixed.kind === 'bool' && !suffixed.value;
    return isPlain && name.kind === 'string' ? [[name.value, pool] as const] : [];
  });
  return new Map(named.reverse());
});

/** The pool of the same cluster that has a name. It may be the pool itself. */
export const siblingNamed = ({ siblings, cluster }: AksPool, name: string): AksPool | undefined =>
  cluster?.isCertain === false ? undefined : byName(siblings).get(name);
