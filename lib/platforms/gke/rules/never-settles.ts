import { gkeNodes } from '../../../knowledge/gke/nodes.js';
import { providerChanges } from '../../../knowledge/providers/changes.js';
import { block, certainlyDiffer, code, defineRule, file, found, isFilled, mayBeSet } from '../../../rules/index.js';
import { quietly, titleOf, type Fault, type Pool } from '../../../rules/index.js';
import { cluster, pool } from '../examples.js';
import { gke } from '../index.js';
import { CLUSTER_TYPE, type GkePool } from '../model.js';
import { writtenTaints } from '../pools.js';
import { tracksEveryTaint, undeclaredTaint } from '../quirks/taints.js';

const REPLACES_CLUSTER = 'The first apply works, and every later one destroys and rebuilds the whole cluster.';

/** They are compared as they are written, and the cluster keeps none of them of its own. */
const READ_FROM_A_POOL = ['machine_type', 'service_account', 'preemptible', 'spot', 'disk_size_gb', 'disk_type'];

const scaled = (count: string) =>
  file(cluster(), pool('app', count, block('autoscaling', 'min_node_count = 1', 'max_node_count = 5')));

function countBesideAutoscaling(pool: GkePool): Fault | undefined {
  const { resource, minCount, maxCount } = pool;
  const count = resource.fields.number('node_count');
  if (!pool.autoscaling.peek || count.peek === undefined || resource.ignores('node_count')) return undefined;
  if (!count.isWritten || maxCount.peek === undefined || maxCount.peek === (minCount.peek ?? 0)) return undefined;
  return {
    clause: 'node_count',
    at: count,
    related: [{ at: pool.autoscaling, note: 'The pool scales by itself.' }],
    message: `${titleOf(pool)} has both \`node_count\` and autoscaling.`,
    consequence:
      'Once the autoscaler has resized the pool, every apply sets it back, and removes nodes that are in use.',
    help: 'Write `initial_node_count` when creating a pool. On a live one, only remove `node_count`.',
  };
}

function declaredAndRemoved(pool: GkePool): Fault | undefined {
  const { cluster, form, lifetime } = pool;
  if (!cluster || form !== 'inline' || lifetime !== 'passing' || cluster.resource.ignores('node_pool'))
    return undefined;
  if (!pool.isCertain || !cluster.removesDefaultPool.value) return undefined;
  return {
    clause: 'removed',
    at: cluster.removesDefaultPool,
    related: [{ at: pool.name, note: 'The pool is declared here.' }],
    message: `${titleOf(pool)} is declared in its cluster, and deleted again by \`remove_default_node_pool\`.`,
    consequence: REPLACES_CLUSTER,
    help: 'Remove the `node_pool` block, or put `node_pool` under `ignore_changes`.',
  };
}

const lacksGpus = ({ resource }: Pool) => !mayBeSet(resource.fields.value('node_config.guest_accelerator'));

/** The taint that GKE gives a Linux pool. One with GPUs gets it only in a cluster that has a pool without. */
function addedTaintOf(pool: GkePool) {
  const { fields } = pool.resource;
  const { gpu, sandbox } = gkeNodes().addedTaints;
  const sandboxes = ['type', 'sandbox_type'].map((name) => fields.string(`node_config.sandbox_config.${name}`).peek);
  if (sandboxes.some((type) => type?.toLowerCase() === sandbox.value)) return sandbox;
  const hasGpus = (fields.number('node_config.guest_accelerator.count').peek ?? 0) > 0;
  return hasGpus && pool.siblings.some(lacksGpus) ? gpu : undefined;
}

function lackingTaint(pool: GkePool): Fault | undefined {
  const added = tracksEveryTaint(pool) && !pool.isCopy ? addedTaintOf(pool) : undefined;
  const taints = added && writtenTaints(pool.resource).peek;
  if (!added || !taints?.length || taints.some(({ key }) => key === added.key)) return undefined;
  return { ...undeclaredTaint(pool, added), clause: 'taint' };
}

