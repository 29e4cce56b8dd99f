import type { Expression } from '../ast.js';
import { BACKSLASH } from '../characters.js';
import { readWholeExpression } from '../native/read.js';
import { Scanner } from '../native/scanner.js';
import { readBareTemplate } from '../native/template.js';
import type { Span } from '../source.js';
import { HclSyntaxError } from '../syntax-error.js';
import { walkExpression } from '../walk.js';
import type { JsonValue } from './value.js';

type JsonString = Expression<'string'>;

/** Reads every string in a value, keys too, as a template. */
export function withTemplates(value: JsonValue): Expression {
  return mapStrings(value, asTemplate, asTemplate);
}

/** Reads every string in a value as an expression, as in `"depends_on": ["module.network"]`. */
export function withExpressions(value: JsonValue): Expression {
  return mapStrings(value, asExpression, (key) => key);
}

function mapStrings(value: JsonValue, read: (text: JsonString) => Expression, readKey: typeof read): Expression {
  switch (value.kind) {
    case 'string':
      return read(value);
    case 'tuple':
      return { ...value, items: value.items.map((item) => mapStrings(item, read, readKey)) };
    case 'object':
      return {
        ...value,
        items: value.items.map((item) => ({
          ...item,
          key: readKey(item.key),
          value: mapStrings(item.value, read, readKey),
        })),
      };
    default:
      return value;
  }
}

function asTemplate(text: JsonString): Expression {
  if (!/[$%]\{/.test(text.value)) return text;
  return { ...readInside(text, readBareTemplate), start: text.start, end: text.end };
}

function asExpression(text: JsonString): Expression {
  // Generators write "${module.network}" here too.
  const expression = text.value.startsWith('${') ? asTemplate(text) : readInside(text, readWholeExpression);
  return expression.kind === 'interpolation' ? expression.inner : expression;
}

/** Reads the decoded string, then moves the spans of the new nodes to where that text is written in the file. */
function readInside(text: JsonString, read: (scanner: Scanner) => Expression): Expression {
  const offsetOf = offsetsInFile(text);
  const move = (span: Span) => Object.assign(span, { start: offsetOf(span.start), end: offsetOf(span.end) });
  try {
    const expression = read(new Scanner(text.source, text.value));
    walkExpression(expression, (node) => {
      move(node);
      if (node.kind === 'object') node.items.forEach(move);
    });
    return expression;
  } catch (error) {
    if (error instanceof HclSyntaxError) move(error.span);
    throw error;
  }
}

function offsetsInFile({ source, start, end, value }: JsonString): (offset: number) => number {
  if (value.length === end - start - 2) return (offset) => start + 1 + offset;
  const { text } = source;
  const offsets: number[] = [];
  for (let at = start + 1; at < end; at++) {
    offsets.push(at);
    if (text.charCodeAt(at) === BACKSLASH) at += text[at + 1] === 'u' ? 5 : 1;
  }
  return (offset) => offsets[offset] ?? end;
}
