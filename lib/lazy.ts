import { createRequire } from 'node:module';

/** Computes a value on first use, once. */
export function once<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;
  return () => (result ??= { value: compute() }).value;
}

const RESULTS = Symbol('results');

type Results = WeakMap<object, { value: unknown }>;

interface Holder {
  readonly [RESULTS]?: Results;
}

/** A caller of the API may freeze what it passes, such as a plan. */
const resultsOfFrozen = new WeakMap<object, Results>();

/**
 * Computes a value once for each object, for as long as that object lives. The value is kept on the object, unseen: in
 * a lasting WeakMap it would survive V8's minor collections, and take a whole evaluated root with it.
 */
export function oncePer<K extends object, T>(compute: (key: K) => T): (key: K) => T {
  const owner = {};
  return (key: K & Holder) => {
    const results = key[RESULTS] ?? holdResults(key);
    let result = results.get(owner);
    if (!result) results.set(owner, (result = { value: compute(key) }));
    return result.value as T;
  };
}

function holdResults(key: object): Results {
  const value: Results = resultsOfFrozen.get(key) ?? new WeakMap();
  if (!Reflect.defineProperty(key, RESULTS, { value })) resultsOfFrozen.set(key, value);
  return value;
}

/** The same where the keys outlive the function, as syntax trees outlive the roots that read them. It holds them all. */
export function onceForEach<K, T>(compute: (key: K) => T): (key: K) => T {
  const results = new Map<K, { value: T }>();
  return (key) => {
    let result = results.get(key);
    if (!result) results.set(key, (result = { value: compute(key) }));
    return result.value;
  };
}

const GETTERS = Symbol('getters');

type Getters = Readonly<Record<string, () => unknown>>;

const descriptorOf = onceForEach((name: string): PropertyDescriptor => ({
  enumerable: true,
  get(this: { [GETTERS]: Getters }) {
    return this[GETTERS][name]?.();
  },
}));

/**
 * Gives an object properties that are worked out when read. V8 keeps a `get` of an object literal among its old objects,
 * and with it all that the getter can reach, such as a whole evaluated root, until the next full collection.
 */
export function withGetters<T extends object, G extends Getters>(object: T, getters: G) {
  Object.assign(object, { [GETTERS]: getters });
  for (const name in getters) Object.defineProperty(object, name, descriptorOf(name));
  return object as Omit<T, keyof G> & { readonly [Name in keyof G]: ReturnType<G[Name]> };
}

/** The command line's launcher gives this, since it has the most used packages ready compiled. */
declare const loadPackage: ((name: string) => unknown) | undefined;

/** A package that is loaded on first use: most checks need none, and each costs more than a small check. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the caller names the package's type
export function lazyPackage<T>(name: string): () => T {
  return once(() => (typeof loadPackage === 'function' ? loadPackage : createRequire(import.meta.url))(name) as T);
}
