import { oncePer } from '../../lazy.js';
import type { Deployment } from '../../terraform/deployment.js';
import { CLUSTER_V2, readClusterV2 } from './cluster-v2.js';
import { MACHINE_CONFIG, machineConfigOf } from './machine-config.js';
import type { RancherInventory } from './model.js';
import { readRke1 } from './rke1.js';

export const readRancher = oncePer((deployment: Deployment): RancherInventory => {
  const clustersV2 = deployment.resources(CLUSTER_V2).map((instance) => readClusterV2(instance, deployment));
  const machinePools = clustersV2.flatMap(({ pools }) => pools);
  const rke1 = readRke1(deployment);
  return {
    clusters: [...clustersV2, ...rke1.clusters],
    pools: [...machinePools, ...rke1.pools],
    clustersV2,
    machinePools,
    machineConfigs: deployment.resources(MACHINE_CONFIG).map(machineConfigOf),
  };
});
