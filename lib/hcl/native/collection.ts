import type { Expression, ObjectItem } from '../ast.js';
import { CLOSE_BRACE, CLOSE_BRACKET, COLON, COMMA, EQUALS, NEWLINE } from '../characters.js';
import { readExpression } from './expression.js';
import { trimmed } from './lists.js';
import type { Scanner } from './scanner.js';

export type LoopHeader = Pick<Expression<'for'>, 'keyName' | 'valueName' | 'collection'>;

export function readTuple(scanner: Scanner): Expression {
  const start = scanner.at;
  const outside = scanner.open(true);
  if (scanner.acceptKeyword('for')) return readFor(scanner, start, CLOSE_BRACKET, outside);

  const items: Expression[] = [];
  while (scanner.peek() !== CLOSE_BRACKET) {
    items.push(readExpression(scanner));
    if (!scanner.accept(COMMA)) break;
  }
  scanner.close(CLOSE_BRACKET, outside, '"," or "]"');
  return { kind: 'tuple', source: scanner.source, start, end: scanner.end, items: trimmed(items) };
}

export function readObject(scanner: Scanner): Expression {
  const start = scanner.at;
  const outside = scanner.open(true);
  if (scanner.acceptKeyword('for')) return readFor(scanner, start, CLOSE_BRACE, outside);

  scanner.skipsNewlines = false;
  const items: ObjectItem[] = [];
  while (scanner.peekPastNewlines() !== CLOSE_BRACE) {
    items.push(readItem(scanner));
    if (scanner.peek() !== NEWLINE && !scanner.accept(COMMA)) break;
  }
  scanner.close(CLOSE_BRACE, outside, '",", a new line or "}"');
  return { kind: 'object', source: scanner.source, start, end: scanner.end, items: trimmed(items) };
}

function readItem(scanner: Scanner): ObjectItem {
  const { source, at: start } = scanner;
  let key = readExpression(scanner);
  const isBareName = key.start === start && (key.kind === 'variable' || key.kind === 'bool' || key.kind === 'null');
  if (isBareName) key = { kind: 'string', source, start, end: key.end, value: scanner.text.slice(start, key.end) };

  if (!scanner.accept(EQUALS)) scanner.expect(COLON, '"=" after the key');
  const value = readExpression(scanner);
  return { source, start, end: scanner.end, key, value };
}

/** Reads `key, value in collection`, which follows the word `for`. */
export function readLoopHeader(scanner: Scanner): LoopHeader {
  const first = scanner.name('a variable name after "for"');
  const second = scanner.accept(COMMA) ? scanner.name('a second variable name') : undefined;
  if (!scanner.acceptKeyword('in')) throw scanner.unexpected('"in"');
  const collection = readExpression(scanner);
  return { keyName: second === undefined ? undefined : first, valueName: second ?? first, collection };
}

function readFor(scanner: Scanner, start: number, closer: number, outside: boolean): Expression {
  const makesObject = closer === CLOSE_BRACE;
  const { keyName, valueName, collection } = readLoopHeader(scanner);
  scanner.expect(COLON, '":" after the collection');

  const key = makesObject ? readExpression(scanner) : undefined;
  if (makesObject && !scanner.acceptSymbol('=>')) throw scanner.unexpected('"=>" after the key');
  const value = readExpression(scanner);
  const groups = makesObject && scanner.acceptSymbol('...');
  const condition = scanner.acceptKeyword('if') ? readExpression(scanner) : undefined;
  scanner.close(closer, outside, makesObject ? '"}" to end the "for"' : '"]" to end the "for"');

  const { source, end } = scanner;
  return { kind: 'for', source, start, end, keyName, valueName, collection, key, value, condition, groups };
}
