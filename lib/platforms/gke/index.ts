import type { Platform } from '../platform.js';
import { GKE_MODULE } from './data/module.js';
import { readGke } from './inventory.js';
import { CLUSTER_TYPE, POOL_TYPE } from './resources.js';
import { GKE_RULES } from './rules/index.js';

export const gke: Platform = {
  resourceTypes: [CLUSTER_TYPE, POOL_TYPE],
  modules: [GKE_MODULE],
  read: readGke,
  rules: GKE_RULES,
};
