import { defineRule, isLinux, nameOf, noLinuxPool } from '../../../rules/index.js';
import { cluster, serverPool, windowsPool } from '../examples.js';
import { clustersV2 } from '../index.js';
import { hasMachines, windowsPoolOf } from '../quirks/machine-pools.js';
import { RANCHER_WINDOWS_GUIDE } from '../quirks/citations.js';

export const noLinuxWorker = defineRule({
  id: 'rancher-no-linux-worker',
  severity: 'warning',
  summary: 'A cluster with a Windows pool should have a Linux worker too.',
  why:
    'Rancher taints Linux nodes that lack the worker role, so ingress, metrics and the other Linux add-ons have ' +
    'nowhere to run. Its own check for a worker passes, because Windows workers count.',
  quiet:
    'When any Linux pool has `worker_role`, be it the control plane, or when an unknown value leaves that open. It is listed as not checked when the pools are not all known.',
  sources: [RANCHER_WINDOWS_GUIDE],
  examples: { bad: cluster([serverPool({}), windowsPool()]), good: cluster([serverPool(), windowsPool()]) },

  subjects: clustersV2,
  check(cluster, { notChecked }) {
    const windows = windowsPoolOf(cluster);
    if (!windows) return [];
    const pools = cluster.pools.filter(hasMachines);
    const servers = pools.filter((pool) => isLinux(pool) && pool.roles.worker.value === false);
    return noLinuxPool(cluster, notChecked, {
      windows,
      candidates: pools.filter((pool) => !servers.includes(pool)),
      words: () => ({
        related: servers.map((pool) => ({ at: pool.roles.worker, note: `Pool ${nameOf(pool)} is not a worker.` })),
        consequence: 'The apply passes, but ingress, metrics and other Linux add-ons stay pending.',
        help: 'Add a Linux pool with `worker_role = true`, or give that role to the control-plane pool.',
      }),
    });
  },
});
