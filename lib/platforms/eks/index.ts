import type { Platform } from '../platform.js';
import { readEks } from './inventory.js';
import { EKS_MODULE } from './module/source.js';
import { EKS_RULES } from './rules/index.js';

export const eks: Platform = {
  resourceTypes: ['aws_eks_cluster', 'aws_eks_node_group', 'aws_autoscaling_group', 'aws_eks_access_entry'],
  modules: [EKS_MODULE],
  read: readEks,
  rules: EKS_RULES,
};
