// Whether a setting holds anything, and which text, even when it is not known.
import { referencesOf } from '../terraform/modules/references.js';
import { firstStepOf } from '../terraform/values/origin.js';
import { isMapping, isSequence, type Value } from '../terraform/values/value.js';
import type { Setting } from './setting.js';

function isEmptyValue(value: Value): boolean {
  if (value.kind === 'string') return value.value === '';
  if (isSequence(value)) return value.items.length === 0;
  return isMapping(value) ? [...value.entries.values()].every(({ kind }) => kind === 'null') : value.kind === 'null';
}

function isFilledValue(value: Value): boolean {
  if (isMapping(value)) return [...value.entries.values()].some((entry) => isMapping(entry) || isFilledValue(entry));
  if (value.kind !== 'unknown') return !isEmptyValue(value);
  return value.parts?.some(Boolean) === true || isIdentifier(value);
}

/** An attribute that a cloud always fills in, as opposed to an unknown that a resource merely passes on. */
function isIdentifier(value: Value): boolean {
  const { target, attribute = '' } = referencesOf(value).at(-1) ?? {};
  if (!target?.isCertain || firstStepOf(value.origin)?.target !== target) return false;
  return (
    /^(data\.)?(aws|azurerm|google)_/.test(target.type) &&
    /^(id|arn|self_link|(key_)?name|(latest_)?version|(insecure_)?value)$/.test(attribute)
  );
}

/** Such an unknown settles the question, so it is not read, which would list it as not checked. */
const isFilledThoughUnknown = ({ raw }: Setting<unknown>): boolean => raw.kind === 'unknown' && isFilledValue(raw);

/** Certainly absent, or an empty string or collection. */
export const isEmpty = (setting: Setting<unknown>): boolean =>
  !isFilledThoughUnknown(setting) && !setting.isUnknown && isEmptyValue(setting.raw);

/** Certainly neither absent nor empty, as a resource's id is even while it is unknown. */
export const isFilled = (setting: Setting<unknown>): boolean =>
  isFilledThoughUnknown(setting) || (setting.value !== undefined && isFilledValue(setting.raw));

/** The known stretches of all strings and keys in a setting or in fields, with `undefined` for each gap. */
export const textsIn = ({ raw }: Pick<Setting<unknown>, 'raw'>): (string | undefined)[] => textsOf(raw);

function textsOf(value: Value): (string | undefined)[] {
  const ofEntries = (entries: ReadonlyMap<string, Value>) =>
    [...entries].flatMap(([key, entry]) => [key, ...textsOf(entry)]);
  if (isSequence(value)) return value.items.flatMap(textsOf);
  if (isMapping(value)) return ofEntries(value.entries);
  if (value.kind !== 'unknown') return value.kind === 'string' ? [value.value] : [];
  const inner = value.encoded ? [value.encoded.value] : (value.items ?? []);
  return [...(value.parts ?? [undefined]), ...inner.flatMap(textsOf), ...ofEntries(value.entries ?? new Map())];
}
