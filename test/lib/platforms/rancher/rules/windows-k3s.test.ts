import { windowsK3s } from '../../../../../lib/platforms/rancher/rules/windows-k3s.js';
import { testRule } from '../../../../support/rule.js';
import { cluster, dynamicPools, pool, servers, WINDOWS, windows } from '../fixtures.js';

const K3S = { version: '"v1.32.7+k3s1"' };

testRule(windowsK3s, {
  fails: {
    'two Windows pools, once': { files: cluster(windows + pool('sql', WINDOWS), K3S), at: 'k3s1' },
    'a version that is partly known': { files: cluster(windows, { version: '"${var.unset}+k3s1"' }), at: 'k3s1' },
    'a pool that may not exist': {
      files: cluster(dynamicPools('var.unset', WINDOWS), K3S),
      at: 'k3s1',
      severity: 'warning',
    },
  },
  quiet: {
    RKE2: cluster(windows),
    'an unknown version': cluster(windows, { version: 'var.unset' }),
    'Linux pools': cluster(servers, K3S),
    'no machines': cluster(pool('iis', `${WINDOWS}\nquantity = 0`), K3S),
  },
});
