import { windowsNetworkPlugin } from '../../../../../lib/platforms/aks/rules/windows-network-plugin.js';
import { testRule } from '../../../../support/rule.js';
import {
  UNKNOWN,
  WINDOWS_ENTRY,
  aksModule,
  avmModule,
  azapiCluster,
  azapiWindows,
  block,
  cluster,
  entry,
  pool,
  windows,
} from '../fixtures.js';

const on = (plugin) => cluster(block('network_profile', `network_plugin = "${plugin}"`));
const POOLS = entry('node_pools', ...WINDOWS_ENTRY);
const OVERLAY = ['network_plugin = "azure"', 'network_plugin_mode = "overlay"'];

testRule(windowsNetworkPlugin, {
  fails: {
    kubenet: { files: on('kubenet') + windows(), at: 'kubenet', says: 'rebuilt' },
    'no plugin': { files: on('none') + windows(), at: '"none"', severity: 'warning' },
    'no network profile': { files: cluster() + windows(), at: 'os_type', severity: 'warning' },
    "a module's default": { files: aksModule('11.0.0', POOLS), at: 'os_type', says: "module's default" },
    "a resource on a module's cluster": {
      files: aksModule('9.4.1') + windows('kubernetes_cluster_id = module.aks.aks_id'),
      at: 'os_type',
    },
    'a module that refuses overlay': { files: aksModule('~> 7.0', ...OVERLAY, POOLS), at: '"overlay"', says: '8.0.0' },
    'an azapi cluster': {
      files: azapiCluster('networkProfile = { networkPlugin = "kubenet" }') + azapiWindows(),
      at: 'kubenet',
    },
  },
  quiet: {
    'Azure CNI': on('azure') + windows(),
    'Linux on kubenet': on('kubenet') + pool(),
    'another cluster': on('kubenet') + windows('kubernetes_cluster_id = data.azurerm_kubernetes_cluster.other.id'),
    'a profile that may or may not be there':
      cluster(
        block(
          'dynamic "network_profile"',
          `for_each = ${UNKNOWN}`,
          block('content', 'network_plugin = network_profile.value'),
        ),
      ) + windows(),
    'overlay in a later module': aksModule('8.0.0', ...OVERLAY, POOLS),
    "the verified module's default": avmModule('0.3.3', POOLS),
    'an azapi cluster without a profile': azapiCluster() + azapiWindows(),
  },
});
