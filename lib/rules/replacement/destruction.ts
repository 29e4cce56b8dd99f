import { areOfOneBlock, code, isPool, remainsOf, type Cluster, type Fault, type Pool, type Site } from '../index.js';
import { mentionOf } from './wording.js';

/** An entry that is keyed by its name is renamed on that line. */
const keyOrDeclaration = (one: Pool | Cluster) =>
  one.address.endsWith(`["${one.name.peek ?? ''}"]`) && one.resource.madeBy?.keys.has('name') ? one.name : one;

/** The finding for a cluster or pool whose address is gone. `added` are those of the head that the base lacks. */
export function destruction(site: Site, old: Pool | Cluster, added: readonly (Pool | Cluster)[]): Fault[] {
  const name = old.name.peek;
  const successor = added.find(
    (other) => other.platform === old.platform && name !== undefined && other.name.peek === name,
  );
  const loss = isPool(old) ? 'and every pod on it is evicted' : 'with every pool and all that runs on it';
  const lostCluster = isPool(old) ? undefined : old.name;
  const common = { clause: 'address', restsOn: 'base', disruption: 'destroys', lostCluster, formerly: old } as const;
  if (successor) {
    return [
      {
        ...common,
        at: successor,
        message: `The address of ${mentionOf(old)} changes from ${code(old.address)} to ${code(successor.address)}, which destroys it.`,
        consequence: `At apply it is deleted at the old address, ${loss}. An empty one is created at the new address.`,
        help: `Add a ${code('moved')} block from the old address to the new one.`,
      },
    ];
  }
  const sibling = added.find((other) => areOfOneBlock(other, old));
  const mayBeRenamed = added.some((other) => other === sibling || name === undefined || other.name.peek === undefined);
  return [
    {
      ...common,
      abandoned: mayBeRenamed ? undefined : old,
      at: (sibling && keyOrDeclaration(sibling)) ?? remainsOf(site, old),
      message: `This change destroys ${mentionOf(old)}: nothing is declared at ${code(old.address)} any more.`,
      consequence: `At apply it is deleted, ${loss}.`,
      help: `If it was only renamed, add a ${code('moved')} block. ${isPool(old) ? 'If it is to go, move its workloads to another pool first.' : 'If it is to go, move its workloads first.'}`,
    },
  ];
}
