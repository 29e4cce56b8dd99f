import { CLUSTER_ROWS, NODE_GROUP_ROWS, SCALING_GROUP_ROWS } from './replacements.js';

/** The provider's arguments that the tables name, for the check against its schema. */
export const PROVIDER_ARGUMENTS: readonly { provider: 'aws'; resource: string; path: string }[] = Object.entries({
  aws_eks_cluster: CLUSTER_ROWS,
  aws_eks_node_group: NODE_GROUP_ROWS,
  aws_autoscaling_group: SCALING_GROUP_ROWS,
}).flatMap(([resource, rows]) =>
  rows.flatMap(({ argument }) => argument).map((path) => ({ provider: 'aws', resource, path })),
);
