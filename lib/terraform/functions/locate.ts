import { Source, type Span, sourceText } from '../../hcl/source.js';
import { once, oncePer, withGetters } from '../../lazy.js';
import type { Origin } from '../values/origin.js';
import { firstStepOf } from '../values/origin.js';
import type { StringValue } from '../values/value.js';

/** How many lines strip markers may have removed before the one that is looked for. */
const LINE_SLACK = 3;

const piecesOf = oncePer((text: StringValue) => {
  let end = 0;
  const pieces = (text.pieces ?? []).filter((piece) => piece.kind === 'string');
  return pieces.map((piece) => ({ piece, start: end, end: (end += piece.value.length) }));
});

const linesOf = oncePer((text: StringValue) => new Source('', text.value));

/** The last of the things that starts at or before the offset. They must be in order. */
function covering<T extends { start: number }>(things: readonly T[], offset: number): T | undefined {
  let [low, high] = [0, things.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((things[middle]?.start ?? Infinity) <= offset) low = middle + 1;
    else high = middle;
  }
  return things[low - 1];
}

/** Where a stretch of a literal's value is in its source, which may be indented or hold escapes. */
function spanInLiteral(text: StringValue, written: Span, start: number, end: number): Span {
  const { source } = written;
  const spelled = sourceText(written);
  if (spelled === text.value)
    return { source, start: written.start + start, end: Math.min(written.start + end, written.end) };

  const { line, column } = linesOf(text).position(start);
  const content = linesOf(text).line(line);
  let lineStart = 0;
  for (let at = spelled.startsWith('<<') ? 0 : 1; at < line + LINE_SLACK && lineStart >= 0; at++) {
    const lineEnd = spelled.indexOf('\n', lineStart);
    const found = at < line ? -1 : spelled.slice(lineStart, lineEnd < 0 ? undefined : lineEnd).indexOf(content);
    if (found >= 0) {
      const from = written.start + lineStart + found + column - 1;
      return { source, start: from, end: from + Math.min(end - start, content.length - column + 1) };
    }
    lineStart = lineEnd < 0 ? -1 : lineEnd + 1;
  }
  return written;
}

/** The origin of what is decoded from a stretch of a string. `scalar` is its text, if it is a scalar. */
export function originWithin(whole: StringValue, from: number, to: number, decoding: Origin, scalar?: string): Origin {
  const { inputs } = decoding;
  let [text, start] = [whole, from];
  for (;;) {
    // A value that was interpolated as a whole was written elsewhere, and came its own way.
    if (text.value === scalar && text.origin && text.origin.role !== 'literal')
      return { role: 'expression', span: text.origin.span, from: text.origin, inputs };
    if (text.cutFrom) [text, start] = [text.cutFrom.text, text.cutFrom.start + start];
    const inner = covering(piecesOf(text), start);
    if (!inner) break;
    [text, start] = [inner.piece, start - inner.start];
  }
  const written = firstStepOf(text.origin);
  if (written?.role !== 'literal') return decoding;
  const span = once(() => spanInLiteral(text, written.span, start, start + to - from));
  return withGetters({ role: 'literal', inputs } as const, { span });
}
