import { END, HASH, nameEnd, NEWLINE, SLASH, SPACE, STAR, TAB } from '../characters.js';
import type { Source, Span } from '../source.js';
import { HclSyntaxError, MAX_EXPRESSIONS, MAX_NESTING, NestingError, SizeError } from '../syntax-error.js';

/** A position in native syntax. It only moves forward, and makes no tokens: readers ask for what they expect. */
export class Scanner {
  /** The next character to read. */
  at = 0;
  /** Where the last token ended, which is before any blanks that `peek` has passed since. */
  end = 0;
  /** True where a line end is a blank, as inside parentheses. */
  skipsNewlines = false;
  readonly comments: Span[] = [];

  /** The last answer of `peek`, which is asked many times for each token. */
  private peeked = END;
  private peekedAt = -1;

  /** How many constructs are open. */
  private depth = 0;
  /** The depth of the lowest node read so far in the innermost construct. */
  private deepest = 0;
  private nodes = 0;

  constructor(
    readonly source: Source,
    /** Differs from the source's text for a string inside JSON. */
    readonly text = source.text,
  ) {}

  codeAt(offset: number): number {
    return offset < this.text.length ? this.text.charCodeAt(offset) : END;
  }

  /** Passes blanks and comments, and returns the first character of the next token. */
  peek(): number {
    if (this.at !== this.peekedAt) {
      this.peeked = this.passBlanks();
      this.peekedAt = this.at;
    }
    return this.peeked;
  }

  /** Like `peek`, but always passes line ends. */
  peekPastNewlines(): number {
    let code = this.peek();
    for (; code === NEWLINE; code = this.peek()) this.at++;
    return code;
  }

  /** Where the next token starts. */
  nextStart(): number {
    this.peek();
    return this.at;
  }

  advance(length: number): void {
    this.end = this.at += length;
  }

  accept(code: number): boolean {
    if (this.peek() !== code) return false;
    this.advance(1);
    return true;
  }

  /** Takes a symbol of several characters, if it is next. */
  acceptSymbol(symbol: string): boolean {
    if (this.peek() !== symbol.charCodeAt(0) || !this.text.startsWith(symbol, this.at)) return false;
    this.advance(symbol.length);
    return true;
  }

  acceptKeyword(keyword: string): boolean {
    if (this.peek() !== keyword.charCodeAt(0) || nameEnd(this.text, this.at) !== this.at + keyword.length) return false;
    return this.acceptSymbol(keyword);
  }

  expect(code: number, expected: string): void {
    if (!this.accept(code)) throw this.unexpected(expected);
  }

  name(expected: string): string {
    const start = this.nextStart();
    const end = nameEnd(this.text, start);
    if (end === start) throw this.unexpected(expected);
    this.advance(end - start);
    return this.text.slice(start, end);
  }

  /** From here on, line ends are blanks. */
  skipNewlines(): void {
    this.skipsNewlines = true;
    this.peekedAt = -1;
  }

  /** Takes an opening bracket. Returns the newline rule outside it, for `close`. */
  open(skipsNewlines: boolean): boolean {
    const outside = this.skipsNewlines;
    this.advance(1);
    this.skipsNewlines = skipsNewlines;
    return outside;
  }

  close(bracket: number, outside: boolean, expected: string): void {
    this.expect(bracket, expected);
    this.skipsNewlines = outside;
  }

  /** Starts a construct that is `levels` below the current one. Returns a mark for `leave`. */
  enter(levels = 1): number {
    const mark = this.deepest;
    this.deepest = this.depth += levels;
    this.nodes += levels;
    this.checkLimits();
    return mark;
  }

  leave(mark: number, levels = 1): void {
    this.depth -= levels;
    if (mark > this.deepest) this.deepest = mark;
  }

  /** Notes that a new node goes on top of all that the current construct has read, as in `a + b + c`. */
  chain(): void {
    this.deepest++;
    this.nodes++;
    this.checkLimits();
  }

  error(message: string, start: number, end = start + 1): HclSyntaxError {
    return new HclSyntaxError(message, this.span(start, end));
  }

  unexpected(expected: string): HclSyntaxError {
    const code = this.peek();
    const place = code === END ? ' before the end of the file' : code === NEWLINE ? ' before the end of the line' : '';
    return this.error(`Expected ${expected}${place}.`, this.at);
  }

  private checkLimits(): void {
    if (this.nodes > MAX_EXPRESSIONS) throw new SizeError(this.span(this.at, this.at + 1));
    if (this.deepest > MAX_NESTING) throw new NestingError(this.span(this.at, this.at + 1));
  }

  private span(start: number, end: number): Span {
    return { source: this.source, start, end: Math.min(end, this.text.length) };
  }

  private passBlanks(): number {
    const { text } = this;
    let { at } = this;
    while (at < text.length) {
      const code = text.charCodeAt(at);
      if (code === SPACE || code === TAB || (code === NEWLINE && this.skipsNewlines)) {
        at++;
        continue;
      }
      const next = code === HASH || code === SLASH ? this.passComment(at) : at;
      if (next === at) {
        this.at = at;
        return code;
      }
      at = next;
    }
    this.at = at;
    return END;
  }

  /** Records the comment at `start`, if there is one, and returns where it ends. */
  private passComment(start: number): number {
    const { text } = this;
    const second = this.codeAt(start + 1);
    let end: number;
    if (text.charCodeAt(start) === HASH || second === SLASH) {
      end = text.indexOf('\n', start);
      if (end < 0) end = text.length;
    } else if (second === STAR) {
      const closer = text.indexOf('*/', start + 2);
      if (closer < 0) throw this.error('This comment is never closed.', start, start + 2);
      end = closer + 2;
    } else {
      return start;
    }
    this.comments.push({ source: this.source, start, end });
    return end;
  }
}
