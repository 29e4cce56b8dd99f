import { windowsTaintDrift } from '../../../../../lib/platforms/gke/rules/windows-taint-drift.js';
import { testRule } from '../../../../support/rule.js';
import {
  block,
  call,
  cluster,
  entry,
  ignore,
  nodes,
  onProvider,
  pool,
  taint,
  UNKNOWN,
  WINDOWS,
  windowsList,
  withNodes,
} from '../fixtures.js';

const TEAM = taint('team', 'payroll');
const old = (...lines) => onProvider('4.85.0', UNKNOWN + withNodes(WINDOWS, ...lines));
const TAINTS = 'node_pools_taints = { all = [{ key = "team", value = "payroll", effect = "NO_SCHEDULE" }] }';

testRule(windowsTaintDrift, {
  fails: {
    'a taint block': { files: old(TEAM), at: 'taint {' },
    'an empty list': { files: old('taint = []'), at: 'taint = []' },
    'a module that needs provider 4': {
      files: call('', '~> 27.0', TAINTS, windowsList(entry('win', WINDOWS))),
      at: 'node_pools_taints',
    },
  },
  quiet: {
    "GKE's taint among them": old(TEAM, taint('node.kubernetes.io/os', 'windows')),
    'no taints': old(),
    'a dynamic block without elements': old(block('dynamic "taint"', 'for_each = []', 'content {}')),
    'an unknown taint': old(TEAM, taint('${var.unknown}', 'windows')),
    'ignored taints': onProvider(
      '4.85.0',
      cluster() + pool('win', nodes(WINDOWS, TEAM), ignore('node_config[0].taint')),
    ),
    'provider 5': onProvider('5.0.0', withNodes(WINDOWS, TEAM)),
    'an unconstrained provider': withNodes(WINDOWS, TEAM),
    'a Linux pool': onProvider('4.85.0', withNodes(TEAM)),
    'a module without taints': call(
      '',
      '~> 27.0',
      'node_pools_taints = { all = [] }',
      windowsList(entry('win', WINDOWS)),
    ),
  },
});
