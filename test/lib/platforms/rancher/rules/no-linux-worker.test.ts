import { noLinuxWorker } from '../../../../../lib/platforms/rancher/rules/no-linux-worker.js';
import { testRule } from '../../../../support/rule.js';
import { cluster, dynamicPools, pool, SERVER, servers, WINDOWS, windows, WORKER } from '../fixtures.js';

const controlPlane = pool('servers', SERVER);

testRule(noLinuxWorker, {
  fails: {
    'only Windows workers, once': { files: cluster(controlPlane + windows + pool('sql', WINDOWS)), at: 'machine_os' },
    'a Linux worker pool without machines': {
      files: cluster(controlPlane + windows + pool('apps', `${WORKER}\nquantity = 0`)),
      at: 'machine_os',
    },
  },
  quiet: {
    'a control plane that works too': cluster(servers + windows),
    'no Windows pool': cluster(controlPlane),
    'a worker of unknown OS': cluster(controlPlane + windows + pool('apps', `${WORKER}\nmachine_os = var.unset`)),
    'an unknown role': cluster(controlPlane + windows + pool('apps', 'worker_role = var.unset')),
    'an unknown set of pools': cluster(controlPlane + windows + dynamicPools('var.unset', SERVER)),
    'a pool of unknown OS': cluster(pool('servers', `${SERVER}\nmachine_os = var.unset`) + windows),
  },
});
