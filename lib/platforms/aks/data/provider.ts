// Facts about hashicorp/azurerm, read from its tags 2.0.0 to 5.2.0.

export const CLUSTER_TYPE = 'azurerm_kubernetes_cluster';
export const POOL_TYPE = 'azurerm_kubernetes_cluster_node_pool';

/** The releases that were read. What a later one accepts is unknown. */
export const KNOWN_RELEASES = '<= 5.2.0';

/** https://github.com/hashicorp/terraform-provider-azurerm/issues/13306. It had no patch release. */
export const SKU_DEFAULT_RELEASE = '~> 2.76.0';

/** The releases that have `temporary_name_for_rotation`. */
export const ROTATION_RELEASES = { default: '>= 3.47', extra: '>= 4.16' } as const;

export const POOL_SOURCE =
  'https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/containers/kubernetes_cluster_node_pool_resource.go';
export const DEFAULT_POOL_SOURCE =
  'https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/containers/kubernetes_nodepool.go';
