import type { Span } from '../../hcl/source.js';
import { chosen, computed, outOf, unknownLike } from './derive.js';
import { equals } from './equality.js';
import { isNeverNull } from './inspect.js';
import { concatenate, knownEnd, knownStart, type Text } from './text.js';
import { sameType } from './type.js';
import { typeOf } from './unify.js';
import type { UnknownValue, Value } from './value.js';
import { isMapping, isSequence, stringValue } from './value.js';

/** The entries that a value certainly holds, and the only keys that it can hold, if it is certainly a mapping. */
export function mappingBounds(value: Value) {
  if (isMapping(value)) return { entries: value.entries, keys: value.entries, keyOrigins: value.keyOrigins };
  if (value.kind !== 'unknown' || !(value.entries ?? value.keys)) return undefined;
  return { entries: value.entries ?? new Map<string, Value>(), keys: value.keys, keyOrigins: value.keyOrigins };
}

const isText = (value: Value): value is Text =>
  value.kind === 'string' || (value.kind === 'unknown' && value.parts !== undefined);

function commonStart(a: readonly string[], b: readonly string[]): string[] {
  const end = a.findIndex((character, at) => character !== b[at]);
  return a.slice(0, end < 0 ? a.length : end);
}

function eitherText(a: Text, b: Text, gap: UnknownValue): Text {
  const start = commonStart(Array.from(knownStart(a)), Array.from(knownStart(b))).join('');
  const reversedEnd = (text: Text) =>
    Array.from(knownEnd(text).slice(text.kind === 'string' ? start.length : 0)).reverse();
  const end = commonStart(reversedEnd(a), reversedEnd(b)).reverse().join('');
  return concatenate([stringValue(start, a.origin), gap, stringValue(end, a.origin)]);
}

/** What holds of a value that is one of two, where an unknown decides which. */
export function either(a: Value, b: Value, cause: UnknownValue, span: Span): Value {
  const operands = [cause, a, b];
  const inner = (left: Value, right: Value) => either(outOf(a, left), outOf(b, right), cause, span);
  const type = sameType(typeOf(a), typeOf(b)) ? typeOf(a) : undefined;
  const unknown = computed(
    { ...unknownLike(cause, type), isNotNull: isNeverNull(a) && isNeverNull(b) },
    span,
    operands,
  );

  const [left, right] = [mappingBounds(a), mappingBounds(b)];
  if (left && right) {
    const entries = new Map<string, Value>();
    for (const [name, entry] of left.entries) {
      const other = right.entries.get(name);
      if (other) entries.set(name, inner(entry, other));
    }
    const keys = left.keys && right.keys && new Set([...left.keys.keys(), ...right.keys.keys()]);
    if (isMapping(a) && a.kind === b.kind && keys?.size === entries.size && (type ?? a.kind === 'object'))
      return chosen({ ...a, entries }, span, operands);
    return { ...unknown, entries, keys, keyOrigins: left.keyOrigins };
  }
  if (isSequence(a) && isSequence(b)) {
    if (a.kind === b.kind && a.kind !== 'set' && a.items.length === b.items.length && (type ?? a.kind === 'tuple'))
      return chosen({ ...a, items: a.items.map((item, at) => inner(item, b.items[at] ?? item)) }, span, operands);
    const items = a.items.filter((item, at) => equals(item, b.items[at] ?? cause)).map((item) => outOf(a, item));
    return { ...unknown, items };
  }
  if (type && equals(a, b)) return chosen(a, span, operands);
  return isText(a) && isText(b) ? computed(eitherText(a, b, unknown), span, operands) : unknown;
}