/** The provider reads every pool of the cluster into `node_pool`, whose length it cannot change. */
function besideInlinePools(pool: GkePool): Fault | undefined {
  const { cluster } = pool;
  if (!cluster || cluster.resource.madeBy || cluster.resource.ignores('node_pool')) return undefined;
  const [inline, separate] = ['inline', 'separate'].map((form) =>
    cluster.pools.find((one) => one.form === form && one.isCertain),
  );
  if (inline !== pool || !separate) return undefined;
  return {
    clause: 'inline',
    at: pool.resource,
    related: [{ at: separate.resource, note: 'This pool is a resource of its own.' }],
    message: `${titleOf(pool)} is a \`node_pool\` block of its cluster, which also has a separate pool.`,
    consequence: REPLACES_CLUSTER,
    help: 'Make every pool a `google_container_node_pool`, or put `node_pool` under `ignore_changes`.',
  };
}

/** Once the default pool is gone, GKE answers for the cluster's `node_config` with that of another pool. */
function configOfRemovedPool(pool: GkePool): Fault | undefined {
  const { cluster, form, lifetime } = pool;
  if (!cluster || form !== 'default' || lifetime !== 'passing' || cluster.resource.madeBy) return undefined;
  const { resource, pools } = cluster;
  if (pools.length === 0 || !cluster.hasAllPools) return undefined;
  const path = READ_FROM_A_POOL.map((name) => `node_config.${name}`).find((one) => {
    const own = resource.fields.value(one);
    const differs = ({ resource: { fields } }: GkePool) =>
      mayBeSet(fields.value(one)) && certainlyDiffer(own.raw, fields.value(one).raw);
    const replaces = () => providerChanges(CLUSTER_TYPE, resource.provider).get(one)?.change === true;
    return quietly(() => isFilled(own)) && !resource.ignores(one) && pools.every(differs) && replaces();
  });
  if (path === undefined) return undefined;
  return {
    clause: 'node_config',
    at: resource.fields.value(path),
    related: pools.map((other) => ({ at: other.resource.fields.value(path), note: 'This pool has another value.' })),
    message: `The cluster sets ${code(path)} for a default pool that it removes, and no pool that stays has that value.`,
    consequence: `The provider then reads the value from another pool. ${REPLACES_CLUSTER}`,
    help: "Put the cluster's `node_config` under `ignore_changes`, or remove the block.",
  };
}

export const neverSettles = defineRule({
  id: 'gke-never-settles',
  severity: 'warning',
  summary: 'A pool says nothing that GKE undoes after each apply.',
  why: "The autoscaler changes `node_count`, and each apply changes it back. A `default-pool` that is declared and also removed is missing at the next plan, which replaces the cluster to get it back. So do `node_pool` blocks beside a separate pool, and a cluster's `node_config` that none of the remaining pools matches. Before provider 5.0, a pool with GPUs or a sandbox that declares taints is replaced for the one that GKE adds.",
  quiet:
    'When the argument is under `ignore_changes`, or the bounds are equal. For `node_config`, also when the cluster may have other pools, or some provider version that the root allows updates it in place.',
  sources: [
    'https://registry.terraform.io/providers/hashicorp/google/latest/docs/resources/container_node_pool#node_count-1',
    'https://github.com/hashicorp/terraform-provider-google/issues/3409',
    'https://github.com/hashicorp/terraform-provider-google/issues/2115',
  ],
  examples: { bad: scaled('node_count = 2'), good: scaled('initial_node_count = 2') },

  subjects: gke.pools,
  check: (pool: GkePool) =>
    found(
      countBesideAutoscaling(pool),
      declaredAndRemoved(pool),
      besideInlinePools(pool),
      lackingTaint(pool),
      configOfRemovedPool(pool),
    ),
});
