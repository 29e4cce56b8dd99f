import type { Platform } from '../platform.js';
import { CLUSTER_V2 } from './cluster-v2.js';
import { MACHINE_CONFIG } from './machine-config.js';
import { readRancher } from './read.js';
import { NODE_POOL, RKE1_CLUSTER } from './rke1.js';
import { RANCHER_RULES } from './rules/index.js';

export const rancher: Platform = {
  resourceTypes: [CLUSTER_V2, MACHINE_CONFIG, RKE1_CLUSTER, NODE_POOL],
  modules: [],
  read: readRancher,
  rules: RANCHER_RULES,
};
