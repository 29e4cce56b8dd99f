// Finds the argument that a row of refusals names.
import type { RefusalRow } from '../../knowledge/refusals.js';
import { onceForEach } from '../../lazy.js';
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

/** The arguments of one cluster or pool. Many rows ask for the same one. */
export class RowArguments {
  readonly #found = new Map<string, ReturnType<typeof find>>();

  constructor(readonly subject: Cluster | Pool) {}

  /** Whether it is absent, or belongs to a resource that is not in sight. */
  lacks(name: string): boolean {
    const found = this.#find(name);
    return !found || !mayBeSet(found.whole);
  }

  /** Nothing when it belongs to a resource that is not in sight. */
  named(name: string, row: RefusalRow): RowArgument | undefined {
    const found = this.#find(name);
    if (!found) return undefined;
    const { resource, path, isMapped, whole } = found;
    const registry = resource.madeBy?.call.mapping.registry;
    const isSeen = isMapped && (registry === undefined || row.modules?.includes(registry) === true);
    return { resource, path, whole, isSeen };
  }

  #find(name: string) {
    let found = this.#found.get(name);
    if (!found) this.#found.set(name, (found = find(name, this.subject)));
    return found;
  }
}

/** Unknown, and not absent, where its absence says nothing. */
export const settingOfArgument = ({ whole, isSeen }: RowArgument): Setting<unknown> =>
  isSeen || mayBeSet(whole) ? whole : Setting.unknown('the module decides it', whole);
