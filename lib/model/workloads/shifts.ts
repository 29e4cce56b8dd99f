// The pools that a change takes away, or whose labels or taints it alters. Only these can strand a workload.
import { once, oncePer } from '../../lazy.js';
import { certainlyDiffer, fileOf, quietly } from '../../resources/index.js';
import { counterpartOf, goneFrom } from '../counterparts.js';
import type { AnyPool, ElasticPool, Site } from '../model.js';
import { certainLabelsOf } from './labels.js';

export interface Shift {
  readonly before: AnyPool;
  /** Nothing when it goes. */
  readonly after: AnyPool | undefined;
}

export const poolsOf = oncePer(({ pools, elasticPools }: Site): AnyPool[] => [
  ...pools.filter(({ lifetime }) => lifetime !== 'passing'),
  ...elasticPools,
]);

/** What the scheduler goes by, to be compared. */
function traitsOf(pool: AnyPool): string {
  const { os, platformLabels, taints, labelChoices } = pool;
  const maps = [certainLabelsOf(pool), platformLabels.peek, labelChoices?.peek].map((map) => map && [...map].sort());
  return JSON.stringify([os.peek, maps, taints.peek?.map((taint) => JSON.stringify(taint)).sort()]);
}

const isShift = ({ before, after }: Shift) => before.isCertain && (!after || traitsOf(before) !== traitsOf(after));

/** Each pool of the base that the head shows or certainly destroys, with what becomes of it. */
export const successionsIn = oncePer((site: Site): Shift[] => {
  if (!site.base) return [];
  const [now, former] = [poolsOf(site), poolsOf(site.base)];
  const kept = now.flatMap((after) => {
    const before = counterpartOf(site, after, former);
    return before ? { before, after } : [];
  });
  // Workloads go with their cluster, and a pool that is only forgotten keeps running.
  const goneClusters = goneFrom(site, site.clusters, site.base.clusters);
  const gone = goneFrom(site, now, former).filter(
    ({ address, cluster }) => !site.resources.moves().forgets(address) && !(cluster && goneClusters.includes(cluster)),
  );
  return [...kept, ...gone.map((before) => ({ before, after: undefined }))];
});

/** It reads the changed files alone. */
function shiftsInYaml(before: readonly ElasticPool[], now: () => readonly ElasticPool[]): Shift[] {
  const changed = once(now);
  const shifts = before.map((old) => {
    const namesakes = changed().filter(({ name }) => !certainlyDiffer(name.raw, old.name.raw));
    const inFile = changed().filter((pool) => fileOf(pool) === fileOf(old));
    const renamed = inFile.find((pool) => !before.some(({ address }) => address === pool.address));
    return { before: old, after: namesakes.find((pool) => inFile.includes(pool)) ?? namesakes[0] ?? renamed };
  });
  return shifts.filter(isShift);
}

export function shiftsIn(site: Site): Shift[] {
  const [now, before] = [site.beside, site.base?.beside];
  return quietly(() => [
    ...successionsIn(site).filter(isShift),
    ...(now && before
      ? shiftsInYaml(before.poolsIn(before.yaml.differingFrom(now.yaml)), () =>
          now.poolsIn(now.yaml.differingFrom(before.yaml)),
        )
      : []),
  ]);
}
