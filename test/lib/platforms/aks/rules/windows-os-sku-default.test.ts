import { windowsOsSkuDefault } from '../../../../../lib/platforms/aks/rules/windows-os-sku-default.js';
import { testRule } from '../../../../support/rule.js';
import { azapiWindows, locked, pool, requiring, windows } from '../fixtures.js';

testRule(windowsOsSkuDefault, {
  fails: {
    'the locked release': { files: locked('2.76.0', windows()), at: 'os_type' },
    'a null SKU': { files: locked('2.76.0', windows('os_sku = null')), at: 'os_type' },
    'a constraint that admits nothing else': { files: requiring('~> 2.76.0') + windows(), at: 'os_type' },
  },
  quiet: {
    'the next release': locked('2.77.0', windows()),
    'a constraint that merely admits it': requiring('~> 2.76') + windows(),
    'a Linux pool': locked('2.76.0', pool()),
    'an azapi pool': locked('2.76.0', azapiWindows()),
  },
});
