import { createRequire } from 'node:module';

/** Computes a value on first use, once. */
export function once<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;
  return () => (result ??= { value: compute() }).value;
}

/** Computes a value once for each object, for as long as that object lives. */
export function oncePer<K extends object, T>(compute: (key: K) => T): (key: K) => T {
  const results = new WeakMap<K, { value: T }>();
  return (key) => {
    let result = results.get(key);
    if (!result) results.set(key, (result = { value: compute(key) }));
    return result.value;
  };
}

/** A package that is loaded on first use: most checks need none, and each costs more than a small check. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the caller names the package's type
export function lazyPackage<T>(name: string): () => T {
  return once(() => createRequire(import.meta.url)(name) as T);
}
