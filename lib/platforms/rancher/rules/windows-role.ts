import { defineRule, isWindows, listed, madeWindows, titleOf } from '../../../rules/index.js';
import { cluster, serverPool, windowsPool } from '../examples.js';
import { machinePools } from '../index.js';
import { hasMachines } from '../quirks/machine-pools.js';
import { STALLS, RANCHER_WINDOWS_GUIDE } from '../quirks/citations.js';

const SERVER_ROLES = ['etcd', 'control plane'] as const;

export const windowsRole = defineRule({
  id: 'rancher-windows-role',
  severity: 'error',
  summary: 'A Windows pool can have only the worker role.',
  why: `RKE2 has an agent for Windows, but no server. Neither the provider nor Rancher checks the roles. ${STALLS}`,
  quiet: 'When the OS or the role is unknown, or the quantity is 0.',
  sources: [RANCHER_WINDOWS_GUIDE],
  examples: {
    bad: cluster([serverPool(), windowsPool({ control_plane_role: true })]),
    good: cluster([serverPool(), windowsPool()]),
  },

  subjects: machinePools,
  *check(pool) {
    if (!hasMachines(pool) || !isWindows(pool)) return;
    const held = SERVER_ROLES.filter((role) => pool.roles[role].value);
    const [first, ...others] = held.map((role) => pool.roles[role]);
    if (!first) return;
    yield {
      at: first,
      related: [...others.map((at) => ({ at, note: 'This is a server role too.' })), madeWindows(pool)],
      message: `${titleOf(pool)} has the ${listed(held)} ${others.length > 0 ? 'roles' : 'role'}, which only Linux can fill.`,
      consequence: `The plan passes, but RKE2 has no server for Windows. ${STALLS}`,
      help: 'Give it `worker_role` alone, and keep `etcd_role` and `control_plane_role` on a Linux pool.',
    };
  },
});
