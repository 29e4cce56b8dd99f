// What is certain about a string even when parts of it are unknown.
import type { Setting } from './setting.js';

/** Its known stretches, with `undefined` for each gap. An absent string has none. */
export function partsOf(text: Setting<string>): readonly (string | undefined)[] {
  const { value, raw } = text;
  if (value !== undefined) return [value];
  return raw.kind === 'unknown' ? (raw.parts ?? [undefined]) : [];
}

/** How many characters it has at least. */
export const leastLength = (text: Setting<string>): number =>
  partsOf(text).reduce((sum, part) => sum + Array.from(part ?? '').length, 0);

/** How it certainly starts. */
export const certainStart = (text: Setting<string>): string => partsOf(text)[0] ?? '';

export const certainlyIncludes = (text: Setting<string>, wanted: string): boolean =>
  partsOf(text).some((part) => part?.includes(wanted));

/** For a message: the text, with `…` for each gap. */
export const shown = (text: Setting<string>): string =>
  partsOf(text)
    .map((part) => part ?? '…')
    .join('');

/** A known string that may be printed, for a name or an address. Looking at it does not count as resting on it. */
export const printableText = ({ raw }: Setting<string>): string | undefined =>
  raw.kind === 'string' && !raw.sensitive ? raw.value : undefined;
