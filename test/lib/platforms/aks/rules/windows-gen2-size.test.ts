import { windowsGen2Size } from '../../../../../lib/platforms/aks/rules/windows-gen2-size.js';
import { testRule } from '../../../../support/rule.js';
import { azapiWindows, cluster, pool, windows } from '../fixtures.js';

const sized = (size) => windows('os_sku = "Windows2022"', `vm_size = "Standard_${size}"`);
const V6 = 'vm_size = "Standard_D4ads_v6"';

testRule(windowsGen2Size, {
  fails: {
    'a v6 size': { files: sized('D4ads_v6'), at: 'v6' },
    'a v7 size': { files: sized('F8as_v7'), at: 'v7' },
    'a constrained size': { files: sized('E8-4ds_v6'), at: 'v6' },
    'no SKU on 1.35': { files: cluster('kubernetes_version = "1.35"') + windows(V6), at: 'v6' },
  },
  quiet: {
    'a v5 size': sized('D4ads_v5'),
    'another family': sized('NV6ads_A10_v5'),
    'a Linux pool': pool(V6),
    'Windows Server 2025': windows('os_sku = "Windows2025"', V6),
    'no SKU on 1.36': windows(V6, 'orchestrator_version = "1.36"'),
    'no SKU and no version': windows(V6),
    'an azapi pool': azapiWindows('osSKU = "Windows2022"', 'vmSize = "Standard_D4ads_v6"'),
  },
});
