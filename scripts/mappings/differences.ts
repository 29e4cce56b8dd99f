// What a mapping and its module's source both claim to know of the same cluster or pool.
import { isDeepStrictEqual } from 'node:util';
import { isPool, type Cluster, type Pool, type Site } from '../../lib/model/model.js';
import type { Fields, Setting } from '../../lib/resources/index.js';

export interface Comparison {
  readonly address: string;
  readonly what: string;
  readonly mapped: unknown;
  readonly evaluated: unknown;
}

export const differs = ({ mapped, evaluated }: Comparison): boolean => !isDeepStrictEqual(mapped, evaluated);

const POOL_FACTS = [
  'os',
  'image',
  'version',
  'sizes',
  'count',
  'minCount',
  'maxCount',
  'autoscaling',
  'spot',
  'zones',
  'maxPods',
  'labels',
  'taints',
] as const;

const factsOf = (subject: Cluster | Pool): Record<string, Setting<unknown>> =>
  isPool(subject)
    ? {
        name: subject.name,
        ...Object.fromEntries(POOL_FACTS.map((name) => [name, subject[name]])),
        diskSize: subject.disk.size,
        diskType: subject.disk.type,
      }
    : { name: subject.name, version: subject.version };

/** Providers take an empty text or list as they take none. */
function plain({ peek }: Setting<unknown>): unknown {
  if (peek instanceof Map) return Object.fromEntries(peek);
  return peek === '' || (Array.isArray(peek) && peek.length === 0) ? undefined : peek;
}

/** The plain arguments that the mapping sets. It may leave out one that no rule reads, or that has the provider's default. */
function* argumentsOf(
  mapped: Fields,
  evaluated: Fields,
  prefix = '',
): Generator<[string, Setting<unknown>, Setting<unknown>]> {
  for (const name of mapped.names ?? []) {
    const own = mapped.string([name]);
    if (own.peek !== undefined) yield [prefix + name, own, evaluated.string([name])];
    else if (evaluated.list([name]).items.length === 1)
      yield* argumentsOf(mapped.block([name]), evaluated.block([name]), `${prefix}${name}.`);
  }
}

function compareSubjects(mapped: Cluster | Pool, evaluated: Cluster | Pool): Comparison[] {
  const other = factsOf(evaluated);
  const facts = Object.entries(factsOf(mapped)).map(
    ([name, setting]) => [`fact ${name}`, setting, other[name]] as const,
  );
  return [...facts, ...argumentsOf(mapped.resource.fields, evaluated.resource.fields)].flatMap(([what, own, real]) =>
    real && own.reason === undefined && real.reason === undefined
      ? { address: mapped.address, what, mapped: plain(own), evaluated: plain(real) }
      : [],
  );
}

/** Nothing is compared that is unknown on either side. */
export function compareSites(mapped: Site, evaluated: Site): Comparison[] {
  const byAddress = ({ clusters, pools }: Site) => new Map([...clusters, ...pools].map((one) => [one.address, one]));
  const own = byAddress(mapped);
  const continued = ({ address, formerAddresses = [] }: Cluster | Pool) =>
    [address, ...formerAddresses].find((one) => own.has(one)) ?? address;
  const real = new Map([...byAddress(evaluated).values()].map((one) => [continued(one), one]));
  return [...new Set([...own.keys(), ...real.keys()])].flatMap((address) => {
    const [one, other] = [own.get(address), real.get(address)];
    const exists = { address, what: 'exists', mapped: one !== undefined, evaluated: other !== undefined };
    if (one && other) return [exists, ...compareSubjects(one, other)];
    const lacking = one ? evaluated : mapped;
    return (one ?? other)?.isCertain && lacking.deployment.unseen.length === 0 ? exists : [];
  });
}
