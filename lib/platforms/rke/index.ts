import type { Platform } from '../platform.js';
import { readRke, RKE_CLUSTER } from './read.js';
import { RKE_RULES } from './rules/index.js';

export const rke: Platform = { resourceTypes: [RKE_CLUSTER], modules: [], read: readRke, rules: RKE_RULES };
