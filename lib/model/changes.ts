// The one comparison: what a change does to each cluster and pool of a site.
import { oncePer } from '../lazy.js';
import { certainlyDiffer } from '../resources/difference.js';
import type { Setting } from '../resources/index.js';
import { counterpartOf, goneFrom, wouldShow } from './counterparts.js';
import { disruptionsOf, isRebuiltWithCluster } from './disruptions.js';
import { taintText } from './kubernetes.js';
import { isPool, type Cluster, type Labels, type Pool, type Site } from './model.js';
import { isInRefusedCall } from './modules/refusals.js';

/** One thing that certainly differs. A value is raw text, or `null` when unknown, sensitive, or not worth showing. */
export interface Alteration {
  readonly what: string;
  readonly before: string | null;
  readonly after: string | null;
}

export interface SubjectChange<S extends Pool | Cluster> {
  /** `forgotten` leaves the state and is not destroyed. */
  readonly kind: 'added' | 'altered' | 'cycled' | 'replaced' | 'removed' | 'forgotten';
  /** As the head has it, or else the base. */
  readonly subject: S;
  readonly alterations: readonly Alteration[];
}

type Facts<S> = Readonly<Record<string, (subject: S) => Setting<string | number | boolean>>>;

const joined = (items: readonly string[]) => items.toSorted().join(', ');
const labelTexts = (labels: Labels) => [...labels].map(([key, value]) => `${key}=${value ?? '…'}`);

const CLUSTER_FACTS: Facts<Cluster> = { name: ({ name }) => name, Kubernetes: ({ version }) => version };

const POOL_FACTS: Facts<Pool> = {
  name: ({ name }) => name,
  OS: ({ os }) => os,
  image: ({ image }) => image,
  Windows: ({ windowsRelease }) => windowsRelease,
  Kubernetes: ({ version }) => version,
  size: ({ sizes }) => sizes.map((all) => all.join(', ')),
  'disk size': ({ disk }) => disk.size,
  'disk type': ({ disk }) => disk.type,
  count: ({ count }) => count,
  min: ({ minCount }) => minCount,
  max: ({ maxCount }) => maxCount,
  Spot: ({ spot }) => spot,
  zones: ({ zones }) => zones.map(joined),
  'pods a node': ({ maxPods }) => maxPods,
  labels: ({ labels }) => labels.map((all) => joined(labelTexts(all))),
  taints: ({ taints }) => taints.map((all) => joined(all.map(taintText))),
};

function textOfFact({ peek, raw }: Setting<string | number | boolean>): string | null {
  if (raw.sensitive || raw.kind === 'unknown') return null;
  return peek === undefined || peek === '' ? 'none' : String(peek);
}

function alterationsOf<S>(before: S, after: S, facts: Facts<S>): Alteration[] {
  return Object.entries(facts).flatMap(([what, read]) => {
    const [old, now] = [read(before), read(after)];
    return certainlyDiffer(old.raw, now.raw) ? { what, before: textOfFact(old), after: textOfFact(now) } : [];
  });
}

function kindOfKept(site: Site, subject: Pool | Cluster): 'cycled' | 'replaced' | undefined {
  // A cluster's other disruptions are those of its pools, and a pool's argument may replace its cluster.
  if (!isPool(subject)) {
    const effects = [subject, ...subject.pools].flatMap((one) => disruptionsOf(site, one)).map(({ effect }) => effect);
    return effects.includes('replaces-cluster') ? 'replaced' : undefined;
  }
  if (isRebuiltWithCluster(site, subject)) return 'replaced';
  const [gravest] = disruptionsOf(site, subject);
  return gravest && (gravest.effect.endsWith('cycles') ? 'cycled' : 'replaced');
}

function changesAmong<S extends Pool | Cluster>(site: Site, sideOf: (site: Site) => readonly S[], facts: Facts<S>) {
  const { base } = site;
  if (!base) return [];
  const former = sideOf(base);
  const kept = sideOf(site).flatMap((subject): SubjectChange<S> | [] => {
    if (isInRefusedCall(site, subject.address)) return [];
    const before = counterpartOf(site, subject, former);
    if (!before) return wouldShow(base.deployment, subject.address) ? { kind: 'added', subject, alterations: [] } : [];
    const altered = alterationsOf(before, subject, facts);
    const kind = kindOfKept(site, subject) ?? (altered.length > 0 ? 'altered' : undefined);
    const causes = disruptionsOf(site, subject).map(({ argument }) => ({ what: argument, before: null, after: null }));
    return kind ? { kind, subject, alterations: altered.length > 0 ? altered : causes } : [];
  });
  const gone = goneFrom(site, sideOf(site), former).map((subject): SubjectChange<S> => ({
    kind: site.resources.moves().forgets(subject.address) ? 'forgotten' : 'removed',
    subject,
    alterations: [],
  }));
  return [...kept, ...gone];
}

const lastingPools = oncePer(({ pools }: Site) => pools.filter(({ lifetime }) => lifetime !== 'passing'));

/** Those that the change leaves as they were are not listed. Nothing without a base. */
export const changesIn = oncePer((site: Site) => ({
  clusters: changesAmong(site, ({ clusters }) => clusters, CLUSTER_FACTS),
  pools: changesAmong(site, lastingPools, POOL_FACTS),
}));
