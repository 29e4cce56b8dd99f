// https://registry.terraform.io/providers/hashicorp/azurerm/latest/docs/guides/4.0-upgrade-guide, and the 5.0 guide.
import { ROTATION_RELEASES } from './provider.js';

/** A pool's argument that only some releases of azurerm have. */
export interface ArgumentReleases {
  /** Dotted through blocks. */
  readonly path: string;
  readonly releases: string;
  readonly only?: 'default' | 'extra';
  /** What the other releases call it. */
  readonly otherwise?: string;
}

const renamed = (old: string, oldReleases: string, path: string, releases: string): ArgumentReleases[] => [
  { path: old, releases: oldReleases, otherwise: path },
  { path, releases, otherwise: old },
];

export const ARGUMENT_RELEASES: readonly ArgumentReleases[] = [
  ...renamed('availability_zones', '< 3', 'zones', '>= 3'),
  ...renamed('enable_auto_scaling', '< 4', 'auto_scaling_enabled', '>= 4'),
  ...renamed('enable_node_public_ip', '< 4', 'node_public_ip_enabled', '>= 4'),
  ...renamed('enable_host_encryption', '< 4', 'host_encryption_enabled', '>= 4'),
  ...renamed(
    'linux_os_config.transparent_huge_page_enabled',
    '< 5',
    'linux_os_config.transparent_huge_page',
    '>= 4.36',
  ),
  ...renamed('kubelet_config.container_log_max_line', '< 5', 'kubelet_config.container_log_max_files', '>= 4.71'),
  { path: 'message_of_the_day', releases: '< 4' },
  { path: 'custom_ca_trust_enabled', releases: '< 4' },
  { path: 'node_taints', releases: '< 4', only: 'default', otherwise: 'only_critical_addons_enabled' },
  { path: 'only_critical_addons_enabled', releases: '>= 2.47', only: 'default' },
  { path: 'os_sku', releases: '>= 2.76' },
  { path: 'temporary_name_for_rotation', releases: ROTATION_RELEASES.default, only: 'default' },
  { path: 'temporary_name_for_rotation', releases: ROTATION_RELEASES.extra, only: 'extra' },
];

/** These still take `node_taints` on the default pool, but stop the apply unless it is empty. */
export const REFUSES_DEFAULT_POOL_TAINTS = '>= 2.35';

/** The arguments of `network_profile` that can choose Cilium, with the releases in which they can. */
export const CILIUM_ARGUMENTS: Readonly<Record<string, string>> = {
  network_data_plane: '>= 3.108',
  ebpf_data_plane: '>= 3.35, < 4',
  network_policy: '>= 3.75',
};
