import { fail } from '../expressions/failure.js';
import { checkNumberDigits } from '../limits.js';
import { fromInteger, parseNumber } from '../values/numbers.js';
import { couldBe, knownStart } from '../values/text.js';
import type { UnknownValue, Value } from '../values/value.js';
import { boolValue, nullValue, stringValue, unknownValue } from '../values/value.js';

const KEYWORDS = new Map<string, Value>([
  ...['', '~', 'null', 'Null', 'NULL'].map((word) => [word, nullValue()] as const),
  ...'y Y yes Yes YES true True TRUE on On ON'.split(' ').map((word) => [word, boolValue(true)] as const),
  ...'n N no No NO false False FALSE off Off OFF'.split(' ').map((word) => [word, boolValue(false)] as const),
]);
const DECIMAL = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/;
const OTHER_BASE = /^(0o[0-7]+|0x[\da-fA-F]+)$/;
const TIMESTAMP = /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt ])(\d\d?):(\d\d?):(\d\d?)(?:[.,]\d+)?(Z|[+-]\d\d:\d\d)?)?$/;

function timestamp(text: string): string | undefined {
  const [, year, month = '', day = '', separator = ' ', hour = '', minute = '', second = '', zone] =
    TIMESTAMP.exec(text) ?? [];
  if (!year || (separator === ' ') !== (zone === undefined)) return undefined;
  const two = (...fields: string[]) => fields.map((field) => field.padStart(2, '0'));
  const local = `${year}-${two(month, day).join('-')}T${two(hour, minute, second).join(':')}`;
  const instant = new Date(`${local}Z`);
  if (Number.isNaN(instant.getTime()) || !instant.toISOString().startsWith(local)) return undefined;
  return local + (zone?.replace(/^[+-]00:00$/, 'Z') ?? 'Z');
}

/** Whether a scalar with gaps and without quotes could be something other than the string itself. */
export function mayResolve(text: UnknownValue): boolean {
  const isNumeric = /^([-+.\d]|$)/.test(knownStart(text)) && /^[-+.:\d a-fA-FxoTtZ]*$/.test(text.parts?.join('') ?? '');
  return isNumeric || [...KEYWORDS.keys()].some((word) => couldBe(text, word));
}

/** What Terraform makes of a scalar without quotes, if not the string itself. It mixes YAML 1.1 and 1.2. */
export function resolvePlain(text: string): Value | undefined {
  if (!/^[-+.\d]/.test(text)) return KEYWORDS.get(text);
  if (/^[-+]?\.(inf|Inf|INF)$/.test(text)) return unknownValue('it is infinite');
  if (/^\.(nan|NaN|NAN)$/.test(text)) return fail('the YAML holds a NaN');
  if (OTHER_BASE.test(text)) {
    checkNumberDigits(text.length);
    return fromInteger(BigInt(text));
  }
  if (DECIMAL.test(text)) return parseNumber(text);
  const time = timestamp(text);
  return time === undefined ? undefined : stringValue(time);
}
