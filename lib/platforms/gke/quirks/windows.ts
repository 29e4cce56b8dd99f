// What the rules judge, and the questions that several of them ask.
import { existsWith, isWindows, type Site } from '../../../rules/index.js';
import { gke } from '../index.js';
import type { GkeCluster, GkePool } from '../model.js';
import { initialPoolsOf, existsWithParent } from './own-pools.js';

export const isDeclared = ({ form }: GkePool): boolean => form !== 'borrowed';

export const declaredPools = (site: Site): readonly GkePool[] => gke.pools(site).filter(isDeclared);

export const comesWithCluster = ({ resource, cluster }: GkePool): boolean =>
  cluster !== undefined && existsWithParent(resource) && existsWith(resource, cluster.resource);

/** The Windows pools that a Standard cluster certainly has. */
export function windowsPoolsOf(cluster: GkeCluster): GkePool[] {
  const found = cluster.pools.filter((pool) => isDeclared(pool) && comesWithCluster(pool) && isWindows(pool));
  return found.length > 0 && cluster.isAutopilot.value ? [] : found;
}

/** The pools that a cluster is created with, if all of them are Windows ones. */
export function initialWindowsPools({ resource }: GkeCluster): GkePool[] {
  const own = new Set(initialPoolsOf(resource));
  const pools = gke.read(resource.root).pools.filter((pool) => own.has(pool.resource));
  return pools.every(isWindows) ? pools : [];
}
