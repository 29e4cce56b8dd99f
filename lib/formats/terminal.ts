import type * as Picocolors from 'picocolors';
import { lazyPackage } from '../lazy.js';

const picocolors = lazyPackage<typeof Picocolors.default>('picocolors');

/** Where text is shown. Without a width, no line is wrapped. */
export interface Terminal {
  readonly hasColour: boolean;
  readonly width?: number | undefined;
}

export const PLAIN: Terminal = { hasColour: false };

export type Style = 'bold' | 'dim' | 'red' | 'yellow' | 'green' | 'cyan';

const MAX_PROSE_WIDTH = 100;

/**
 * Text that neither a terminal nor a CI runner acts on. GitHub Actions obeys `::` at the start of a line
 * and `##[` anywhere in it; Azure Pipelines obeys `##vso[`.
 */
export const inert = (text: string): string =>
  text
    .replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, '\ufffd')
    .replace(/##(?=(vso)?\[)/gi, '## ')
    .replace(/^(\s*):(?=:)/, '$1: ');

/** All that is printed goes through here, so none of it can carry an escape sequence of its own. */
export function show({ hasColour }: Terminal, text: string, ...styles: Style[]): string {
  const safe = inert(text);
  if (!hasColour || styles.length === 0) return safe;
  const colours = picocolors().createColors(true);
  return styles.reduce((styled, style) => colours[style](styled), safe);
}

/** A paragraph as lines that start with `indent`, and after the first with `hanging`. */
export function paragraph(terminal: Terminal, text: string, indent = '', hanging = indent): string[] {
  if (terminal.width === undefined) return [show(terminal, indent + text)];
  const width = Math.min(terminal.width, MAX_PROSE_WIDTH);
  const [first = '', ...words] = text.split(' ');
  const lines: string[] = [];
  let line = indent + first;
  for (const word of words) {
    if (line.length + word.length < width) {
      line += ` ${word}`;
    } else {
      lines.push(line);
      line = hanging + word;
    }
  }
  return [...lines, line].map((each) => show(terminal, each));
}

/** Blocks of lines with a blank line between them, and none for an empty block. */
export const joinBlocks = (blocks: readonly (readonly string[])[]): string =>
  blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
