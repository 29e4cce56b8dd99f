// Finds the argument that a row of refusals names.
import type { RefusalRow } from '../../knowledge/refusals.js';
import { oncePer } from '../../lazy.js';
import { isPool, mayBeSet, Setting, targetOf, type Cluster, type Pool, type Resource } from '../index.js';

export interface RowArgument {
  readonly resource: Resource;
  readonly path: string;
  /** False where a mapping lacks the argument, or a module may fill it in: then its absence says nothing. */
  readonly isSeen: boolean;
}

const OF_CLUSTER = 'cluster:';

function find(name: string, subject: Cluster | Pool) {
  const isOfCluster = name.startsWith(OF_CLUSTER);
  const holder = isOfCluster ? (isPool(subject) ? subject.cluster : undefined) : subject;
  if (!holder) return undefined;
  const [own = '', type, further] = name.slice(isOfCluster ? OF_CLUSTER.length : 0).split('>');
  const { fields, root } = holder.resource;
  const resource = type === undefined ? holder.resource : targetOf(fields.string(own), root, type);
  if (!resource) return undefined;

  const paths = (further ?? own).split('|');
  const mappedPath = paths.find((path) => resource.fields.spell(path) !== undefined);
  const path = paths.find((one) => mayBeSet(resource.fields.value(one))) ?? mappedPath ?? paths[0] ?? '';
  return { resource, path, isMapped: mappedPath !== undefined };
}

/** By name. Many rows ask for the same argument. */
const foundFor = oncePer<Cluster | Pool, Map<string, ReturnType<typeof find>>>(() => new Map());

/** Nothing when it belongs to a resource that is not in sight. */
export function argumentNamed(name: string, subject: Cluster | Pool, row: RefusalRow): RowArgument | undefined {
  const known = foundFor(subject);
  const found = known.get(name) ?? find(name, subject);
  if (!found) return undefined;
  known.set(name, found);
  const { resource, path, isMapped } = found;
  const registry = resource.madeBy?.call.mapping.registry;
  return { resource, path, isSeen: isMapped && (registry === undefined || row.modules?.includes(registry) === true) };
}

/** Unknown, and not absent, where its absence says nothing. */
export function settingOfArgument({ resource, path, isSeen }: RowArgument): Setting<unknown> {
  const setting = resource.fields.value(path);
  return isSeen || mayBeSet(setting) ? setting : Setting.unknown('the module decides it', setting);
}
