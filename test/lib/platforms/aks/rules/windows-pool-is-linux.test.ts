import { windowsPoolIsLinux } from '../../../../../lib/platforms/aks/rules/windows-pool-is-linux.js';
import { testRule } from '../../../../support/rule.js';
import { UNKNOWN, azapiPool, block, cluster, defaultPool, pool } from '../fixtures.js';

const LABEL = 'node_labels = { nodepoolos = "Windows" }';

testRule(windowsPoolIsLinux, {
  fails: {
    'a Windows profile': { files: pool(block('windows_profile')), at: 'windows_profile' },
    'a label': { files: pool(LABEL), at: 'node_labels' },
    'a taint': { files: pool('node_taints = ["kubernetes.io/os=windows:NoSchedule"]'), at: 'node_taints' },
    'a taint beside an unknown one': {
      files: pool(`node_taints = [${UNKNOWN}, "os=windows:NoSchedule"]`),
      at: 'node_taints',
    },
    'a label on top of unknown ones': {
      files: pool(`node_labels = merge(${UNKNOWN}, { os = "windows" })`),
      at: 'node_labels',
    },
  },
  quiet: {
    'Linux written out': pool('os_type = "Linux"', LABEL),
    'a SKU written out': pool('os_sku = "Ubuntu"', LABEL),
    'only the name': pool('name = "windows"'),
    'the default pool': cluster(defaultPool(LABEL)),
    'an azapi profile that is unknown': azapiPool('app', [`windowsProfile = ${UNKNOWN}`]),
    'a label that unknown ones may overwrite': pool(`node_labels = merge({ os = "windows" }, ${UNKNOWN})`),
  },
});
