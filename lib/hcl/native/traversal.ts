import type { Expression } from '../ast.js';
import { CLOSE_BRACKET, DOT, isDigit, OPEN_BRACKET, STAR } from '../characters.js';
import { readExpression } from './expression.js';
import { readNumber } from './number.js';
import type { Scanner } from './scanner.js';

/** Reads the attributes, indexes and splats that follow `term`, which with any parentheses begins at `start`. */
export function readTraversal(scanner: Scanner, term: Expression, start: number): Expression {
  let result = term;
  for (;;) {
    if (acceptDot(scanner)) {
      result = scanner.peek() === STAR ? readAttributeSplat(scanner, result, start) : readStep(scanner, result, start);
    } else if (scanner.peek() === OPEN_BRACKET) {
      result = readBrackets(scanner, result, start);
    } else {
      return result;
    }
  }
}

function acceptDot(scanner: Scanner): boolean {
  if (scanner.peek() !== DOT) return false;
  if (scanner.codeAt(scanner.at + 1) === DOT && scanner.codeAt(scanner.at + 2) === DOT) return false;
  scanner.advance(1);
  return true;
}

/** What follows a dot: a name, or the legacy index of `list.0`. */
function readStep(scanner: Scanner, object: Expression, start: number): Expression {
  const { source } = scanner;
  scanner.chain();
  if (!isDigit(scanner.peek())) {
    const name = scanner.name('an attribute name after "."');
    return { kind: 'attribute', source, start, end: scanner.end, object, name };
  }
  const key = readNumber(scanner);
  if (key.text.includes('.')) throw scanner.error('Two indexes in a row need brackets.', key.start, key.end);
  return { kind: 'index', source, start, end: scanner.end, collection: object, key };
}

/** `list.*.a.b` takes only the dotted steps: an index after them applies to the whole result. */
function readAttributeSplat(scanner: Scanner, collection: Expression, start: number): Expression {
  const { source } = scanner;
  const itemStart = scanner.end - 1;
  scanner.advance(1);
  scanner.chain();
  let each: Expression = { kind: 'splatItem', source, start: itemStart, end: scanner.end };
  while (acceptDot(scanner)) each = readStep(scanner, each, itemStart);
  return { kind: 'splat', source, start, end: scanner.end, collection, each };
}

/** An index, or `list[*]`, which takes every step after it. */
function readBrackets(scanner: Scanner, collection: Expression, start: number): Expression {
  const { source, at: itemStart } = scanner;
  scanner.chain();
  // Unlike an index, `[*]` keeps the newline rule of what surrounds it.
  const outside = scanner.open(scanner.skipsNewlines);
  if (scanner.accept(STAR)) {
    scanner.close(CLOSE_BRACKET, outside, '"]" after "[*"');
    const mark = scanner.enter();
    const each = readTraversal(scanner, { kind: 'splatItem', source, start: itemStart, end: scanner.end }, itemStart);
    scanner.leave(mark);
    return { kind: 'splat', source, start, end: scanner.end, collection, each };
  }
  scanner.skipNewlines();
  const key = readExpression(scanner);
  scanner.close(CLOSE_BRACKET, outside, '"]" after the index');
  return { kind: 'index', source, start, end: scanner.end, collection, key };
}
