// The pools of one cluster must have different names.
import { oncePer } from '../../lazy.js';
import { titleOf, type Pool } from '../../model/index.js';
import { code } from '../../prose.js';
import { ifKnown } from '../../resources/index.js';
import type { Fault } from '../rule.js';

const isApart = ({ resource, cluster }: Pool) => Number(resource.owner !== cluster?.resource.owner);

/** For one platform. `holdsName` tells whether a pool certainly exists under the very name that is written. */
export function poolNames<P extends Pool>(holdsName: (pool: P) => boolean) {
  /** The first pool of each name. Those declared with the cluster lead. */
  const byName = oncePer((siblings: readonly Pool[]) => {
    const lastFirst = (siblings as readonly P[])
      .filter(holdsName)
      .sort((a, b) => isApart(a) - isApart(b))
      .reverse();
    return new Map(lastFirst.map((pool) => [pool.name.peek, pool]));
  });

  /** The pool of the same cluster that has a name. It may be the pool itself. */
  const siblingNamed = ({ siblings }: P, name: string): P | undefined => byName(siblings).get(name);

  function duplicateName(pool: P, clause?: string): Fault | undefined {
    const name = pool.siblings.length > 1 && holdsName(pool) ? ifKnown(pool.name) : undefined;
    const first = name === undefined ? undefined : siblingNamed(pool, name);
    // An imported pool may well be the very one that its cluster declares.
    if (!first || first === pool || (pool.lifetime === 'own' && pool.resource.root.moves().imports(pool.address)))
      return undefined;
    return {
      clause,
      at: pool.name,
      related: [{ at: first.name, note: 'The other pool is named here.' }],
      message: `${titleOf(pool)} has the same name as ${code(first.address)}, in the same cluster.`,
      consequence: 'The plan passes, and the apply fails because the pool already exists.',
      help: 'Rename the pool that is new. Renaming one that exists replaces its machines.',
    };
  }

  return { siblingNamed, duplicateName };
}
