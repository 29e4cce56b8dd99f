import { oncePer } from '../../lazy.js';
import { checkNumberDigits } from '../limits.js';
import type { BigFloat, Fraction } from './big-float.js';
import { bitLength, plainNotation, round, shortestDecimal, timesTenTo, toDouble, toFraction } from './big-float.js';
import type { NumberValue } from './value.js';

const LITERAL_PRECISION = 512;
const DECIMAL = /^([+-]?)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?$/;

export const precisionOf = (number: NumberValue): number => number.precision ?? LITERAL_PRECISION;

const isSmall = (number: NumberValue): boolean => !number.exact && Number.isSafeInteger(number.value);

export function fromFraction(fraction: Fraction, precision = LITERAL_PRECISION): NumberValue {
  const exact = round(fraction, precision);
  checkNumberDigits(Math.abs(bitLength(exact.mantissa) + exact.exponent) * Math.log10(2));
  const value = toDouble(exact);
  if (exact.exponent >= 0 && Number.isSafeInteger(value)) return { kind: 'number', value, precision };
  return { kind: 'number', value, exact, precision };
}

/** A length or an index, which Terraform holds in 64 bits. */
export const fromCount = (value: number): NumberValue => ({ kind: 'number', value, precision: 64 });

export const fromInteger = (integer: bigint): NumberValue =>
  fromFraction([integer, 1n], Math.max(bitLength(integer), 64));

export function fromDouble(double: number): NumberValue {
  if (double === 0) return { kind: 'number', value: double, precision: 53 };
  let doublings = 0n;
  let scaled = double;
  for (; !Number.isInteger(scaled); scaled *= 2) doublings++;
  return fromFraction([BigInt(scaled), 2n ** doublings], 53);
}

export function parseNumber(text: string): NumberValue | undefined {
  if (/^-?\d{1,15}$/.test(text)) return { kind: 'number', value: Number(text) };
  const [, sign = '', whole = '', decimals = '', exponent = '0'] = DECIMAL.exec(text) ?? [];
  if (!whole && !decimals) return undefined;
  checkNumberDigits(Math.max(whole.length, decimals.length, Math.abs(Number(exponent))));
  return fromFraction(timesTenTo([BigInt(sign + whole + decimals), 1n], Number(exponent) - decimals.length));
}

export function fractionOf(number: NumberValue): Fraction {
  if (number.exact) return toFraction(number.exact);
  if (Number.isInteger(number.value)) return [BigInt(number.value), 1n];
  const written = parseNumber(String(number.value));
  return written ? fractionOf(written) : [0n, 1n];
}

export const floatOf = (number: NumberValue): BigFloat =>
  number.exact ?? round(fractionOf(number), precisionOf(number));

/** Undefined for a number with a fraction. */
export function integerOf(number: NumberValue): bigint | undefined {
  const [top, bottom] = fractionOf(number);
  return bottom === 1n ? top : undefined;
}

export const signOf = (number: NumberValue): '-' | '' =>
  number.value < 0 || Object.is(number.value, -0) || (number.exact && number.exact.mantissa < 0n) ? '-' : '';

const printed = oncePer<BigFloat, Map<number, string>>(() => new Map());

/** As Terraform turns a number into a string. */
export function formatNumber(number: NumberValue): string {
  if (isSmall(number)) return Object.is(number.value, -0) ? '-0' : String(number.value);
  const [float, precision] = [floatOf(number), precisionOf(number)];
  const text = printed(float).get(precision) ?? signOf(number) + plainNotation(shortestDecimal(float, precision));
  printed(float).set(precision, text);
  return text;
}

export function compareNumbers(a: NumberValue, b: NumberValue): number {
  if (a.value !== b.value) return a.value < b.value ? -1 : 1;
  if (!a.exact && !b.exact) return 0;
  const [[p, q], [r, s]] = [fractionOf(a), fractionOf(b)];
  return Math.sign(Number(p * s - r * q));
}

/** Fractions are equal when they print alike, whatever their precision. */
export function sameNumber(a: NumberValue, b: NumberValue): boolean {
  if (!a.exact && !b.exact) return a.value === b.value;
  const [left, right] = [integerOf(a), integerOf(b)];
  return left === undefined && right === undefined ? formatNumber(a) === formatNumber(b) : left === right;
}

function arithmetic(onSmall: (a: number, b: number) => number, exactly: (a: Fraction, b: Fraction) => Fraction) {
  return (a: NumberValue, b: NumberValue): NumberValue => {
    const precision = Math.max(precisionOf(a), precisionOf(b));
    const value = isSmall(a) && isSmall(b) ? onSmall(a.value, b.value) : NaN;
    if (Number.isSafeInteger(value)) return { kind: 'number', value, precision };
    const result = fromFraction(exactly(fractionOf(a), fractionOf(b)), precision);
    // Zero has a sign, which a fraction loses.
    return isZero(result) && Object.is(onSmall(a.value, b.value), -0) ? negate(result) : result;
  };
}

export const negate = ({ value, exact, precision }: NumberValue): NumberValue => ({
  kind: 'number',
  value: -value,
  exact: exact && { mantissa: -exact.mantissa, exponent: exact.exponent },
  precision,
});

export const add = arithmetic(
  (a, b) => a + b,
  ([p, q], [r, s]) => [p * s + r * q, q * s],
);

export const subtract = (a: NumberValue, b: NumberValue): NumberValue => add(a, negate(b));

const times = arithmetic(
  (a, b) => a * b,
  ([p, q], [r, s]) => [p * r, q * s],
);

/** A product keeps as many bits as it needs, up to those of a literal. */
export function multiply(a: NumberValue, b: NumberValue): NumberValue {
  const product = times({ ...a, precision: LITERAL_PRECISION }, b);
  const needed = product.exact ? bitLength(product.exact.mantissa) : 0;
  return { ...product, precision: Math.max(precisionOf(a), precisionOf(b), needed) };
}

export const isZero = (number: NumberValue): boolean => number.value === 0 && !number.exact;

/** The divisor must not be zero. */
export const divide = arithmetic(
  (a, b) => (a % b === 0 ? a / b : NaN),
  ([p, q], [r, s]) => [p * s, q * r],
);

export function remainder(a: NumberValue, b: NumberValue): NumberValue {
  if (isZero(a) || isZero(b)) return a;
  const precision = precisionOf(a);
  if (isSmall(a) && isSmall(b)) return { kind: 'number', value: a.value % b.value || 0, precision };
  const [top, bottom] = fractionOf(divide(a, b));
  const [[p, q], [r, s]] = [fractionOf(a), fractionOf(b)];
  const whole = fractionOf(fromFraction([top / bottom, 1n], precision))[0];
  const [t, u] = fractionOf(fromFraction([whole * r, s], precision));
  return fromFraction([p * u - t * q, q * u], precision);
}
