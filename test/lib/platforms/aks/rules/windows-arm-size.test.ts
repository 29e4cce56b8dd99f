import { windowsArmSize } from '../../../../../lib/platforms/aks/rules/windows-arm-size.js';
import { testRule } from '../../../../support/rule.js';
import { pool, windows } from '../fixtures.js';

testRule(windowsArmSize, {
  fails: {
    'an Arm size': { files: windows('vm_size = "Standard_E8pds_v5"'), at: 'E8pds', says: 'Standard_E8ds_v5' },
    'an Arm v6 size in lower case, once': {
      files: windows('os_sku = "Windows2022"', 'vm_size = "standard_d4ps_v6"'),
      at: 'd4ps',
      without: ['aks-windows-gen2-size'],
    },
  },
  quiet: {
    'a Linux pool': pool('vm_size = "Standard_D4pds_v5"'),
    'an AMD size': windows('vm_size = "Standard_D4ads_v5"'),
    'a P in the family': windows('vm_size = "Standard_NP10s"'),
  },
});
