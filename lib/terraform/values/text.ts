import { checkCollectionSize, checkStringLength } from '../limits.js';
import { anySensitive } from './derive.js';
import { STRING } from './type.js';
import type { StringValue, UnknownValue } from './value.js';

export type Text = StringValue | UnknownValue;

export const isAscii = (text: string): boolean => !/[\u0080-\uffff]/.test(text);

/** Terraform keeps every string in Unicode's composed form. */
export const normalized = (text: string): string => (isAscii(text) ? text : text.normalize('NFC'));

/** By code point, as Go compares strings. */
export function compareText(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

export const sortedEntries = <T>(entries: ReadonlyMap<string, T>): [string, T][] =>
  [...entries].sort(([a], [b]) => compareText(a, b));

/** A string as a row of known stretches and gaps. */
export function stretchesOf(text: Text): readonly Text[] {
  if (text.kind === 'string' || !text.parts) return [text];
  if (text.pieces) return text.pieces.filter((piece) => piece.kind === 'string' || piece.kind === 'unknown');
  const { origin, reason } = text;
  return text.parts.map((value) =>
    value === undefined ? { kind: 'unknown', reason, origin } : { kind: 'string', value, origin },
  );
}

/** Joins strings, keeping what is known of them. */
export function concatenate(texts: readonly Text[]): Text {
  const sensitive = anySensitive(texts);
  const parts: (string | undefined)[] = [];
  const pieces: Text[] = [];
  let length = 0;
  let gap: UnknownValue | undefined;
  for (const text of texts) {
    for (const piece of stretchesOf(text)) {
      checkCollectionSize(pieces.push(piece));
      if (piece.kind === 'unknown') {
        gap ??= piece;
        parts.push(undefined);
      } else if (piece.value) {
        checkStringLength((length += piece.value.length));
        parts.push(parts.at(-1) === undefined ? piece.value : `${parts.pop() ?? ''}${piece.value}`);
      }
    }
  }
  if (!gap) return { kind: 'string', value: normalized(parts[0] ?? ''), pieces, sensitive };
  return { kind: 'unknown', reason: gap.reason, type: STRING, parts, pieces, sensitive };
}

export const knownStart = (text: Text): string => (text.kind === 'string' ? text.value : (text.parts?.[0] ?? ''));

export const knownEnd = (text: Text): string => (text.kind === 'string' ? text.value : (text.parts?.at(-1) ?? ''));

/** Whether filling the gaps could give that string. */
export function couldBe(text: UnknownValue, whole: string): boolean {
  if (!whole.startsWith(knownStart(text)) || !whole.endsWith(knownEnd(text))) return false;
  let at = 0;
  for (const part of text.parts ?? []) {
    if (part === undefined) continue;
    at = whole.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return true;
}
