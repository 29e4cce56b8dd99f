import type { Cluster } from '../../model/index.js';
import type { Fields } from '../../resources/index.js';

export const RKE_CLUSTER = 'rke_cluster';

/** An `rke_cluster`. Each of its nodes is a pool of one machine. */
export interface RkeCluster extends Cluster {
  /** The keys of `cluster_yaml`. */
  readonly yaml: () => Fields;
}
