import { fromCount } from '../values/numbers.js';
import { NUMBER, STRING } from '../values/type.js';
import { type Builtins, type Call, undecided } from './call.js';

interface Instant {
  /** Nanoseconds since 1970, on the clock of its zone. */
  readonly local: bigint;
  /** `+hh:mm` or `-hh:mm`. */
  readonly zone: string;
}

const UTC = '+00:00';
const [MILLISECOND, SECOND] = [1_000_000n, 1_000_000_000n];
const RFC_3339 = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d+))?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d))$/;
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const DAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

const UNITS = new Map(
  Object.entries({
    ns: 1n,
    us: 1000n,
    µs: 1000n,
    μs: 1000n,
    ms: MILLISECOND,
    s: SECOND,
    m: 60n * SECOND,
    h: 3600n * SECOND,
  }),
);

function instantOf(call: Call, at: number): Instant {
  call.spend(10);
  const [, clock, fraction = '', zone = UTC] = RFC_3339.exec(call.string(at)) ?? [];
  const date = new Date(`${clock ?? call.refuse()}Z`);
  if (Number.isNaN(date.getTime()) || date.toISOString().slice(0, 19) !== clock) return call.refuse();
  const local = BigInt(date.getTime()) * MILLISECOND + BigInt(fraction.slice(0, 9).padEnd(9, '0'));
  return { local, zone: zone === '-00:00' ? UTC : zone };
}

const dateOf = ({ local }: Instant): Date =>
  new Date(Number(local / MILLISECOND - (local % MILLISECOND < 0n ? 1n : 0n)));

function universal({ local, zone }: Instant): bigint {
  const offset = BigInt(Number(zone.slice(1, 3)) * 60 + Number(zone.slice(4))) * 60n * SECOND;
  return zone.startsWith('-') ? local + offset : local - offset;
}

/** Go's durations, such as `-1h30.5m`, in nanoseconds. */
function durationOf(call: Call): bigint {
  const text = call.string(1);
  const terms = text.replace(/^[+-]/, '');
  if (terms === '0') return 0n;
  const term = /(?=\.?\d)(\d{0,30})(?:\.(\d{0,30}))?([^\d.]+)/y;
  let total = 0n;
  do {
    call.spend(5);
    const [, whole = '', decimals = '', unit = ''] = term.exec(terms) ?? call.refuse();
    total += (BigInt(whole + decimals) * (UNITS.get(unit) ?? call.refuse())) / 10n ** BigInt(decimals.length);
  } while (term.lastIndex < terms.length);
  if (total >= 2n ** 63n) return call.refuse();
  return text.startsWith('-') ? -total : total;
}

function timeadd(call: Call): string {
  const { local, zone } = instantOf(call, 0);
  const written = dateOf({ local: local + durationOf(call), zone }).toISOString();
  return /^\d/.test(written)
    ? written.slice(0, 19) + (zone === UTC ? 'Z' : zone)
    : undecided('its year is out of range');
}

function dateFields(instant: Instant): ReadonlyMap<string, string> {
  const date = dateOf(instant);
  const { zone } = instant;
  const [year, hour, compactZone] = [date.toISOString().slice(0, 4), date.getUTCHours(), zone.replace(':', '')];
  const numeric = (letter: string, number: number) => ({
    [letter]: String(number),
    [letter.repeat(2)]: String(number).padStart(2, '0'),
  });
  const named = (letter: string, name = '') => ({ [letter.repeat(3)]: name.slice(0, 3), [letter.repeat(4)]: name });
  return new Map(
    Object.entries({
      YYYY: year,
      YY: year.slice(2),
      ...named('M', MONTHS[date.getUTCMonth()]),
      ...numeric('M', date.getUTCMonth() + 1),
      ...numeric('D', date.getUTCDate()),
      ...named('E', DAYS[date.getUTCDay()]),
      ...numeric('h', hour),
      ...numeric('H', hour % 12 || 12),
      AA: hour < 12 ? 'AM' : 'PM',
      aa: hour < 12 ? 'am' : 'pm',
      ...numeric('m', date.getUTCMinutes()),
      ...numeric('s', date.getUTCSeconds()),
      Z: zone === UTC ? 'Z' : zone,
      ZZZ: zone === UTC ? 'UTC' : compactZone,
      ZZZZ: compactZone,
      ZZZZZ: zone,
    }),
  );
}

function formatdate(call: Call): string {
  const [format, fields] = [call.string(0), dateFields(instantOf(call, 1))];
  call.spend(20 + format.length);
  return format.replace(/''|'((?:[^']|'')*)'(?!')|'|([a-zA-Z])\2*/g, (token, quoted?: string) => {
    if (token === "''") return "'";
    return quoted?.replaceAll("''", "'") ?? fields.get(token) ?? call.refuse();
  });
}

export const timeFunctions: Builtins = {
  formatdate: { takes: 2, gives: STRING, run: formatdate },
  timeadd: { takes: 2, gives: STRING, run: timeadd },
  timecmp: {
    takes: 2,
    gives: NUMBER,
    run: (call) => fromCount(Math.sign(Number(universal(instantOf(call, 0)) - universal(instantOf(call, 1))))),
  },
};
