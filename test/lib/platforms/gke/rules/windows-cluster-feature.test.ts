import { windowsClusterFeature } from '../../../../../lib/platforms/gke/rules/windows-cluster-feature.js';
import { testRule } from '../../../../support/rule.js';
import { block, classic, cluster, entry, nodes, pool, poolOn, WINDOWS, windowsList, windowsPool } from '../fixtures.js';

const STREAMING = block('node_pool_defaults', block('node_config_defaults', block('gcfs_config', 'enabled = true')));
const MANY_PODS = 'default_max_pods_per_node = 256';
const having = (line) => cluster(line) + windowsPool();

testRule(windowsClusterFeature, {
  fails: {
    'alpha features': { files: having('enable_kubernetes_alpha = true'), at: 'alpha' },
    'intranode visibility': { files: having('enable_intranode_visibility = true'), at: 'intranode' },
    'confidential nodes': { files: having(block('confidential_nodes', 'enabled = true')), at: 'enabled' },
    'two stacks': { files: having(block('ip_allocation_policy', 'stack_type = "IPV4_IPV6"')), at: 'stack_type' },
    'too many pods': { files: having(MANY_PODS), at: '256', says: 'max_pods_per_node = 110' },
    'the DNS cache': {
      files: having(block('addons_config', block('dns_cache_config', 'enabled = true'))),
      at: 'enabled',
      severity: 'note',
    },
    'image streaming': { files: having(STREAMING), at: 'enabled', severity: 'note' },
    "the module's input": {
      files: classic('enable_confidential_nodes = true', windowsList(entry('win', WINDOWS))),
      at: 'enable_confidential_nodes',
      says: '`enable_confidential_nodes`',
    },
    "the module's image streaming": {
      files: classic('enable_gcfs = true', windowsList(entry('win', WINDOWS))),
      at: 'enable_gcfs',
      severity: 'note',
      says: 'enable_gcfs = false',
    },
  },
  quiet: {
    'Linux pools': cluster('enable_kubernetes_alpha = true') + pool('app'),
    'a pool with its own limit': cluster(MANY_PODS) + windowsPool('max_pods_per_node = 64'),
    'a pool that turns streaming off':
      cluster(STREAMING) + pool('win', nodes(WINDOWS, block('gcfs_config', 'enabled = false'))),
    'Dataplane V2': having('datapath_provider = "ADVANCED_DATAPATH"'),
    'an outside cluster': cluster('enable_kubernetes_alpha = true') + poolOn('"other"', 'win', nodes(WINDOWS)),
  },
});
