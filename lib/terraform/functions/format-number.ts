import { checkNumberDigits } from '../limits.js';
import * as floats from '../values/big-float.js';
import { floatOf, fractionOf, integerOf, precisionOf, signOf } from '../values/numbers.js';
import type { NumberValue } from '../values/value.js';

/** A `%` directive of `format`. */
export interface Verb {
  readonly letter: string;
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
}

const BASES = new Map<string, readonly [number, string]>([
  ['b', [2, '0b']],
  ['o', [8, '0']],
  ['d', [10, '']],
  ['x', [16, '0x']],
  ['X', [16, '0X']],
]);

function padded(sign: string, digits: string, { flags, width }: Verb, mayPadWithZeros: boolean): string {
  if (flags.includes('0') && mayPadWithZeros) return sign + digits.padStart(width - sign.length, '0');
  return flags.includes('-') ? (sign + digits).padEnd(width) : (sign + digits).padStart(width);
}

const plusSign = ({ flags }: Verb): string => (flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '');

/** As `%v` writes a number. */
export const generalFormat = (number: NumberValue): string =>
  signOf(number) + floats.generalNotation(floats.shortestDecimal(floatOf(number), precisionOf(number)), 6);

function floatDigits(number: NumberValue, letter: string, precision: number | undefined): string {
  const decimals = precision ?? 6;
  checkNumberDigits(decimals);
  const float = floatOf(number);
  if (letter === 'e') return floats.exponentNotation(floats.significantDecimal(float, decimals + 1), decimals);
  if (letter === 'g') {
    if (precision === undefined) return floats.generalNotation(floats.shortestDecimal(float, precisionOf(number)), 6);
    return floats.generalNotation(floats.significantDecimal(float, precision || 1), precision || 1);
  }
  const [top, bottom] = fractionOf(number);
  const digits = String(floats.nearestInteger(floats.timesTenTo([top < 0n ? -top : top, bottom], decimals)));
  const whole = digits.padStart(decimals + 1, '0');
  return decimals > 0 ? `${whole.slice(0, -decimals)}.${whole.slice(-decimals)}` : whole;
}

/** Undefined when the verb does not suit the number. */
export function formatWithVerb(number: NumberValue, verb: Verb): string | undefined {
  const { letter, flags, precision } = verb;
  if ('eEfgG'.includes(letter)) {
    const digits = floatDigits(number, letter.toLowerCase(), precision);
    return padded(signOf(number) || plusSign(verb), 'EG'.includes(letter) ? digits.toUpperCase() : digits, verb, true);
  }
  const [base, prefix] = BASES.get(letter) ?? [];
  const integer = integerOf(number);
  if (!base || integer === undefined) return undefined;
  if (integer === 0n && precision === 0) return '';
  const digits = (integer < 0n ? -integer : integer).toString(base).padStart(precision ?? 0, '0');
  const sign = (integer < 0n ? '-' : plusSign(verb)) + (flags.includes('#') ? (prefix ?? '') : '');
  return padded(
    sign,
    letter === 'X' ? digits.toUpperCase() : digits,
    verb,
    precision === undefined && !flags.includes('-'),
  );
}
