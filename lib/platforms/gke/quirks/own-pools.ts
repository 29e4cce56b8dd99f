// The pools that a `google_container_cluster` declares itself, and that are created with it.
import { flavourOf } from '../../../knowledge/gke/module.js';
import { oncePer } from '../../../lazy.js';
import { keyStep, mapped, namedParts, partOf, viewOf, type Resource } from '../../../resources/index.js';
import { CLUSTER_TYPE, DEFAULT_POOL, type GkePool } from '../model.js';

const DEFAULT_POOL_TYPE = `${CLUSTER_TYPE}.default_pool`;

/** Its `node_pool` blocks, or else the pool that its own `node_config` describes. */
export const ownPoolsOf = oncePer((cluster: Resource): readonly Resource[] => {
  const { fields, ignoredPaths } = cluster;
  // Released addresses go by position where only a part of the name is known, and `map` drops such parts.
  const blocks = namedParts(cluster, 'node_pool', (block) => block.string('name').map(String));
  // A default pool comes only with the creation of a cluster.
  if (cluster.root.imports(cluster)) return blocks.filter((pool) => formOf(pool) === 'inline');
  if (blocks.length > 0 || fields.list('node_pool').gap || fields.bool('enable_autopilot').peek) return blocks;
  // GKE creates no cluster whose first pool is empty, so one that exists was imported without it.
  if (fields.number('initial_node_count').peek === 0) return blocks;
  const own = { name: { default: DEFAULT_POOL }, version: 'node_version', node_locations: null };
  const pool = partOf(cluster, 'node_pool', mapped(fields, own, fields), keyStep(DEFAULT_POOL));
  return [viewOf(pool, { type: DEFAULT_POOL_TYPE, ignoredPaths })];
});

export function formOf({ type, parent, madeBy }: Resource): GkePool['form'] {
  if (!parent) return 'separate';
  if (type === DEFAULT_POOL_TYPE) return 'default';
  return flavourOf(madeBy?.call).makes === 'classic' ? 'borrowed' : 'inline';
}

/** Whether a pool exists whenever the resource that it is written in does. */
export function existsWithParent(pool: Resource): boolean {
  if (formOf(pool) === 'default') return pool.fields.bool('enable_autopilot').reason === undefined;
  return formOf(pool) !== 'inline' || pool.fields.isCertain;
}

/** Those in the request that creates the cluster, be they removed afterwards. Empty unless all are known. */
export const initialPoolsOf = (cluster: Resource): Resource[] =>
  cluster.fields.list('node_pool').gap
    ? []
    : ownPoolsOf(cluster).filter((pool) => formOf(pool) !== 'borrowed' && existsWithParent(pool));
