// What a root holds in one environment, as plain data, to recognise it wherever its files have gone.
import { knownNameOf } from '../../model/counterparts.js';
import { isPool, type Cluster, type Pool, type Site, type Subject } from '../../model/model.js';
import type { Traits } from '../../terraform/change/likeness.js';
import type { Value } from '../../terraform/values/value.js';
import { listPools } from '../roots/pools.js';

/** A pool or cluster as the cloud knows it, whatever its address. */
export interface CloudName {
  /** Its platform, its kind and its own name. */
  readonly own: string;
  /** That of a pool's cluster, where it is known. */
  readonly cluster: string | undefined;
}

export interface Contents {
  /** Equal when the pools have the same facts. */
  readonly pools: string;
  readonly names: readonly CloudName[];
  /** Of its own clusters, and of those that its pools join. */
  readonly clusterNames: ReadonlySet<string>;
  readonly declaresCluster: boolean;
  /** The root's variables and the arguments of its pools and clusters, as far as they are plain and known. */
  readonly values: ReadonlyMap<string, string>;
  /** The names and addresses of its pools and clusters. */
  readonly traits: Traits;
}

export const NO_CONTENTS: Contents = {
  pools: '',
  names: [],
  clusterNames: new Set(),
  declaresCluster: false,
  values: new Map(),
  traits: new Set(),
};

/** The arguments by which a pool names a cluster that is declared elsewhere. An id ends in the name. */
const CLUSTER_ARGUMENTS = ['kubernetes_cluster_id', 'cluster_name', 'cluster', 'cluster_id'];

function clusterNameOf({ cluster, resource }: Pool): string | undefined {
  if (cluster) return knownNameOf(cluster);
  return CLUSTER_ARGUMENTS.map((name) => resource.fields.string(name).peek)
    .find(Boolean)
    ?.split('/')
    .at(-1);
}

export function cloudNameOf(subject: Subject | Pool | Cluster): CloudName | undefined {
  const name = knownNameOf(subject);
  if (name === undefined) return undefined;
  return {
    own: JSON.stringify(['platform' in subject && subject.platform, isPool(subject), name]),
    cluster: isPool(subject) ? clusterNameOf(subject) : undefined,
  };
}

export const mayBeOne = (a: CloudName, b: CloudName): boolean =>
  a.own === b.own && (a.cluster === b.cluster || a.cluster === undefined || b.cluster === undefined);

function valuesIn({ deployment: { root }, clusters, pools }: Site): Map<string, string> {
  const values = new Map<string, Set<string>>();
  const add = (key: string, value: Value | undefined) => {
    // A relative path changes with the folder that it is written in.
    if (!value || !('value' in value) || String(value.value).startsWith('.')) return;
    values.set(key, (values.get(key) ?? new Set<string>()).add(String(value.value)));
  };
  for (const [name, block] of root.module.variables) {
    const variables = root.scope.lookUp('var', block);
    add(`var.${name}`, variables.kind === 'unknown' ? variables.member?.(name) : undefined);
  }
  for (const { block, arguments: given } of new Set([...clusters, ...pools].map(({ instance }) => instance))) {
    for (const { name } of block.body.attributes) add(`${block.labels[0] ?? ''}.${name}`, given.value(name));
  }
  return new Map([...values].map(([key, all]) => [key, JSON.stringify([...all].sort())]));
}

export function contentsOf(site: Site): Contents {
  const subjects = [...site.clusters, ...site.pools];
  const names = subjects.flatMap((subject) => cloudNameOf(subject) ?? []);
  const facts = listPools(site.pools, { root: '', varFile: null, environment: '' }).map((pool) =>
    // An unnamed cluster goes by its address, which a move may change.
    JSON.stringify({ ...pool, address: '', cluster: '' }),
  );
  return {
    pools: facts.sort().join(),
    names,
    clusterNames: new Set(
      [...site.clusters.map(knownNameOf), ...site.pools.map(clusterNameOf)].filter((name) => name !== undefined),
    ),
    declaresCluster: site.clusters.some(knownNameOf),
    values: valuesIn(site),
    traits: new Set([...names.map(({ own }) => own), ...subjects.map(({ address }) => address)]),
  };
}

/** The same pools, and no variable or argument that both have and that differs. */
export const areSameContents = (a: Contents, b: Contents): boolean =>
  a.pools === b.pools && [...a.values].every(([key, value]) => (b.values.get(key) ?? value) === value);
