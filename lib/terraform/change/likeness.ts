type Traits = ReadonlySet<string>;

/** How much something new must have in common with something that is gone to be taken for it, moved. */
const MOVED_LIKENESS = 0.5;

function likeness(a: Traits, b: Traits): number {
  return (2 * [...a].filter((trait) => b.has(trait)).length) / (a.size + b.size);
}

/** For each added thing, the gone one that it most likely was. The best matches are made first. */
export function pairByLikeness<T>(added: ReadonlyMap<T, Traits>, gone: ReadonlyMap<T, Traits>): Map<T, T> {
  const candidates = [...added].flatMap(([now, traits]) =>
    [...gone]
      .map(([former, old]) => ({ now, former, score: likeness(traits, old) }))
      .filter(({ score }) => score >= MOVED_LIKENESS),
  );
  const left = new Set(gone.keys());
  const pairs = new Map<T, T>();
  for (const { now, former } of candidates.sort((a, b) => b.score - a.score)) {
    if (!pairs.has(now) && left.delete(former)) pairs.set(now, former);
  }
  return pairs;
}
