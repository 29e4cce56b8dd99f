import type { Span } from '../../hcl/source.js';
import { stretchesOf, type Text } from '../values/text.js';
import type { UnknownValue } from '../values/value.js';
import { Draft } from './draft.js';

/** A gap that stands where lines of YAML could. */
export interface LineGap {
  readonly start: number;
  readonly column: number;
  readonly cause: UnknownValue;
}

export function draftYaml(text: Text, at: Span): { draft: Draft; lineGaps: LineGap[] } {
  const draft = new Draft(text, at);
  const lineGaps: LineGap[] = [];
  const pieces = stretchesOf(text).filter((piece) => piece.kind === 'unknown' || piece.value);
  let start = 0;
  /** The line so far, while it holds only indentation. */
  let indentation: string | undefined = '';

  for (const [index, piece] of pieces.entries()) {
    if (piece.kind === 'string') {
      draft.write(piece);
      start += piece.value.length;
      const lineStart = piece.value.lastIndexOf('\n') + 1;
      const line: string = (lineStart > 0 ? '' : (indentation ?? '#')) + piece.value.slice(lineStart);
      indentation = /^ *$/.test(line) ? line : undefined;
      continue;
    }
    const next = pieces[index + 1];
    const following = next?.kind === 'string' ? next.value : '\n';
    const endsLine = /^[ \t\r]*\n/.test(following);
    // After `%{ endif ~}` the next line follows at once, with its own indentation.
    const isLines: boolean =
      indentation !== undefined && (endsLine || (indentation === '' && following.startsWith(' ')));
    const lineEnd: string = isLines && (!endsLine || next?.kind === 'unknown') ? `\n${indentation ?? ''}` : '';
    const placeholder = draft.placeholder(piece, isLines) + lineEnd;
    if (isLines) lineGaps.push({ start, column: indentation?.length ?? 0, cause: piece });
    draft.write(placeholder);
    start += placeholder.length;
    if (!lineEnd) indentation = undefined;
  }
  return { draft, lineGaps };
}
