import { fail } from '../expressions/failure.js';
import { fromInteger, parseNumber } from '../values/numbers.js';
import type { Value } from '../values/value.js';
import { boolValue, nullValue, stringValue, unknownValue } from '../values/value.js';

const NULL = /^(|~|null|Null|NULL)$/;
const TRUE = /^(y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/;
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

/** What Terraform makes of a scalar without quotes, if not the string itself. It mixes YAML 1.1 and 1.2. */
export function resolvePlain(text: string): Value | undefined {
  if (NULL.test(text)) return nullValue();
  if (TRUE.test(text) || FALSE.test(text)) return boolValue(TRUE.test(text));
  if (!/^[-+.\d]/.test(text)) return undefined;
  if (/^[-+]?\.(inf|Inf|INF)$/.test(text)) return unknownValue('it is infinite');
  if (/^\.(nan|NaN|NAN)$/.test(text)) return fail('the YAML holds a NaN');
  if (OTHER_BASE.test(text)) return fromInteger(BigInt(text));
  if (DECIMAL.test(text)) return parseNumber(text);
  const time = timestamp(text);
  return time === undefined ? undefined : stringValue(time);
}
