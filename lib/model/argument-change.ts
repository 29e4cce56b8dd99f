// Whether one argument certainly differs between the sides of a change, as a provider sees it.
import type { ArgumentRow } from '../knowledge/replacements.js';
import { certainlyDiffer } from '../resources/difference.js';
import type { Resource, Setting } from '../resources/index.js';
import { isMapping, isSequence, type Value } from '../terraform/values/value.js';
import type { Disruption } from './disruption.js';

/** One argument that certainly differs between the sides of a change. */
export interface ArgumentChange {
  readonly before: Resource;
  readonly after: Resource;
  readonly path: string;
  /** A string, number or bool as text, with the row's default. Empty for anything else. */
  readonly was: string;
  readonly is: string;
}

/** What the `when` of rows can name. */
export type Conditions = Readonly<Record<string, (change: ArgumentChange) => boolean>>;

/** A disruption that a changed argument gave. */
export interface Replacement extends Disruption {
  /** The argument by the provider's name. */
  readonly path: string;
}

export type Values = NonNullable<Disruption['values']>;
type HowToCompare = Omit<ArgumentRow, 'arguments'>;

export const plainText = (value: Value): string => ('value' in value ? String(value.value) : '');

/** A provider cannot tell an empty value from an omitted one. */
export function isOmitted(value: Value): boolean {
  if (isSequence(value)) return value.items.length === 0;
  return isMapping(value)
    ? value.entries.size === 0
    : value.kind === 'null' || (value.kind === 'string' && value.value === '');
}

const NORMALISERS = {
  case: (text: string) => text.toLowerCase(),
  'case-and-spaces': (text: string) => text.toLowerCase().replaceAll(' ', ''),
  'last-segment': (text: string) => text.slice(text.lastIndexOf('/') + 1),
};

/** The two values, with the row's default, when they certainly differ. */
export function differing(
  old: Setting<Value>,
  now: Setting<Value>,
  row: HowToCompare,
  { root }: Resource,
): Values | undefined {
  if (row.quietWhenAbsent && isOmitted(now.raw)) return undefined;
  if (row.quietWhenAbsent === 'either' && isOmitted(old.raw)) return undefined;
  const effective = (setting: Setting<Value>) => (row.default === undefined ? setting : setting.or(row.default)).raw;
  const [before, after] = [effective(old), effective(now)];
  const normalise = (written: string) => {
    const text = row.aliases && Object.hasOwn(row.aliases, written) ? (row.aliases[written] ?? written) : written;
    return row.normalise ? NORMALISERS[row.normalise](text) : text;
  };
  const [was, is] = [without(before, row.exceptKey), without(after, row.exceptKey)];
  return certainlyDiffer(was, is, { moves: root.moves(), ...row, normalise }) ? { before, after } : undefined;
}

function without(value: Value, key: string | undefined): Value {
  if (key === undefined) return value;
  if (isMapping(value)) return { ...value, entries: new Map([...value.entries].filter(([name]) => name !== key)) };
  const isOther = (item: Value) => !isMapping(item) || plainText(item.entries.get('key') ?? item) !== key;
  return isSequence(value) ? { ...value, items: value.items.filter(isOther) } : value;
}

/** Whether the row's further conditions hold, if it has any. */
export function meetsCondition(
  { when, inPlace = [] }: HowToCompare,
  conditions: Conditions,
  change: Omit<ArgumentChange, 'was' | 'is'>,
  values: Values,
): boolean {
  const [was, is] = [plainText(values.before), plainText(values.after)];
  const mayBeInPlace = inPlace.some(
    ({ from = '', to = '', releases }) =>
      was.match(from) && is.match(to) && !(releases && change.after.provider.never(releases)),
  );
  if (mayBeInPlace || when === undefined) return !mayBeInPlace;
  const condition = conditions[when];
  if (!condition) throw new Error(`No condition is named ${when}.`);
  return condition({ ...change, was, is });
}
