// How a setting is written. Asking does not count as resting on it.
import { sourceText } from '../hcl/source.js';
import { firstStepOf, passage } from '../terraform/values/origin.js';
import type { Many } from './fields.js';
import type { Setting } from './setting.js';

/** It is known or unknown, but not absent. */
export const mayBeSet = ({ raw }: Setting<unknown>): boolean => raw.kind !== 'null';

/** Its value is the default of a variable. */
export const isVariableDefault = ({ origin }: Setting<unknown>): boolean =>
  [...passage(origin)].some(({ role }) => role === 'default');

/** Its value, resting on it only when it is known. For a setting that is often unknown, and not worth listing then. */
export const ifKnown = <T>(setting: Setting<T>): T | undefined =>
  setting.reason === undefined ? setting.value : undefined;

/** Its value comes through a variable. */
export const isFromVariable = ({ origin }: Setting<unknown>): boolean =>
  [...passage(origin)].some(({ role }) => role === 'variable');

/** Its text stands in the file as it is, and was not worked out from something else. */
export function isWrittenOut({ origin, peek }: Setting<string>): boolean {
  const span = firstStepOf(origin)?.span;
  return span !== undefined && peek !== undefined && sourceText(span).includes(peek);
}

export const isSensitive = ({ raw }: Setting<unknown>): boolean => raw.sensitive === true;

/** The first of some settings that is unknown, as the gap in a collection that depends on them. */
export const gapAmong = (settings: readonly Setting<unknown>[]): Many['gap'] =>
  settings.map(({ raw }) => raw).find((raw) => raw.kind === 'unknown');
