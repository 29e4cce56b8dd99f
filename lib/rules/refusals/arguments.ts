// Finds the argument that a row of refusals names.
import type { RefusalRow } from '../../knowledge/refusals.js';
import { onceForEach, oncePer } from '../../lazy.js';
import { isPool, mayBeSet, Setting, targetOf, type Cluster, type Pool, type Resource } from '../index.js';

export interface RowArgument {
  readonly resource: Resource;
  readonly path: string;
  /** False where a mapping lacks the argument, or a module may fill it in: then its absence says nothing. */
  readonly isSeen: boolean;
  /** As the resource has it. */
  readonly whole: Setting<unknown>;
}

const OF_CLUSTER = 'cluster:';

/** The names are those of the knowledge, and so few. */
const partsOf = onceForEach((name: string) => {
  const isOfCluster = name.startsWith(OF_CLUSTER);
  const [own = '', type, further] = name.slice(isOfCluster ? OF_CLUSTER.length : 0).split('>');
  return { isOfCluster, own, type, paths: (further ?? own).split('|') };
});

function find(name: string, subject: Cluster | Pool) {
  const { isOfCluster, own, type, paths } = partsOf(name);
  const holder = isOfCluster ? (isPool(subject) ? subject.cluster : undefined) : subject;
  if (!holder) return undefined;
  const resource =
    type === undefined ? holder.resource : targetOf(holder.resource.fields.string(own), holder.resource.root, type);
  if (!resource) return undefined;

  const { fields } = resource;
  const mappedPath = paths.find((path) => fields.spell(path) !== undefined);
  const written = paths.length > 1 ? paths.find((one) => mayBeSet(fields.value(one))) : undefined;
  const path = written ?? mappedPath ?? paths[0] ?? '';
  return { resource, path, isMapped: mappedPath !== undefined, whole: fields.value(path) };
}

/** By name. Many rows ask for the same argument. */
const foundFor = oncePer<Cluster | Pool, Map<string, ReturnType<typeof find>>>(() => new Map());

/** Nothing when it belongs to a resource that is not in sight. */
export function argumentNamed(name: string, subject: Cluster | Pool, row: RefusalRow): RowArgument | undefined {
  const known = foundFor(subject);
  const found = known.get(name) ?? find(name, subject);
  if (!found) return undefined;
  known.set(name, found);
  const { resource, path, isMapped, whole } = found;
  const registry = resource.madeBy?.call.mapping.registry;
  return {
    resource,
    path,
    whole,
    isSeen: isMapped && (registry === undefined || row.modules?.includes(registry) === true),
  };
}

/** Unknown, and not absent, where its absence says nothing. */
export const settingOfArgument = ({ whole, isSeen }: RowArgument): Setting<unknown> =>
  isSeen || mayBeSet(whole) ? whole : Setting.unknown('the module decides it', whole);
