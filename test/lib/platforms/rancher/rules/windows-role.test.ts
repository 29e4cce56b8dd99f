import { windowsRole } from '../../../../../lib/platforms/rancher/rules/windows-role.js';
import { testRule } from '../../../../support/rule.js';
import { cluster, dynamicPools, pool, SERVER, servers, WINDOWS, windows } from '../fixtures.js';

testRule(windowsRole, {
  fails: {
    etcd: { files: cluster(pool('iis', `${WINDOWS}\netcd_role = true`)), at: 'etcd_role' },
    'the control plane': {
      files: cluster(pool('iis', `${WINDOWS}\netcd_role = var.unset\ncontrol_plane_role = true`)),
      at: 'control_plane_role',
    },
    'both roles, once': {
      files: cluster(pool('iis', `${WINDOWS}\n${SERVER}`)),
      at: 'etcd_role',
      says: 'etcd and control plane roles',
    },
    'a pool of an unknown loop': {
      files: cluster(dynamicPools('var.unset', `name = machine_pools.key\n${WINDOWS}\netcd_role = true`)),
      at: 'etcd_role',
    },
  },
  quiet: {
    'a Windows worker': cluster(servers + windows),
    'an unknown role': cluster(pool('iis', `${WINDOWS}\netcd_role = var.unset`)),
    'an unknown OS': cluster(pool('iis', `machine_os = var.unset\n${SERVER}`)),
    'no machines': cluster(pool('iis', `${WINDOWS}\n${SERVER}\nquantity = 0`)),
  },
});
