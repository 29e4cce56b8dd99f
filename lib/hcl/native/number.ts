import type { Expression } from '../ast.js';
import { DOT, isDigit } from '../characters.js';
import type { Scanner } from './scanner.js';

const EXPONENT_START = /[eE][+-]?\d/y;
const VALID = /^\d+(?:\.\d*)?(?:[eE][+-]?(\d+))?$/;
const EXPONENT_LIMIT = 2 ** 31;

export function readNumber(scanner: Scanner): Expression<'number'> {
  const { source, at: start } = scanner;
  let digitsEnd = start;
  while (isDigit(scanner.codeAt(digitsEnd))) digitsEnd++;
  const end = tokenEnd(scanner, digitsEnd);
  const text = scanner.text.slice(start, end);
  if (end > digitsEnd && !isValid(text)) throw scanner.error('This is not a valid number.', start, end);
  scanner.advance(text.length);
  return { kind: 'number', source, start, end, text };
}

/** HCL takes all of `1.2.3` as one token and then rejects it. Dots at the end are not part of it. */
function tokenEnd(scanner: Scanner, from: number): number {
  let end = from;
  for (let at = from; ;) {
    const code = scanner.codeAt(at);
    EXPONENT_START.lastIndex = at;
    if (code === DOT) at++;
    else if (isDigit(code)) end = ++at;
    else if (EXPONENT_START.test(scanner.text)) end = at = EXPONENT_START.lastIndex;
    else return end;
  }
}

function isValid(text: string): boolean {
  const match = VALID.exec(text);
  return match !== null && Number(match[1] ?? 0) < EXPONENT_LIMIT;
}
