// The values that a policy's expressions see. Each field is worked out when it is read, and the reading is noted.
import { oncePer } from '../lazy.js';
import { changesIn } from '../model/changes.js';
import { clusterAround, disruptionsOf, isPool, type Cluster, type Pool, type Site } from '../model/index.js';
import { Setting, type Located } from '../resources/index.js';
import type { FileReader, Scope } from '../terraform/expressions/scope.js';
import type { Budget } from '../terraform/limits.js';
import {
  nullValue,
  objectValue,
  stringValue,
  tupleValue,
  unknownValue,
  type Value,
} from '../terraform/values/value.js';
import { CLUSTER_FIELDS, POOL_FIELDS } from './fields.js';

/** One field that an expression read of the head. */
export interface FieldRead {
  readonly field: string;
  readonly at: Located;
}

interface Judged {
  readonly site: Site;
  readonly subject: Pool | Cluster;
  readonly before: Pool | Cluster | undefined;
  readonly isAdded: boolean;
}

const NO_FILE = unknownValue('a policy reads no files');
const NO_FILES: FileReader = { read: () => NO_FILE, bytes: () => NO_FILE, exists: () => NO_FILE, list: () => NO_FILE };

const changeOf = oncePer((site: Site) => {
  const { clusters, pools } = changesIn(site);
  return new Map(
    [...clusters, ...pools].map(({ subject, kind }) => [subject, kind === 'forgotten' ? 'removed' : kind]),
  );
});

/** The argument that replaces or cycles it, be that its cluster's or a pool's. */
function causeOfChange(site: Site, subject: Pool | Cluster): Located | undefined {
  const cluster = clusterAround(subject);
  const ofCluster = (cluster ? [cluster, ...cluster.pools] : []).flatMap((one) => disruptionsOf(site, one));
  return (ofCluster.find(({ effect }) => effect === 'replaces-cluster') ?? disruptionsOf(site, subject)[0])?.at;
}

function terraformValue(plain: unknown): Value {
  if (typeof plain === 'string') return stringValue(plain);
  if (typeof plain === 'number') return { kind: 'number', value: plain };
  if (typeof plain === 'boolean') return { kind: 'bool', value: plain };
  if (Array.isArray(plain)) return tupleValue(plain.map(terraformValue));
  if (typeof plain !== 'object' || plain === null) return unknownValue("a label's value is not known");
  const entries = plain instanceof Map ? [...(plain as Map<string, unknown>)] : Object.entries(plain);
  return objectValue(new Map(entries.map(([key, value]) => [key, terraformValue(value)])));
}

/** An unknown keeps its known parts, so that `startswith` may still decide. */
function valueOfSetting({ peek, raw }: Setting<unknown>): Value {
  if (peek !== undefined) return { ...terraformValue(peek), sensitive: raw.sensitive };
  return raw.kind === 'unknown'
    ? { ...unknownValue(raw.reason), parts: raw.parts, sensitive: raw.sensitive }
    : nullValue();
}

export function scopeFor({ site, subject, before, isAdded }: Judged, budget: Budget, reads: FieldRead[]): Scope {
  const note = (field: string, at: Located | undefined) => at && reads.push({ field, at });

  function member(one: Pool | Cluster, field: string, isOfBase: boolean): Value {
    if (field === 'environment') return stringValue(site.environment.name);
    if (field === 'change') {
      const change = isOfBase ? 'none' : (changeOf(site).get(one) ?? (isAdded && !site.base ? 'added' : 'none'));
      if (change === 'replaced' || change === 'cycled') note(field, causeOfChange(site, one));
      return stringValue(change);
    }
    if (field === 'pools' && !isPool(one)) {
      const items = one.pools.filter(({ isCertain }) => isCertain).map((pool) => handle(pool, isOfBase));
      return one.hasAllPools ? tupleValue(items) : { ...unknownValue('the cluster may have more pools'), items };
    }
    const setting = isPool(one) ? POOL_FIELDS[field]?.(one) : CLUSTER_FIELDS[field]?.(one);
    if (!setting) return unknownValue('there is no such field');
    note(field, isOfBase ? undefined : setting);
    return valueOfSetting(setting);
  }

  const handle = (one: Pool | Cluster, isOfBase = false): Value => ({
    ...unknownValue('a pool or cluster can only be read by its fields'),
    member: (field) => member(one, field, isOfBase),
  });

  const cluster = clusterAround(subject);
  const names = new Map([
    ['pool', handle(subject)],
    ['cluster', cluster ? handle(cluster) : unknownValue("the pool's cluster is defined elsewhere")],
    ['before', before ? handle(before, true) : nullValue()],
    ['environment', terraformValue(site.environment)],
  ]);
  return { budget, files: NO_FILES, lookUp: (name) => names.get(name) ?? unknownValue('there is no such name') };
}

export const isSetting = (at: Located): at is Setting<unknown> => at instanceof Setting;
