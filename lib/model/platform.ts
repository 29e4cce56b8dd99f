// What a platform defines, and the one way in which that becomes linked clusters and pools.
import { once, oncePer, withGetters } from '../lazy.js';
import { subjectOf, unreadCallsGiven } from '../resources/index.js';
import type { ModuleMapping, Resource, Resources, Setting } from '../resources/index.js';
import { ClusterLinks, type ClusterKey } from './cluster-links.js';
import { confirmed } from './confirmed-disruptions.js';
import type { Disruption } from './disruption.js';
import type { Cluster, ClusterFacts, ElasticPool, Inventory, PlatformId, Pool, PoolFacts, Site } from './model.js';
import { follows, movedTo } from './moved-versions.js';

/** A platform's cluster or pool adds its own facts to the model's. */
export type FactsOf<X extends Cluster | Pool> = (X extends Pool ? PoolFacts : ClusterFacts) &
  Omit<X, X extends Pool ? keyof Pool : keyof Cluster>;

/** How a platform's resources of one kind become clusters or pools. */
interface Kind<X> {
  resources(root: Resources): readonly Resource[];
  /** What a change does beyond an update in place. */
  disruptions(before: X, after: X): readonly Disruption[];
}

export interface PlatformDefinition<C extends Cluster, P extends Pool> {
  readonly id: PlatformId;
  /** A root that declares none of these, and calls none of `modules`, has nothing of the platform. */
  readonly resourceTypes: readonly string[];
  readonly modules: readonly ModuleMapping[];
  readonly clusterKey: ClusterKey;
  readonly clusters: Kind<C> & {
    facts(resource: Resource): FactsOf<C>;
    /** Whether it can have no pools but the blocks inside it. */
    isClosed?(cluster: C): boolean;
    /** Whether something in the root that is not listed as a pool may be one of its pools. */
    mayHaveOtherPools?(cluster: C): boolean;
  };
  readonly pools: Kind<P> & {
    /** What names the cluster of a pool that is declared apart from it. */
    clusterOf(resource: Resource, links: ClusterLinks<C>): Setting<string> | C | undefined;
    facts(resource: Resource, cluster: C | undefined): FactsOf<P>;
  };
  elasticPools?(root: Resources, links: ClusterLinks<C>): readonly ElasticPool[];
}

export interface Platform<C extends Cluster = Cluster, P extends Pool = Pool> {
  readonly id: PlatformId;
  readonly resourceTypes: readonly string[];
  readonly modules: readonly ModuleMapping[];
  readonly read: (root: Resources) => Inventory<C, P> & { readonly links: ClusterLinks<C> };
  /** For a rule's `subjects`. */
  readonly clusters: (site: Site) => readonly C[];
  readonly pools: (site: Site) => readonly P[];
}

export function definePlatform<C extends Cluster, P extends Pool>(
  definition: PlatformDefinition<C, P>,
): Platform<C, P> {
  const { id, resourceTypes, modules } = definition;
  const read = oncePer((root: Resources) => link(definition, root));
  return {
    id,
    resourceTypes,
    modules,
    read,
    clusters: ({ resources }) => read(resources).clusters,
    pools: ({ resources }) => read(resources).pools,
  };
}

function link<C extends Cluster, P extends Pool>(platform: PlatformDefinition<C, P>, root: Resources) {
  const common = (resource: Resource, isCertain = resource.isCertain) => ({
    platform: platform.id,
    ...subjectOf(resource),
    resource,
    isCertain,
  });
  /** By cluster, or by what stands for one elsewhere. */
  const siblingsBy = new Map<C | string | undefined, P[]>();
  /** What the pools that are tied to no cluster name. */
  const strays: Setting<string>[] = [];

  const { supposedVersion } = root;
  /** What each cluster has written in place of the supposed version. */
  const writtenVersions = new Map<C | undefined, Setting<string>>();

  const hasAllPools = (cluster: C) => {
    if (root.isPartlyKnown(cluster.resource) || !cluster.pools.every(({ isCertain }) => isCertain)) return false;
    if (platform.clusters.isClosed?.(cluster)) return cluster.pools.length > 0;
    return (
      root.isWhole &&
      !strays.some((name) => links.mayName(name, cluster)) &&
      !platform.clusters.mayHaveOtherPools?.(cluster) &&
      unreadCallsGiven(cluster.resource).length === 0
    );
  };

  const clusters = platform.clusters.resources(root).map((resource) => {
    const facts = platform.clusters.facts(resource);
    const staying = once(() => (siblingsBy.get(cluster) ?? []).filter(({ lifetime }) => lifetime !== 'passing'));
    const { otherNodes: findOtherNodes, ...others } = facts;
    const [isComplete, otherNodes] = [once((): boolean => hasAllPools(cluster)), once(findOtherNodes)];
    const cluster: C = withGetters(
      {
        noun: 'cluster',
        ...others,
        ...common(resource, facts.isCertain),
        version: supposedVersion ? movedTo(supposedVersion, facts.version) : facts.version,
        disruptionsSince: (before: C) =>
          confirmed(platform.clusters.disruptions(before, cluster), before.resource, resource, 'replaces-cluster'),
      } as const,
      { pools: staying, hasAllPools: isComplete, otherNodes },
    ) satisfies Cluster as unknown as C;
    if (cluster.version !== facts.version) writtenVersions.set(cluster, facts.version);
    return cluster;
  });
  const links = new ClusterLinks(clusters, platform.clusterKey, root);

  const pools = platform.pools.resources(root).map((resource) => {
    const given = links.declaredWith(resource) ?? platform.pools.clusterOf(resource, links);
    const name = given && 'peek' in given ? given : undefined;
    const cluster = given && 'peek' in given ? links.named(given) : given;
    if (name && !cluster) strays.push(name);
    const key = cluster ?? (name && links.elsewhere(name));
    const siblings = (key === undefined ? undefined : siblingsBy.get(key)) ?? [];
    siblingsBy.set(key, siblings);

    const facts = platform.pools.facts(resource, cluster);
    const written = writtenVersions.get(cluster);
    const version = cluster && written && follows(facts.version, written) ? cluster.version : facts.version;
    const pool: P = {
      noun: 'pool',
      ...facts,
      ...common(resource, facts.isCertain),
      cluster,
      siblings,
      version,
      kubernetesVersion: version.orElse(cluster?.version),
      disruptionsSince: (before: P) =>
        confirmed(platform.pools.disruptions(before, pool), before.resource, resource, 'replaces'),
    } satisfies Pool as unknown as P;
    siblings.push(pool);
    return pool;
  });
  return { clusters, pools, elasticPools: platform.elasticPools?.(root, links) ?? [], links };
}
