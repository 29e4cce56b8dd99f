import type { Attribute, Block, Body } from '../ast.js';
import { CLOSE_BRACE, END, EQUALS, NEWLINE, OPEN_BRACE, QUOTE } from '../characters.js';
import { readExpression } from './expression.js';
import { trimmed } from './lists.js';
import type { Scanner } from './scanner.js';
import { readQuoted } from './template.js';

/** Up to here, a search of the list finds a repeated name sooner than a set is built. */
const FEW_ATTRIBUTES = 24;

/** Reads arguments and blocks up to a closing brace or the end of the file, and leaves that unread. */
export function readBody(scanner: Scanner): Body {
  const attributes: Attribute[] = [];
  const blocks: Block[] = [];
  let names: Set<string> | undefined;

  for (let code = scanner.peekPastNewlines(); code !== CLOSE_BRACE && code !== END; code = scanner.peekPastNewlines()) {
    const start = scanner.at;
    const name = scanner.name('an argument or a block');
    if (scanner.accept(EQUALS)) {
      if (attributes.length === FEW_ATTRIBUTES) names = new Set(attributes.map((attribute) => attribute.name));
      if (names ? names.has(name) : isSet(attributes, name)) {
        throw scanner.error(`The argument "${name}" is already set.`, start, start + name.length);
      }
      names?.add(name);
      attributes.push(readAttribute(scanner, name, start));
    } else {
      blocks.push(readBlock(scanner, name, start));
    }
    const next = scanner.peek();
    if (next !== NEWLINE && next !== END) throw scanner.unexpected(`a new line after "${name}"`);
  }
  return { attributes: trimmed(attributes), blocks: trimmed(blocks) };
}

function isSet(attributes: readonly Attribute[], name: string): boolean {
  for (const attribute of attributes) if (attribute.name === name) return true;
  return false;
}

function readAttribute(scanner: Scanner, name: string, start: number): Attribute {
  const value = readExpression(scanner);
  return { source: scanner.source, start, end: scanner.end, name, value };
}

function readBlock(scanner: Scanner, type: string, start: number): Block {
  const labels: string[] = [];
  while (scanner.peek() !== OPEN_BRACE) labels.push(readLabel(scanner, labels.length === 0));
  const headerEnd = scanner.end;
  scanner.advance(1);

  const mark = scanner.enter();
  const code = scanner.peek();
  const body = code === NEWLINE || code === CLOSE_BRACE || code === END ? readBody(scanner) : readOneLineBody(scanner);
  if (!scanner.accept(CLOSE_BRACE)) throw scanner.error('This block is never closed.', start, headerEnd);
  scanner.leave(mark);
  return { source: scanner.source, start, end: scanner.end, type, labels: trimmed(labels), headerEnd, body };
}

function readLabel(scanner: Scanner, isFirst: boolean): string {
  if (scanner.peek() !== QUOTE) return scanner.name(isFirst ? '"=", a block label or "{"' : 'a block label or "{"');
  const label = readQuoted(scanner);
  if (label.kind !== 'string') throw scanner.error('A block label cannot be a template.', label.start, label.end);
  return label.value;
}

function readOneLineBody(scanner: Scanner): Body {
  const start = scanner.at;
  const name = scanner.name('an argument or a new line');
  scanner.expect(EQUALS, '"=" in a one-line block');
  const attribute = readAttribute(scanner, name, start);
  if (scanner.peek() !== CLOSE_BRACE) throw scanner.unexpected('"}" after the only argument of a one-line block');
  return { attributes: [attribute], blocks: [] };
}
