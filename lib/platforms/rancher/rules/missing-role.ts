import { oncePer } from '../../../lazy.js';
import type { OtherRoot } from '../../../model/index.js';
import { defineRule, isPool, listed, nameOf, titleOf, type Fault, type Site } from '../../../rules/index.js';
import { cluster, configElsewhere, pool, serverPool } from '../examples.js';
import { machinePools, rancher } from '../index.js';
import { NODE_POOL, RKE1_CLUSTER, type RancherCluster, type RancherPool } from '../model.js';
import { hasMachines, MACHINE_ROLES } from '../quirks/machine-pools.js';
import { PLANNER_SOURCE, TEMPLATE_SOURCE } from '../quirks/citations.js';

const example = (roles: Record<string, boolean>) =>
  cluster([serverPool(), pool({ name: 'apps', ...roles }, configElsewhere('nc-ubuntu'))]);

export const missingRole = defineRule<RancherPool | RancherCluster>({
  id: 'rancher-missing-role',
  severity: 'error',
  summary: 'Every machine pool needs a role, and every cluster needs etcd, a control plane and a worker.',
  why:
    'All three roles default to false. One pool without any stops Rancher from building the others too. A cluster ' +
    'that lacks a role stays at `waiting for at least one control plane, etcd, and worker node`.',
  quiet:
    'When a role or the set of pools is unknown, or there are no pools. A role that the whole cluster lacks is only ' +
    "a warning, and none when the root reads the cluster's `cluster_registration_token`, since nodes may join by command.",
  sources: [TEMPLATE_SOURCE, PLANNER_SOURCE],
  examples: { bad: example({}), good: example({ worker_role: true }) },

  subjects: oncePer((site: Site) => [...machinePools(site), ...rancher.clusters(site)]),
  check: (subject, { site }) => (isPool(subject) ? ofPool(subject) : ofCluster(subject, site)),
});

const isRoleless = ({ roles }: RancherPool) => MACHINE_ROLES.every((role) => roles[role].value === false);

function* ofPool(pool: RancherPool): Generator<Fault> {
  if (!hasMachines(pool) || !isRoleless(pool)) return;
  yield {
    at: pool.roles.worker,
    message: `${titleOf(pool)} has no role.`,
    consequence: "The plan passes, but Rancher then builds none of the cluster's pools.",
    help: 'Set `worker_role`, `control_plane_role` or `etcd_role` to `true`.',
  };
}

function* ofCluster(cluster: RancherCluster, site: Site): Generator<Fault> {
  const pools = cluster.hasAllPools ? cluster.pools.filter(hasMachines) : [];
  const [first] = pools;
  if (!first) return;
  const missing = MACHINE_ROLES.filter((role) => pools.every(({ roles }) => roles[role].value === false));
  const [role] = missing;
  // A machine pool without a role is the cause, and has its own finding.
  if (!role || (cluster.generation === 'v2' && pools.some(isRoleless)) || mayGetOtherNodes(cluster, site)) return;
  yield {
    severity: 'warning',
    at: (pools.find(({ roles }) => roles[role].isWritten) ?? first).roles[role],
    related: [{ at: cluster, note: 'This is the cluster.' }],
    message: `No pool of cluster ${nameOf(cluster)} has the ${listed(missing, 'or')} role.`,
    consequence: 'The plan passes, but the cluster waits for at least one control plane, etcd and worker node.',
    help: `Give ${missing.length > 1 ? 'those roles' : 'that role'} to a Linux pool. A cluster's only pool needs all three.`,
    supersedes: missing.includes('worker') ? ['rancher-no-linux-worker'] : [],
  };
}

function mayGetOtherNodes({ generation, resource }: RancherCluster, site: Site): boolean {
  const label = resource.label.replace(/[^\w-]/g, '.');
  const token = 'cluster_registration_token';
  const ofAnotherCluster = String.raw`rancher2_cluster(_v2)?\.(?!${label}[.[])[\w-]+(\[[^\]\n]{0,200}\])?\.${token}`;
  if (site.resources.mentions(new RegExp(`${token}(?<!${ofAnotherCluster})`))) return true;
  return generation === 'rke1' && site.hasOtherRoot(hasPoolsWithoutCluster);
}

const hasPoolsWithoutCluster = ({ resourceTypes }: OtherRoot): boolean =>
  resourceTypes.has(NODE_POOL) && !resourceTypes.has(RKE1_CLUSTER);
