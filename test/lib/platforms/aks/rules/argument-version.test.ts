import { argumentVersion } from '../../../../../lib/platforms/aks/rules/argument-version.js';
import { testRule } from '../../../../support/rule.js';
import { aksModule, block, cluster, defaultPool, entry, locked, pool, requiring } from '../fixtures.js';

const TEMPORARY = 'temporary_name_for_rotation = "tmp"';

testRule(argumentVersion, {
  fails: {
    'an old name, even as null': {
      files: requiring('~> 4.0') + pool('enable_auto_scaling = null'),
      at: 'enable_auto_scaling',
      says: '`auto_scaling_enabled`',
    },
    'a new name': {
      files: locked('3.117.0', cluster(defaultPool('host_encryption_enabled = true'))),
      at: 'host_encryption',
    },
    'a nested name': {
      files: locked('5.0.0', pool(block('kubelet_config', 'container_log_max_line = 5'))),
      at: 'max_line',
    },
    'the argument of a loop, once': {
      files: locked(
        '4.0.0',
        pool('for_each = { a = true, b = false }', 'name = each.key', 'enable_node_public_ip = each.value'),
      ),
      at: 'enable_node_public_ip',
    },
    'a temporary name on an extra pool': {
      files: locked('4.15.0', pool(TEMPORARY)),
      at: 'temporary',
      says: '4.16.0 or later',
    },
    'taints on the default pool': {
      files: locked('3.0.0', cluster(defaultPool('node_taints = ["a=b:NoSchedule"]'))),
      at: 'node_taints',
      says: 'stops the apply',
    },
    'what a module beside it requires': {
      files: aksModule('11.0.0') + pool('enable_auto_scaling = false'),
      at: 'enable_auto_scaling',
    },
  },
  quiet: {
    'a constraint that admits both': requiring('>= 3.0') + pool('enable_auto_scaling = true', 'max_count = 1'),
    'a temporary name on the default pool': locked('4.15.0', cluster(defaultPool(TEMPORARY))),
    'empty taints on the default pool': locked('3.0.0', cluster(defaultPool('node_taints = []'))),
    'taints on an extra pool': locked('4.0.0', pool('node_taints = ["a=b:NoSchedule"]')),
    "a module's inputs": aksModule('11.0.0', entry('node_pools', 'name = "app"', 'enable_auto_scaling = true')),
  },
});
