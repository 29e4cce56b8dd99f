import { osSkuMismatch } from '../../../../../lib/platforms/aks/rules/os-sku-mismatch.js';
import { testRule } from '../../../../support/rule.js';
import { UNKNOWN, aksModule, azapiWindows, cluster, defaultPool, pool, windows, locked } from '../fixtures.js';

testRule(osSkuMismatch, {
  fails: {
    'a Linux SKU on Windows': { files: windows('os_sku = "Ubuntu"'), at: 'Ubuntu' },
    'a Windows SKU without os_type': {
      files: pool('os_sku = "Windows2019"', 'orchestrator_version = "1.33"'),
      at: 'Windows2019',
      says: 'defaults to Linux',
      without: ['aks-os-sku-kubernetes-version'],
    },
    'a Windows SKU on the default pool': {
      files: cluster(defaultPool('os_sku = "Windows2022"')),
      at: 'Windows2022',
      says: 'always Linux',
    },
    "a module's default pool": {
      files: aksModule('11.0.0', 'os_sku = "Windows2022"'),
      at: 'Windows2022',
      says: 'always Linux',
    },
    'an azapi pool': { files: azapiWindows('osSKU = "AzureLinux"'), at: 'AzureLinux', says: 'osSKU' },
    'a SKU that the provider lacks too, once': {
      files: locked('4.40.0', cluster(defaultPool('os_sku = "Windows2025"'))),
      at: 'Windows2025',
      without: ['aks-os-sku-provider-version'],
    },
  },
  quiet: {
    'a matching SKU': windows('os_sku = "Windows2022"'),
    'a null SKU': windows('os_sku = null'),
    'a SKU that is not known': windows('os_sku = "Flatcar"'),
    'an unknown OS': pool(`os_type = ${UNKNOWN}`, 'os_sku = "Windows2022"'),
  },
});
