// What the head still has of a cluster or pool that is gone.
import type { Located } from '../resources/index.js';
import { isWithin } from '../terraform/modules/moves.js';
import { isPool, type Cluster, type Pool, type Site, type Subject } from './model.js';

/** Whether one block makes both, be they of different sides of a change. */
export const areOfOneBlock = (a: Subject, b: Subject): boolean => a.instance.blockAddress === b.instance.blockAddress;

/** The `count` or `for_each` that no longer makes it, else a sibling's block, else its cluster. */
export function remainsOf({ deployment, pools, clusters }: Site, old: Pool | Cluster): Located {
  const expansion = deployment
    .expansions()
    .find(({ address }) => isWithin(old.address, address) && old.address[address.length] === '[');
  if (expansion) return { origin: expansion.origin };
  const sibling = [...pools, ...clusters].find((other) => areOfOneBlock(other, old))?.instance;
  if (sibling) return { origin: sibling.repeatedBy ?? sibling.origin };
  const cluster = isPool(old) ? clusters.find(({ address }) => address === old.cluster?.address) : undefined;
  return { origin: cluster?.instance.origin };
}
