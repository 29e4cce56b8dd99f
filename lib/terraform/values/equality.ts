import { factsOf, isNeverNull } from './inspect.js';
import { sameNumber } from './numbers.js';
import { couldBe } from './text.js';
import { isUndecided, sameType } from './type.js';
import { typeOf } from './unify.js';
import type { UnknownValue, Value } from './value.js';
import { isMapping, isSequence } from './value.js';

/** Terraform's `==`; undefined when that depends on an unknown. */
export function equals(a: Value, b: Value): boolean | undefined {
  if (a.kind === 'null' && b.kind === 'null') return true;
  const alike = sameContents(a, b);
  if (alike !== true) return alike;
  if (factsOf(a).provisional || factsOf(b).provisional) return undefined;
  const [left, right] = [typeOf(a), typeOf(b)];
  return isUndecided(left) || isUndecided(right) ? undefined : sameType(left, right);
}

function sameContents(a: Value, b: Value, isProvisional = false): boolean | undefined {
  if (a.kind === 'unknown') return differs(a, b, isProvisional) ? false : undefined;
  if (b.kind === 'unknown') return differs(b, a, isProvisional) ? false : undefined;
  if (a.kind === 'null' || b.kind === 'null') return a.kind === b.kind;
  const mayChange = isProvisional || a.provisional === true || b.provisional === true;
  if (a.kind !== b.kind) return mayChange ? undefined : false;
  if (a.kind === 'number' && b.kind === 'number') return sameNumber(a, b);
  if (isSequence(a) && isSequence(b))
    return a.items.length === b.items.length && all(a.items.entries(), (at) => b.items[at], mayChange);
  if (isMapping(a) && isMapping(b))
    return a.entries.size === b.entries.size && all(a.entries, (name) => b.entries.get(name), mayChange);
  return 'value' in a && 'value' in b && a.value === b.value;
}

function all<K>(
  elements: Iterable<[K, Value]>,
  counterpart: (key: K) => Value | undefined,
  isProvisional: boolean,
): boolean | undefined {
  let result: true | undefined = true;
  for (const [key, element] of elements) {
    const other = counterpart(key);
    const alike = other ? sameContents(element, other, isProvisional) : false;
    if (alike === false) return false;
    if (alike === undefined) result = undefined;
  }
  return result;
}

/** Whether what is certain about the unknown rules the other value out. */
function differs(unknown: UnknownValue, other: Value, isProvisional: boolean): boolean {
  if (other.kind === 'null') return isNeverNull(unknown);
  if (other.kind === 'unknown') return false;
  if (other.kind === 'string' && unknown.parts) return !couldBe(unknown, other.value);
  if (other.kind === 'number' && other.value < (unknown.minimum ?? -Infinity)) return true;
  if (isSequence(other) && unknown.items?.length) return other.items.length === 0;
  if (isMapping(other) && unknown.entries) return [...unknown.entries.keys()].some((name) => !other.entries.has(name));
  const { kind } = typeOf(unknown);
  return kind !== 'any' && kind !== other.kind && !other.provisional && !isProvisional;
}
