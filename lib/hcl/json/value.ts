import type { Expression, ObjectItem } from '../ast.js';
import {
  BACKSLASH,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  END,
  NEWLINE,
  OPEN_BRACE,
  OPEN_BRACKET,
  QUOTE,
  RETURN,
  SPACE,
  TAB,
} from '../characters.js';
import type { Source } from '../source.js';
import { HclSyntaxError, MAX_EXPRESSIONS, MAX_NESTING, NestingError, SizeError } from '../syntax-error.js';

export interface JsonProperty extends ObjectItem {
  readonly key: Expression<'string'>;
  readonly value: JsonValue;
}

export type JsonValue =
  | Expression<'null' | 'bool' | 'number' | 'string'>
  | (Omit<Expression<'tuple'>, 'items'> & { readonly items: readonly JsonValue[] })
  | (Omit<Expression<'object'>, 'items'> & { readonly items: readonly JsonProperty[] });

const SCALAR = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;

/** Reads strict JSON, keeping spans, the order of keys, repeated keys and the digits of numbers. */
export function readJson(source: Source): JsonValue {
  return new JsonReader(source).document();
}

class JsonReader {
  private at = 0;
  private nodes = 0;

  constructor(private readonly source: Source) {}

  document(): JsonValue {
    const value = this.value(1);
    if (this.peek() !== END) throw this.expected('the end of the JSON');
    return value;
  }

  private value(depth: number): JsonValue {
    const code = this.peek();
    if (++this.nodes > MAX_EXPRESSIONS) throw new SizeError({ source: this.source, start: this.at, end: this.at });
    if (depth > MAX_NESTING) throw new NestingError({ source: this.source, start: this.at, end: this.at });
    if (code === QUOTE) return this.string();
    if (code === OPEN_BRACE) return this.object(depth);
    if (code === OPEN_BRACKET) return this.array(depth);
    return this.scalar();
  }

  private object(depth: number): JsonValue {
    const { source } = this;
    const start = this.at++;
    const items: JsonProperty[] = [];
    if (this.peek() !== CLOSE_BRACE) {
      do {
        if (this.peek() !== QUOTE) throw this.expected('a property name in double quotes');
        const key = this.string();
        if (!this.accept(COLON)) throw this.expected('":" after the property name');
        const value = this.value(depth + 1);
        items.push({ source, start: key.start, end: value.end, key, value });
      } while (this.accept(COMMA));
    }
    if (!this.accept(CLOSE_BRACE)) throw this.expected('"," or "}"');
    return { kind: 'object', source, start, end: this.at, items };
  }

  private array(depth: number): JsonValue {
    const start = this.at++;
    const items: JsonValue[] = [];
    if (this.peek() !== CLOSE_BRACKET) {
      do items.push(this.value(depth + 1));
      while (this.accept(COMMA));
    }
    if (!this.accept(CLOSE_BRACKET)) throw this.expected('"," or "]"');
    return { kind: 'tuple', source: this.source, start, end: this.at, items };
  }

  private string(): Expression<'string'> {
    const { source } = this;
    const { text } = source;
    const start = this.at++;
    let hasEscapes = false;
    for (let code = this.code(); code !== QUOTE; code = this.code()) {
      if (code < SPACE) throw this.expected('a closing quote: a JSON string holds no line end or control character');
      if (code === BACKSLASH) {
        ESCAPE.lastIndex = this.at;
        if (!ESCAPE.test(text)) throw this.expected('a valid escape: a backslash is written twice');
        this.at = ESCAPE.lastIndex;
        hasEscapes = true;
      } else {
        this.at++;
      }
    }
    const end = ++this.at;
    const value = hasEscapes ? String(JSON.parse(text.slice(start, end))) : text.slice(start + 1, end - 1);
    return { kind: 'string', source, start, end, value };
  }

  private scalar(): JsonValue {
    const { source, at: start } = this;
    SCALAR.lastIndex = start;
    if (!SCALAR.test(source.text)) throw this.expected('a JSON value');
    const end = (this.at = SCALAR.lastIndex);
    const text = source.text.slice(start, end);
    if (text === 'null') return { kind: 'null', source, start, end };
    if (text === 'true' || text === 'false') return { kind: 'bool', source, start, end, value: text === 'true' };
    return { kind: 'number', source, start, end, text };
  }

  private code(): number {
    return this.at < this.source.text.length ? this.source.text.charCodeAt(this.at) : END;
  }

  private peek(): number {
    let code = this.code();
    for (; code === SPACE || code === NEWLINE || code === TAB || code === RETURN; code = this.code()) this.at++;
    return code;
  }

  private accept(code: number): boolean {
    if (this.peek() !== code) return false;
    this.at++;
    return true;
  }

  private expected(what: string): HclSyntaxError {
    const { source, at: start } = this;
    return new HclSyntaxError(`Expected ${what}.`, { source, start, end: Math.min(start + 1, source.text.length) });
  }
}
