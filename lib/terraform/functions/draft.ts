import type { Span } from '../../hcl/source.js';
import { fail } from '../expressions/failure.js';
import { chosen, computedAt, unknownLike } from '../values/derive.js';
import type { Origin } from '../values/origin.js';
import { concatenate, normalized, type Text } from '../values/text.js';
import type { StringValue, UnknownValue, Value } from '../values/value.js';
import { stringValue } from '../values/value.js';
import { undecided } from './call.js';
import { originWithin } from './locate.js';

// Characters for private use, which YAML and JSON take for ordinary ones.
const MARKS = /[\uf8f0-\uf8f2]/;
const GAP = /#\uf8f2(\d+)\uf8f1|\uf8f0(\d+)\uf8f1/g;

/** The text of a document in which a placeholder stands for each unknown, so that a parser can read it. */
export class Draft {
  readonly #pieces: StringValue[] = [];
  readonly #gaps: UnknownValue[] = [];
  readonly #decoding: Origin;
  #whole: StringValue | undefined;

  constructor(
    text: Text,
    readonly at: Span,
  ) {
    this.#decoding = computedAt(at, [text]);
    if (text.kind === 'unknown' && (!text.parts || text.parts.some((part) => part && MARKS.test(part))))
      undecided(text);
  }

  write(piece: StringValue | string): void {
    this.#pieces.push(typeof piece === 'string' ? stringValue(piece) : piece);
  }

  /** The placeholder for a gap. In YAML, one that `isComment` is read only inside a block scalar. */
  placeholder(gap: UnknownValue, isComment = false): string {
    return `${isComment ? '#\uf8f2' : '\uf8f0'}${this.#gaps.push(gap) - 1}\uf8f1`;
  }

  get whole(): StringValue {
    const pieces = this.#pieces;
    return (this.#whole ??= { kind: 'string', value: pieces.map(({ value }) => value).join(''), pieces });
  }

  originOf(start: number, end: number, scalar?: string): Origin {
    return originWithin(this.whole, start, end, this.#decoding, scalar);
  }

  /** A decoded string with its gaps put back. A gap that is all of it is given as it was. */
  filled(text: string, start: number, end: number): Text {
    const pieces: Text[] = [];
    const origin = this.originOf(start, end, text);
    let at = 0;
    for (const match of this.#gaps.length > 0 ? text.matchAll(GAP) : []) {
      const gap = this.#gaps[Number(match[1] ?? match[2])] ?? fail('the text cannot be decoded');
      if (match[0] === text) return chosen(gap, gap.origin?.span ?? this.at, []);
      pieces.push(stringValue(text.slice(at, match.index), origin), gap);
      at = match.index + match[0].length;
    }
    if (at === 0) return stringValue(normalized(text), origin);
    const joined = concatenate([...pieces, stringValue(text.slice(at), origin)]);
    return { ...joined, origin: computedAt(origin.span, [joined, ...pieces]) };
  }
}

/** An unknown of any type that leads to the same place. */
export const untyped = (gap: UnknownValue): Value => ({
  ...unknownLike(gap),
  origin: gap.origin,
  sensitive: gap.sensitive,
});
