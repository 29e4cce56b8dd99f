import { eksScalingBounds } from '../../../../../lib/platforms/eks/rules/scaling-bounds.js';
import { testRule } from '../../../../support/rule.js';
import {
  block,
  CLUSTER_TAG,
  eks,
  LINUX,
  managed,
  nodeGroup,
  nodeGroups,
  scalingGroup,
  selfManaged,
  UNKNOWN,
  WINDOWS,
} from '../fixtures.js';

const IGNORES = block('lifecycle', 'ignore_changes = [scaling_config[0].desired_size]');
const sized = (min, desired, max, ...more) =>
  nodeGroup(block('scaling_config', `min_size = ${min}`, `desired_size = ${desired}`, `max_size = ${max}`), ...more);

testRule(eksScalingBounds, {
  fails: {
    'a minimum above the maximum': { files: sized(4, 4, 3), at: 'min_size' },
    'a desired size above the maximum': { files: sized(1, 4, 3), at: 'desired_size' },
    'a scaling group': {
      files: scalingGroup(CLUSTER_TAG, 'min_size = 2', 'desired_capacity = 1', 'max_size = 3'),
      at: 'min_size',
    },
    "the module's default maximum": {
      files: eks('17.24.0', nodeGroups('min_capacity = 5')),
      at: 'min_capacity',
      says: '3 (the default)',
    },
    "the workers' defaults in a managed group": {
      files: eks('17.24.0', 'workers_group_defaults = { asg_min_size = 5 }', nodeGroups()),
      at: 'asg_min_size',
    },
    'an ignored desired size': { files: sized(2, 1, 3, IGNORES), at: 'min_size', severity: 'warning' },
    "the module's default desired size": {
      files: eks('20.37.2', managed('min_size = 2')),
      at: 'min_size',
      severity: 'warning',
    },
    'the same in a new group': {
      base: eks('20.37.2'),
      files: eks('20.37.2', managed('min_size = 2')),
      at: 'min_size',
      severity: 'warning',
    },
    'a minimum that rises past the old desired size': {
      base: sized(1, 1, 5, IGNORES),
      files: sized(3, 3, 5, IGNORES),
      at: 'min_size',
      severity: 'warning',
      says: 'outside Terraform',
    },
  },
  quiet: {
    'an ignored desired size of zero, which a scaling group is made without': eks(
      '21.1.0',
      selfManaged('desired_size = 0'),
    ),
    zero: sized(0, 0, 1),
    'an unknown bound': sized(UNKNOWN, 1, 3),
    'a scaling group without a desired size': scalingGroup(CLUSTER_TAG, 'min_size = 2', 'max_size = 3'),
    'a null that wins over the default': eks('20.37.2', selfManaged('min_size = 2', 'desired_size = null')),
    'a rise that Terraform sends': { base: sized(1, 1, 5), files: sized(3, 3, 5) },
    'a rise up to the old desired size': { base: sized(1, 3, 5, IGNORES), files: sized(3, 3, 5, IGNORES) },
    'a rise in a pool that is replaced': {
      base: sized(1, 1, 5, IGNORES, LINUX),
      files: sized(3, 3, 5, IGNORES, WINDOWS),
    },
  },
});
