import type { Platform } from '../platform.js';
import { CLUSTER_TYPE, POOL_TYPE } from './data/provider.js';
import { readAks } from './read.js';
import { AKS_RULES } from './rules/index.js';

export const aks: Platform = {
  resourceTypes: [CLUSTER_TYPE, POOL_TYPE],
  modules: [],
  read: readAks,
  rules: AKS_RULES,
};
