import { duplicatePoolName } from '../../../../../lib/platforms/rancher/rules/duplicate-pool-name.js';
import { testRule } from '../../../../support/rule.js';
import { cluster, dynamicPools, pool, servers, WINDOWS, WORKER } from '../fixtures.js';

const copy = (body) => pool('servers', body).replace('name = "servers"', 'name = "servers" # the copy');

testRule(duplicatePoolName, {
  fails: {
    'the later of two': { files: cluster(servers + copy(WINDOWS)), at: '# the copy' },
    'a name that a loop repeats': {
      files: cluster(dynamicPools('[1, 2, 3]', `name = "apps"\n${WORKER}`)),
      at: '"apps"',
      count: 2,
    },
  },
  quiet: {
    'different names': cluster(servers + pool('iis', WINDOWS)),
    'unknown names': cluster(pool('${var.unset}', WORKER) + pool('${var.other}', WORKER)),
    'no machines': cluster(servers + copy('quantity = 0')),
    'a pool that may not exist': cluster(servers + dynamicPools('var.unset', 'name = "servers"')),
    'two clusters': cluster(servers, { more: 'count = 2' }),
  },
});
