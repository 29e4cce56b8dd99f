/**
 * `mantissa × 2^exponent`, with an odd or zero mantissa. Terraform's numbers are binary floats of up to 512 bits, and
 * their rounding shows (in `floor`, in `==`, in print), so a decimal library would give other answers.
 */
export interface BigFloat {
  readonly mantissa: bigint;
  readonly exponent: number;
}

export type Fraction = readonly [numerator: bigint, denominator: bigint];

const magnitude = (value: bigint): bigint => (value < 0n ? -value : value);

export function bitLength(value: bigint): number {
  const hex = magnitude(value).toString(16);
  return hex.length * 4 - (Math.clz32(parseInt(hex.charAt(0), 16)) - 28);
}

const timesPower = ([top, bottom]: Fraction, base: bigint, power: number): Fraction =>
  power >= 0 ? [top * base ** BigInt(power), bottom] : [top, bottom * base ** BigInt(-power)];

export const toFraction = ({ mantissa, exponent }: BigFloat): Fraction => timesPower([mantissa, 1n], 2n, exponent);

export const timesTenTo = (fraction: Fraction, power: number): Fraction => timesPower(fraction, 10n, power);

/** The nearest integer to a positive fraction, with ties to even. */
export function nearestInteger([top, bottom]: Fraction): bigint {
  const quotient = top / bottom;
  const excess = (top % bottom) * 2n - bottom;
  return excess > 0n || (excess === 0n && quotient % 2n === 1n) ? quotient + 1n : quotient;
}

/** The nearest float with that many bits of mantissa. */
export function round([top, bottom]: Fraction, precision: number): BigFloat {
  if (top === 0n) return { mantissa: 0n, exponent: 0 };
  const positive: Fraction = [magnitude(top), magnitude(bottom)];
  let exponent = bitLength(top) - bitLength(bottom) - precision;
  const [scaledTop, scaledBottom] = timesPower(positive, 2n, -exponent);
  if (bitLength(scaledTop / scaledBottom) > precision) exponent++;
  const mantissa = nearestInteger(timesPower(positive, 2n, -exponent));
  const zeros = bitLength(mantissa & -mantissa) - 1;
  const sign = top < 0n === bottom < 0n ? 1n : -1n;
  return { mantissa: sign * (mantissa >> BigInt(zeros)), exponent: exponent + zeros };
}

export function toDouble(float: BigFloat): number {
  const { mantissa, exponent } = round(toFraction(float), 53);
  const half = Math.trunc(exponent / 2);
  return Number(mantissa) * 2 ** half * 2 ** (exponent - half);
}

/** `0.digits × 10^point`, without sign or trailing zeros. */
export interface Decimal {
  readonly digits: string;
  readonly point: number;
}

/** The fewest digits that tell the float from its neighbours, chosen as Go's `big.Float` chooses them. */
export function shortestDecimal({ mantissa, exponent }: BigFloat, precision: number): Decimal {
  if (mantissa === 0n) return { digits: '', point: 0 };
  // With one bit more, a step of one is half the way to a neighbour.
  const shift = precision + 1 - bitLength(mantissa);
  const widened = magnitude(mantissa) << BigInt(shift);
  const power = exponent - shift;
  const scale = power >= 0 ? 2n ** BigInt(power) : 5n ** BigInt(-power);
  const written = (step: bigint) => ((widened + step) * scale).toString();
  const whole = written(0n);
  const point = whole.length + Math.min(power, 0);
  const [lower, digits, upper] = [trimZeros(written(-1n)), trimZeros(whole), trimZeros(written(1n))];
  const includesBounds = (widened & 2n) === 0n;

  for (let at = 0; at < digits.length; at++) {
    const [low, digit, high] = [Number(lower[at] ?? 0), Number(digits[at]), Number(upper[at] ?? 0)];
    const mayRoundDown = low !== digit || (includesBounds && at + 1 === lower.length);
    const mayRoundUp = digit !== high && (includesBounds || digit + 1 < high || at + 1 < upper.length);
    if (!mayRoundDown && !mayRoundUp) continue;
    const kept =
      mayRoundDown && mayRoundUp
        ? nearestInteger([BigInt(digits), 10n ** BigInt(digits.length - at - 1)])
        : BigInt(digits.slice(0, at + 1)) + (mayRoundUp ? 1n : 0n);
    return { digits: trimZeros(String(kept)), point: point + String(kept).length - at - 1 };
  }
  return { digits, point };
}

/** The float rounded to that many significant digits. */
export function significantDecimal({ mantissa, exponent }: BigFloat, count: number): Decimal {
  if (mantissa === 0n) return { digits: '', point: 0 };
  const whole = magnitude(mantissa) * (exponent >= 0 ? 2n ** BigInt(exponent) : 5n ** BigInt(-exponent));
  const { length } = String(whole);
  const kept = String(nearestInteger(timesTenTo([whole, 1n], count - length)));
  return { digits: trimZeros(kept), point: length + Math.min(exponent, 0) + kept.length - count };
}

function trimZeros(digits: string): string {
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  return digits.slice(0, end);
}

/** Without an exponent. */
export function plainNotation({ digits, point }: Decimal): string {
  if (point >= digits.length) return digits.padEnd(Math.max(point, 1), '0');
  return point > 0 ? `${digits.slice(0, point)}.${digits.slice(point)}` : `0.${'0'.repeat(-point)}${digits}`;
}

export function exponentNotation({ digits, point }: Decimal, decimals = digits.length - 1): string {
  const power = digits ? point - 1 : 0;
  const fraction = decimals > 0 ? `.${digits.slice(1).padEnd(decimals, '0')}` : '';
  return `${digits[0] ?? '0'}${fraction}e${power < 0 ? '-' : '+'}${String(Math.abs(power)).padStart(2, '0')}`;
}

/** Go's `%g`: with an exponent for what is very small, or has more than `limit` digits before the point. */
export const generalNotation = (decimal: Decimal, limit: number): string =>
  decimal.digits && (decimal.point < -3 || decimal.point > limit) ? exponentNotation(decimal) : plainNotation(decimal);
