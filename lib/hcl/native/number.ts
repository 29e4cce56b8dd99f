import type { Expression } from '../ast.js';
import { DOT } from '../characters.js';
import type { Scanner } from './scanner.js';

/** HCL takes all of `1.2.3` as one token and then rejects it. Dots at the end are not part of it. */
const DIGITS_AND_DOTS = /[\d.]*/y;
const EXPONENT = /[eE][+-]?\d/y;
const VALID = /^\d+(?:\.\d*)?(?:[eE][+-]?\d+)?$/;

export function readNumber(scanner: Scanner): Expression<'number'> {
  const { source, at: start } = scanner;
  let end = start;
  do {
    DIGITS_AND_DOTS.lastIndex = end;
    DIGITS_AND_DOTS.test(scanner.text);
    end = EXPONENT.lastIndex = DIGITS_AND_DOTS.lastIndex;
  } while (EXPONENT.test(scanner.text) && (end = EXPONENT.lastIndex));
  while (scanner.codeAt(end - 1) === DOT) end--;

  const text = scanner.text.slice(start, end);
  if (!VALID.test(text)) throw scanner.error('This is not a valid number.', start, end);
  scanner.advance(text.length);
  return { kind: 'number', source, start, end, text };
}
