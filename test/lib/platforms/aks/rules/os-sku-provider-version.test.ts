import { osSkuProviderVersion } from '../../../../../lib/platforms/aks/rules/os-sku-provider-version.js';
import { testRule } from '../../../../support/rule.js';
import { aksModule, azapiWindows, cluster, locked, pool, requiring, windows } from '../fixtures.js';

testRule(osSkuProviderVersion, {
  fails: {
    'a SKU that is too new': {
      files: locked('4.47.0', pool('os_sku = "AzureLinux3"')),
      at: 'AzureLinux3',
      says: '4.48.0 or later',
    },
    'a SKU that was removed': {
      files: requiring('>= 4') + pool('os_sku = "Mariner"'),
      at: 'Mariner',
      says: '`AzureLinux`',
    },
    'the same on a pool that the change adds': {
      base: locked('4.1.0', cluster()),
      files: locked('4.1.0', cluster(), pool('os_sku = "Mariner"')),
      at: 'Mariner',
      fixed: '"AzureLinux"',
    },
    'a SKU that no release takes yet': { files: locked('5.2.0', windows('os_sku = "Windows2025"')), at: 'Windows2025' },
    'a SKU in the wrong case': { files: locked('4.1.0', pool('os_sku = "ubuntu"')), at: 'ubuntu', says: '`Ubuntu`' },
    'a SKU that is not known': {
      files: locked('4.1.0', pool('os_sku = "Flatcar"')),
      at: 'Flatcar',
      severity: 'warning',
    },
    'what a module requires of the provider': { files: aksModule('9.4.1', 'os_sku = "Ubuntu2204"'), at: 'Ubuntu2204' },
    'os_type in lower case': { files: pool('os_type = "windows"'), at: 'os_type', fixed: '"Windows"' },
  },
  quiet: {
    'a constraint that admits a release with it': requiring('~> 4.0') + pool('os_sku = "AzureLinux3"'),
    'a provider that may be newer than we know': requiring('>= 4') + windows('os_sku = "Windows2025"'),
    'a release without the argument': locked('2.70.0', pool('os_sku = "Ubuntu"')),
    'an azapi pool': locked('4.1.0', azapiWindows('osSKU = "Windows2025"')),
  },
});
