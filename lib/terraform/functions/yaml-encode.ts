import { checkStringLength } from '../limits.js';
import { sortedEntries } from '../values/text.js';
import type { Value } from '../values/value.js';
import { isMapping, isSequence } from '../values/value.js';
import { encodeJson } from './json-encode.js';

const LINE_WIDTH = 80;
const LONGEST_SIMPLE_KEY = 128;
const BREAK = /[\r\n\u0085\u2028\u2029]/;
const UNPRINTABLE = /[^\n -~\u00a0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/u;
const ESCAPES = new Map(
  Array.from('\0\x07\b\t\n\v\f\r\x1b"\\\u0085\u2028\u2029', (c, at) => [c, '0abtnvfre"\\NLP'.charAt(at)]),
);

function escaped(character: string): string {
  if (!ESCAPES.has(character) && !UNPRINTABLE.test(character)) return character;
  const point = character.codePointAt(0) ?? 0;
  const [letter, width] = point < 0x100 ? ['x', 2] : point < 0x10000 ? ['u', 4] : ['U', 8];
  return `\\${ESCAPES.get(character) ?? letter + point.toString(16).toUpperCase().padStart(width, '0')}`;
}

/** Writes the same characters as Terraform, whose layout no library for JavaScript has. */
class YamlWriter {
  text = '';
  #column = 0;

  #write(text: string): void {
    checkStringLength((this.text += text).length);
    this.#column += text.length;
  }

  /** Goes to that column, on a new line unless this one has not reached it. */
  #moveTo(column: number, isFresh: boolean): void {
    if (!isFresh && this.#column > 0) this.#newLine();
    this.#write(' '.repeat(column - this.#column));
  }

  #newLine(): void {
    this.#write('\n');
    this.#column = 0;
  }

  document(value: Value): void {
    this.#node(value, 0, 'top');
    if (this.#column > 0) this.#newLine();
    if (value.kind === 'null' || value.kind === 'bool' || value.kind === 'number') this.#write('...\n');
  }

  /** `indent` is the column of what is nested in the collection around the value. */
  #node(value: Value, indent: number, after: 'top' | 'key' | 'indicator'): void {
    if (isSequence(value) && value.items.length > 0) {
      const column = after === 'key' ? indent - 2 : indent;
      for (const [at, item] of value.items.entries()) {
        this.#moveTo(column, at === 0 && after !== 'key');
        this.#write('-');
        this.#node(item, column + 2, 'indicator');
      }
    } else if (isMapping(value) && value.entries.size > 0) {
      for (const [at, [name, entry]] of sortedEntries(value.entries).entries()) {
        this.#moveTo(indent, at === 0 && after !== 'key');
        this.#entry(name, entry, indent);
      }
    } else {
      if (after !== 'top') this.#write(' ');
      if (value.kind === 'string') this.#string(value.value, indent || 2);
      else this.#write(encodeJson(value));
    }
  }

  #entry(name: string, value: Value, indent: number): void {
    const isSimple = !BREAK.test(name) && Buffer.byteLength(name) <= LONGEST_SIMPLE_KEY;
    if (isSimple) this.#write(`"${Array.from(name, escaped).join('')}"`);
    else {
      this.#write('? ');
      this.#string(name, indent + 2);
      this.#moveTo(indent, false);
    }
    this.#write(':');
    this.#node(value, indent + 2, isSimple ? 'key' : 'indicator');
  }

  #string(text: string, indent: number): void {
    if (text.includes('\n') && !UNPRINTABLE.test(text) && !/ (\n|$)/.test(text)) this.#block(text, indent);
    else this.#quoted(text, indent);
  }

  #block(text: string, indent: number): void {
    const chomping = !text.endsWith('\n') ? '-' : text === '\n' || text.endsWith('\n\n') ? '+' : '';
    this.#write(`|${/^[ \n]/.test(text) ? '2' : ''}${chomping}`);
    for (const line of text.split('\n')) {
      this.#newLine();
      if (line) this.#write(' '.repeat(indent) + line);
    }
  }

  #quoted(text: string, indent: number): void {
    this.#write('"');
    const characters = Array.from(text);
    for (const [at, character] of characters.entries()) {
      const mayFold = character === ' ' && at > 0 && at < characters.length - 1 && characters[at - 1] !== ' ';
      if (mayFold && this.#column > LINE_WIDTH) {
        this.#moveTo(indent, false);
        if (characters[at + 1] === ' ') this.#write('\\');
      } else this.#write(escaped(character));
    }
    this.#write('"');
  }
}

/** The value must be wholly known. */
export function encodeYaml(value: Value): string {
  const writer = new YamlWriter();
  writer.document(value);
  return writer.text;
}
