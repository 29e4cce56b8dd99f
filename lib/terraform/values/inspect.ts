import { checkCollectionSize, checkStringLength, checkValueDepth } from '../limits.js';
import type { Origin } from './origin.js';
import { isMapping, isSequence, unknownValue, type UnknownValue, type Value } from './value.js';

/** What holds of a value with all that is nested in it. */
export interface ValueSummary {
  readonly size: number;
  readonly characters: number;
  readonly depth: number;
  readonly unknown: UnknownValue | undefined;
  readonly sensitive: boolean;
  readonly provisional: boolean;
}

type Tally = { -readonly [Name in keyof ValueSummary]: ValueSummary[Name] };
type Contents = readonly Value[] | ReadonlyMap<string, Value>;

export const UNDECIDED_TYPE = unknownValue('its type depends on a value that is not known');

const EMPTY: ValueSummary = {
  size: 0,
  characters: 0,
  depth: 0,
  unknown: undefined,
  sensitive: false,
  provisional: false,
};

// Contents are shared by all the steps of a value's way, so each is walked once however often it is nested.
const measured = new WeakMap<Contents, ValueSummary>();

function contentsOf(value: Value): Contents | undefined {
  if (value.kind === 'unknown') return value.items ?? value.entries ?? (value.encoded && [value.encoded.value]);
  if (isSequence(value)) return value.items;
  return isMapping(value) ? value.entries : undefined;
}

function measure(contents: Contents): ValueSummary {
  const known = measured.get(contents);
  if (known) return known;
  const total: Tally = { size: 0, characters: 0, depth: 0, unknown: undefined, sensitive: false, provisional: false };
  if ('get' in contents) for (const name of contents.keys()) total.characters += name.length;
  for (const child of contents.values()) {
    const facts = factsOf(child);
    total.size += facts.size;
    total.characters += facts.characters;
    total.depth = Math.max(total.depth, facts.depth);
    total.unknown ??= facts.unknown;
    total.sensitive ||= facts.sensitive;
    total.provisional ||= facts.provisional;
  }
  // Remembering a few scalars costs more than looking at them again.
  if (total.size > 4) measured.set(contents, total);
  return total;
}

function lengthOf(value: Value): number {
  if (value.kind === 'string') return value.value.length;
  return value.kind === 'unknown' && value.parts ? value.parts.reduce((sum, part) => sum + (part?.length ?? 1), 0) : 0;
}

export function factsOf(value: Value): ValueSummary {
  const contents = contentsOf(value);
  const inner = contents ? measure(contents) : EMPTY;
  return {
    size: inner.size + 1,
    characters: inner.characters + lengthOf(value),
    depth: inner.depth + 1,
    unknown: value.kind === 'unknown' ? value : inner.unknown,
    sensitive: inner.sensitive || value.sensitive === true,
    provisional: inner.provisional || value.provisional === true,
  };
}

/** The unknown that the value, or its type, depends on. */
export function unknownBehind(value: Value): UnknownValue | undefined {
  const { unknown, provisional } = factsOf(value);
  return unknown ?? (provisional ? UNDECIDED_TYPE : undefined);
}

export const isWhollyKnown = (value: Value): boolean => !factsOf(value).unknown;

export function containsSensitive(value: Value): boolean {
  const contents = contentsOf(value);
  return value.sensitive === true || (contents !== undefined && measure(contents).sensitive);
}

/** The steps that it costs to read all of a value. */
export function weightOf(value: Value): number {
  const { size, characters } = factsOf(value);
  return size + (characters >> 6);
}

/** The value, unless it is past a limit. What is nested twice counts twice. */
export function withinLimits<V extends Value>(value: V): V {
  const { size, characters, depth } = factsOf(value);
  checkCollectionSize(size - 1);
  checkStringLength(characters);
  checkValueDepth(depth);
  return value;
}

export function isNeverNull(value: Value): boolean {
  if (value.kind !== 'unknown') return value.kind !== 'null';
  return Boolean(value.isNotNull ?? value.member ?? value.parts ?? value.items ?? value.entries ?? value.keys);
}

export function originsOf(values: readonly Value[]): Origin[] {
  const origins = [];
  for (const { origin } of values) if (origin) origins.push(origin);
  return origins;
}

/** The origins of the values and of everything nested in them. */
export function nestedOrigins(values: Iterable<Value>, origins: Origin[] = []): Origin[] {
  for (const value of values) {
    if (value.origin) origins.push(value.origin);
    const contents = contentsOf(value);
    if (contents) nestedOrigins(contents.values(), origins);
  }
  return origins;
}
