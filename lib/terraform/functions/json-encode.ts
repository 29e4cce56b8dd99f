import { formatNumber } from '../values/numbers.js';
import { sortedEntries } from '../values/text.js';
import type { Value } from '../values/value.js';
import { isMapping, isSequence } from '../values/value.js';

/** As Go does it, which also escapes what is special in HTML. */
export const quoteJson = (text: string): string =>
  JSON.stringify(text).replace(
    /[<>&\u2028\u2029]/g,
    (special) => `\\u${special.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** The value must be wholly known. */
export function encodeJson(value: Value): string {
  if (isSequence(value)) return `[${value.items.map(encodeJson).join(',')}]`;
  if (isMapping(value))
    return `{${sortedEntries(value.entries)
      .map(([name, entry]) => `${quoteJson(name)}:${encodeJson(entry)}`)
      .join(',')}}`;
  if (value.kind === 'string') return quoteJson(value.value);
  if (value.kind === 'number') return formatNumber(value);
  return value.kind === 'bool' ? String(value.value) : 'null';
}
