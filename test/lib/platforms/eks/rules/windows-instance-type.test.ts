import { windowsInstanceType } from '../../../../../lib/platforms/eks/rules/windows-instance-type.js';
import { testRule } from '../../../../support/rule.js';
import { eks, nodeGroup, WINDOWS, workers } from '../fixtures.js';

testRule(windowsInstanceType, {
  fails: {
    'an old family': {
      files: nodeGroup(WINDOWS, 'instance_types = ["m5.large", "c4.large"]'),
      at: 'instance_types',
      says: '`c4.large`',
    },
    "the old module's default": {
      files: eks('17.24.0', workers('worker_groups', 'platform = "windows"')),
      at: 'platform',
      says: 'defaults to `m4.large`',
    },
  },
  quiet: {
    Linux: nodeGroup('instance_types = ["m4.large"]'),
    'supported types': nodeGroup(WINDOWS, 'instance_types = ["m4.16xlarge", "m6a.large"]'),
  },
});
