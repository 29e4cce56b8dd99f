import { windowsEditionSwapped } from '../../../../../lib/platforms/eks/rules/windows-edition-swapped.js';
import { testRule } from '../../../../support/rule.js';
import { eks, managed, selfManaged, submodule, WINDOWS } from '../fixtures.js';

testRule(windowsEditionSwapped, {
  fails: {
    Core: { files: eks('20.9.0', selfManaged(WINDOWS)), at: 'ami_type', says: 'run Windows Server Full' },
    'Full in the submodule': {
      files: submodule('self-managed-node-group', '21.24.0', 'ami_type = "WINDOWS_FULL_2019_x86_64"'),
      at: 'ami_type',
      says: 'run Windows Server Core',
    },
  },
  quiet: {
    'a later release': eks('~> 21.0', selfManaged(WINDOWS)),
    'an image': eks('20.37.2', selfManaged(WINDOWS, 'ami_id = "ami-1"')),
    'Windows Server 2025': eks('21.19.0', selfManaged('ami_type = "WINDOWS_CORE_2025_x86_64"')),
    'a managed group': eks('20.37.2', managed(WINDOWS)),
  },
});
