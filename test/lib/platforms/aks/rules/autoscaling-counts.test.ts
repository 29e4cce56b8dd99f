import { autoscalingCounts } from '../../../../../lib/platforms/aks/rules/autoscaling-counts.js';
import { testRule } from '../../../../support/rule.js';
import { UNKNOWN, aksModule, azapiPool, cluster, defaultPool, entry, ignoring, locked, pool } from '../fixtures.js';

const ON = 'auto_scaling_enabled = true';
const BOUNDS = ['min_count = 1', 'max_count = 3'];
const inDefault = (...lines) => cluster(defaultPool(ON, ...lines));

testRule(autoscalingCounts, {
  fails: {
    'bounds without autoscaling': { files: pool(...BOUNDS), at: 'min_count' },
    'the same on azurerm 3': {
      files: locked('3.90.0', pool('max_count = 3')),
      at: 'max_count',
      says: '`enable_auto_scaling`',
    },
    'a switch that the module drops': {
      files: aksModule('11.0.0', entry('node_pools', 'name = "app"', 'enable_auto_scaling = true', ...BOUNDS)),
      at: 'min_count',
      says: '`auto_scaling_enabled`',
    },
    'bounds out of order': { files: pool(ON, 'min_count = 5', 'max_count = 3'), at: 'min_count' },
    'a minimum without a maximum': { files: pool(ON, 'min_count = 1'), at: 'min_count' },
    'an extra pool without bounds': { files: pool(ON), at: ON, severity: 'warning' },
    'a default pool that scales to zero': { files: inDefault('min_count = 0', 'max_count = 3'), at: 'min_count' },
    'a default pool without a maximum': { files: inDefault('min_count = 1'), at: ON },
    'a count outside the bounds': {
      files: inDefault(...BOUNDS, 'node_count = 9'),
      at: 'node_count',
      severity: 'warning',
    },
    'a count that changes': {
      base: inDefault(...BOUNDS, 'node_count = 2'),
      files: inDefault(...BOUNDS, 'node_count = 3'),
      at: 'node_count',
      severity: 'warning',
    },
    'bounds out of order in azapi': {
      files: azapiPool('app', ['enableAutoScaling = true', 'minCount = 5', 'maxCount = 3']),
      at: 'minCount',
    },
  },
  quiet: {
    'the old switch': pool('enable_auto_scaling = true', ...BOUNDS),
    'an unknown switch': pool(`auto_scaling_enabled = ${UNKNOWN}`, ...BOUNDS),
    'null and zero bounds': pool('min_count = null', 'max_count = 0'),
    'an extra pool that scales to zero': pool(ON, 'min_count = 0', 'max_count = 3', 'node_count = 9'),
    'equal bounds': inDefault('min_count = 2', 'max_count = 2', 'node_count = 2'),
    'an ignored count': {
      base: inDefault(...BOUNDS, 'node_count = 2'),
      files: cluster(defaultPool(ON, ...BOUNDS, 'node_count = 3'), ignoring('default_node_pool[0].node_count')),
    },
    'bounds that the module holds back': aksModule('9.4.1', 'agents_min_count = 1', 'agents_max_count = 3'),
    'a count that the module holds back': aksModule('11.0.0', ON, 'agents_min_count = 3', 'agents_max_count = 5'),
  },
});
