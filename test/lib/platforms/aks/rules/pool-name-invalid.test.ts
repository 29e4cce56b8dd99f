import { poolNameInvalid } from '../../../../../lib/platforms/aks/rules/pool-name-invalid.js';
import { testRule } from '../../../../support/rule.js';
import { UNKNOWN, aksModule, block, cluster, defaultPool, entry, labelledPool, pool } from '../fixtures.js';

const ELSEWHERE = 'kubernetes_cluster_id = data.azurerm_kubernetes_cluster.other.id';

testRule(poolNameInvalid, {
  fails: {
    'a hyphen': { files: pool('name = "spot-1"'), at: 'spot-1' },
    'a hyphen beside an unknown part': { files: pool(`name = "\${${UNKNOWN}}-app"`), at: '-app' },
    'a leading digit': { files: cluster(defaultPool('name = "1st"')), at: '1st', says: 'digit' },
    'thirteen characters': { files: pool('name = "linuxworkers1"'), at: 'linuxworkers1' },
    "a module's suffix": {
      files: aksModule('10.2.0', entry('node_pools', 'name = "workloads"')),
      at: 'workloads',
      says: 'at most 8',
    },
    'a temporary name': { files: pool('temporary_name_for_rotation = "app_tmp"'), at: 'app_tmp' },
    "the default pool's name": {
      files: cluster() + pool('name = "system"'),
      at: '"system"',
      says: 'default_node_pool',
    },
    'twins on a cluster defined elsewhere': {
      files:
        pool(ELSEWHERE) +
        labelledPool('twin', ELSEWHERE, 'name = "app"') +
        block('data "azurerm_kubernetes_cluster" "other"'),
      at: '"app"',
      says: 'same name',
    },
  },
  quiet: {
    'twelve characters': pool('name = "linuxworkers"'),
    'an unknown name': pool(`name = ${UNKNOWN}`),
    'equal names in different clusters': cluster() + pool(ELSEWHERE, 'name = "system"'),
    'a twin that may not exist': cluster() + pool(`count = ${UNKNOWN}`, 'name = "system"'),
    'an imported twin':
      cluster() +
      pool('name = "system"') +
      block('import', 'to = azurerm_kubernetes_cluster_node_pool.app', 'id = "x"'),
    'equal names with random suffixes': aksModule(
      '11.0.0',
      'node_pools = { a = { name = "app" }, b = { name = "app" } }',
    ),
  },
});
