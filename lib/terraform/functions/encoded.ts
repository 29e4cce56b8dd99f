import type { Span } from '../../hcl/source.js';
import { chosen, unknownLike } from '../values/derive.js';
import { factsOf, UNDECIDED_TYPE } from '../values/inspect.js';
import { formatNumber, parseNumber } from '../values/numbers.js';
import { isPrimitive, STRING } from '../values/type.js';
import type { Value } from '../values/value.js';
import { isMapping, isSequence } from '../values/value.js';
import type { Builtin } from './call.js';

/** A function that encodes any value as a string, which remembers the value even where it is not known. */
export const encoder = (format: 'json' | 'yaml', encode: (value: Value) => string): Builtin => ({
  takes: 1,
  gives: STRING,
  run(call) {
    const value = call.argument(0);
    const { unknown, provisional, size, characters } = factsOf(value);
    const encoded = { format, value };
    call.spend(size + (format === 'yaml' ? characters >> 2 : 0));
    if (!unknown && !provisional) return { ...call.madeString(encode(value)), encoded };
    return { ...unknownLike(unknown ?? UNDECIDED_TYPE, STRING), isNotNull: true, encoded };
  },
});

const mapValues = (entries: ReadonlyMap<string, Value>) =>
  new Map(Array.from(entries, ([name, entry]) => [name, withoutTypes(entry)]));

/** The value as it comes back from JSON or YAML, which know nothing of lists, sets and maps. */
function withoutTypes(value: Value): Value {
  if (isSequence(value)) return { ...value, kind: 'tuple', items: value.items.map(withoutTypes), element: undefined };
  if (isMapping(value)) return { ...value, kind: 'object', entries: mapValues(value.entries), element: undefined };
  if (value.kind === 'null') return { ...value, type: undefined };
  if (value.kind === 'number')
    return { ...value, exact: undefined, precision: undefined, ...parseNumber(formatNumber(value)) };
  if (value.kind !== 'unknown') return value;
  const type = value.parts && value.type && isPrimitive(value.type) ? value.type : undefined;
  return { ...value, type, items: value.items?.map(withoutTypes), entries: value.entries && mapValues(value.entries) };
}

/** What was encoded into the text, if it was in one of these formats. */
export function rememberedIn(text: Value, formats: readonly string[], at: Span): Value | undefined {
  const encoded = text.kind === 'string' || text.kind === 'unknown' ? text.encoded : undefined;
  if (!encoded || !formats.includes(encoded.format)) return undefined;
  return chosen(withoutTypes(encoded.value), at, [text]);
}
