import { rancherReplacements } from '../../knowledge/rancher.js';
import { replacementsBetween, type Cluster, type Disruption, type Pool } from '../../model/index.js';
import type { RancherCluster, RancherPool } from './model.js';
import { lostPools } from './quirks/lost-pools.js';
import { isMachinePool } from './quirks/machine-pools.js';
import { configRolls } from './quirks/rolling.js';

const byTable = ({ resource: before }: Cluster | Pool, { resource: after }: Cluster | Pool) =>
  replacementsBetween(before, after, rancherReplacements()[after.type] ?? []);

export const clusterDisruptions = (before: RancherCluster, after: RancherCluster): Disruption[] => [
  ...byTable(before, after),
  ...(after.generation === 'v2' ? lostPools(before, after) : []),
];

export const poolDisruptions = (before: RancherPool, after: RancherPool): Disruption[] =>
  isMachinePool(after) ? configRolls(before, after) : byTable(before, after);
