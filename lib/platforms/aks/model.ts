import type { Cluster, Pool } from '../../model/index.js';
import type { Setting, Versions } from '../../resources/index.js';

export const AZAPI_TYPE = 'azapi_resource';
export const CLUSTER_TYPE = 'azurerm_kubernetes_cluster';
export const POOL_TYPE = 'azurerm_kubernetes_cluster_node_pool';
/** What azapi has in place of a default pool: any number of pools in the cluster's own request. */
export const PROFILE_TYPE = `${CLUSTER_TYPE}.agentPoolProfiles`;

export interface AksCluster extends Cluster {
  readonly pools: readonly AksPool[];
  /** The releases of azurerm that may apply it. Nothing when azapi does: then only what AKS itself asks counts. */
  readonly azurerm: Versions | undefined;
  /** The control plane may be on a later minor version than the one that is written. */
  readonly mayHaveUpgraded: () => boolean;
}

export interface AksPool extends Pool {
  readonly cluster: AksCluster | undefined;
  readonly siblings: readonly AksPool[];
  readonly azurerm: Versions | undefined;
  /** The `default_node_pool` of azurerm, which has rules and limits of its own. */
  readonly isDefault: boolean;
  /** Whether a module adds random characters to its name. Never absent. */
  readonly isSuffixed: Setting<boolean>;
  readonly rotationName: Setting<string>;
  readonly osType: Setting<string>;
  readonly mode: Setting<string>;
}
