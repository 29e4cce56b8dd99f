import type { Span } from './source.js';

/** The reader could not make sense of the text at `span`. The message never quotes a string's content. */
export class HclSyntaxError extends Error {
  override readonly name: string = 'HclSyntaxError';

  constructor(
    message: string,
    readonly span: Span,
  ) {
    super(message);
  }
}

/**
 * How deep a syntax tree may be, so that whatever walks it can recurse. Blocks, brackets and
 * templates count, and so does each link in a chain of operators or attributes. In JSON, the
 * limit holds for the JSON and again for the expression in each string.
 */
export const MAX_NESTING = 256;

/** How many expressions a file may hold. Its size alone does not bound the memory that its tree takes. */
export const MAX_EXPRESSIONS = 500_000;

/** The text may well be valid, but is past one of our limits. */
export abstract class PastLimitError extends HclSyntaxError {}

export class SizeError extends PastLimitError {
  override readonly name = 'SizeError';

  constructor(span: Span) {
    super(`There are more than ${MAX_EXPRESSIONS} expressions.`, span);
  }
}

export class NestingError extends PastLimitError {
  override readonly name = 'NestingError';

  constructor(span: Span) {
    super(`Blocks and expressions are nested or chained more than ${MAX_NESTING} deep.`, span);
  }
}
