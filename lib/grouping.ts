export type Group<T> = [T, ...T[]];

function addTo<T, K>(groups: Map<K, Group<T>>, key: K, item: T): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

/** The items under each of their keys, in their order. */
export function indexBy<T, K>(items: Iterable<T>, keysOf: (item: T) => Iterable<K>): Map<K, Group<T>> {
  const groups = new Map<K, Group<T>>();
  for (const item of items) for (const key of new Set(keysOf(item))) addTo(groups, key, item);
  return groups;
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, Group<T>> {
  const groups = new Map<K, Group<T>>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

/** The first item with each key. */
export const distinct = <T>(items: Iterable<T>, keyOf: (item: T) => string): T[] =>
  [...groupBy(items, keyOf).values()].map(([first]) => first);

/** The items, or nothing when any is missing. */
export const allKnown = <T>(items: readonly (T | undefined)[]): readonly T[] | undefined =>
  items.every((item) => item !== undefined) ? items : undefined;
