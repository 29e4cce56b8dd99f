// The pools of a report, and what a change does to them and their clusters.
import { extended } from '../../extended.js';
import { changesIn, type SubjectChange } from '../../model/changes.js';
import { minorIn, type Cluster, type ElasticPool, type Pool, type Site } from '../../model/index.js';
import type { Setting } from '../../resources/index.js';
import { declarationOf, placeOf } from '../findings/places.js';
import type { ClusterSummary, PoolChange, PoolSummary, Report } from '../report.js';

export type PoolLocation = Pick<PoolSummary, 'root' | 'varFile' | 'environment' | 'guess'>;

const printable = <T>({ raw, peek }: Setting<T>): T | null => (raw.sensitive ? null : (peek ?? null));

const isListed = ({ isCertain, lifetime }: Pool | ElasticPool): boolean => isCertain && lifetime !== 'passing';

function countOf({ count, minCount, maxCount }: Pool | ElasticPool): string | null {
  if (minCount.isAbsent && maxCount.isAbsent) return printable(count)?.toString() ?? null;
  const [min, max] = [minCount, maxCount].map((bound) => printable(bound.or(0)));
  return min === null && max === null ? null : `${min ?? '?'}-${max ?? '?'}`;
}

function minorText(version: Setting<string>): string | null {
  const minor = version.raw.sensitive ? undefined : minorIn(version);
  return minor === undefined ? null : `1.${minor}`;
}

function summarisePool(pool: Pool | ElasticPool, where: PoolLocation): PoolSummary {
  const { address, platform, cluster } = pool;
  const labels = printable(pool.labels);
  return extended(where, {
    address,
    platform,
    name: printable(pool.name),
    os: printable(pool.os),
    cluster: cluster ? (printable(cluster.name) ?? cluster.address) : null,
    image: printable(pool.image.or('default')),
    size: printable(pool.sizes.or(['default']))?.join(', ') ?? null,
    count: countOf(pool),
    kubernetesVersion: minorText(pool.kubernetesVersion),
    windowsRelease: printable(pool.windowsRelease),
    sizes: printable(pool.sizes),
    minCount: printable(pool.minCount),
    maxCount: printable(pool.maxCount),
    autoscaling: printable(pool.autoscaling),
    spot: printable(pool.spot),
    zones: printable(pool.zones),
    maxPods: printable(pool.maxPods),
    labels: labels && Object.fromEntries([...labels].map(([key, value]) => [key, value ?? null])),
    taints: printable(pool.taints),
  });
}

const summariseCluster = ({ address, platform, name, version }: Cluster, where: PoolLocation): ClusterSummary =>
  extended(where, {
    address,
    platform,
    name: printable(name),
    kubernetesVersion: minorText(version),
  });

export const listPools = (pools: readonly (Pool | ElasticPool)[], where: PoolLocation): PoolSummary[] =>
  pools.filter(isListed).map((pool) => summarisePool(pool, where));

/** Each with its place, which pools that are compared must do without. */
export const listPlacedPools = (pools: readonly (Pool | ElasticPool)[], where: PoolLocation): PoolSummary[] =>
  pools.filter(isListed).map((pool) => {
    const declaration = declarationOf(pool);
    return extended(summarisePool(pool, where), { declaredAt: declaration && placeOf(declaration.span) });
  });

const OUTCOMES: Readonly<Record<SubjectChange<Pool>['kind'], Pick<PoolChange, 'kind' | 'disruption'>>> = {
  added: { kind: 'added' },
  altered: { kind: 'altered' },
  cycled: { kind: 'replaced', disruption: 'cycles' },
  replaced: { kind: 'replaced', disruption: 'replaces' },
  removed: { kind: 'removed', disruption: 'destroys' },
  forgotten: { kind: 'removed' },
};

const allAdded = <S extends Pool | Cluster>(subjects: readonly S[]): SubjectChange<S>[] =>
  subjects.map((subject) => ({ kind: 'added', subject, alterations: [] }));

/** `isNew` says that a base is given and has no such root or environment. */
export function listChanges(
  site: Site,
  isNew: boolean,
  where: PoolLocation,
): Pick<Report, 'changes' | 'clusterChanges'> {
  const { pools, clusters } = isNew
    ? { pools: allAdded(site.pools), clusters: allAdded(site.clusters) }
    : changesIn(site);
  return {
    changes: pools
      .filter(({ subject }) => isListed(subject))
      .map(({ kind, subject, alterations }) => ({
        ...OUTCOMES[kind],
        alterations,
        pool: summarisePool(subject, where),
      })),
    clusterChanges: clusters
      .filter(({ subject }) => subject.isCertain)
      .map(({ kind, subject, alterations }) => ({
        ...OUTCOMES[kind],
        alterations,
        cluster: summariseCluster(subject, where),
      })),
  };
}
