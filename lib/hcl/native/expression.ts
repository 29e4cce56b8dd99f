import type { BinaryOperator, Expression } from '../ast.js';
import {
  AMPERSAND,
  BANG,
  CLOSE_PAREN,
  COLON,
  COMMA,
  EQUALS,
  GREATER,
  isDigit,
  LESS,
  MINUS,
  NEWLINE,
  OPEN_BRACE,
  OPEN_BRACKET,
  OPEN_PAREN,
  PERCENT,
  PIPE,
  PLUS,
  QUESTION,
  QUOTE,
  SLASH,
  STAR,
} from '../characters.js';
import { readObject, readTuple } from './collection.js';
import { trimmed } from './lists.js';
import { readNumber } from './number.js';
import type { Scanner } from './scanner.js';
import { readHeredoc, readQuoted } from './template.js';
import { readTraversal } from './traversal.js';

const PRECEDENCE: Readonly<Record<BinaryOperator, number>> = {
  '||': 1,
  '&&': 2,
  '==': 3,
  '!=': 3,
  '<': 4,
  '<=': 4,
  '>': 4,
  '>=': 4,
  '+': 5,
  '-': 5,
  '*': 6,
  '/': 6,
  '%': 6,
};

export function readExpression(scanner: Scanner): Expression {
  const start = scanner.nextStart();
  const mark = scanner.enter();
  let expression = readTerm(scanner);
  // Most end with their first term.
  if (!endsExpression(scanner.peek()))
    expression = readOperators(scanner, readTraversal(scanner, expression, start), start, 0);
  if (scanner.peek() === QUESTION) {
    scanner.advance(1);
    scanner.chain();
    const condition = expression;
    const whenTrue = readExpression(scanner);
    scanner.expect(COLON, '":" and the result for a false condition');
    const whenFalse = readExpression(scanner);
    expression = {
      kind: 'conditional',
      source: scanner.source,
      start,
      end: scanner.end,
      condition,
      whenTrue,
      whenFalse,
    };
  }
  scanner.leave(mark);
  return expression;
}

const endsExpression = (code: number): boolean => code === NEWLINE || code === COMMA || code === CLOSE_PAREN;

/** Reads on from a first operand, over operators that bind tighter than `floor`. */
function readOperators(scanner: Scanner, first: Expression, start: number, floor: number): Expression {
  let left = first;
  for (
    let operator = peekOperator(scanner);
    operator && PRECEDENCE[operator] > floor;
    operator = peekOperator(scanner)
  ) {
    scanner.advance(operator.length);
    const mark = scanner.enter(0);
    const rightStart = scanner.nextStart();
    const right = readOperators(scanner, readOperand(scanner, 0), rightStart, PRECEDENCE[operator]);
    scanner.leave(mark, 0);
    scanner.chain();
    left = { kind: 'binary', source: scanner.source, start, end: scanner.end, operator, left, right };
  }
  return left;
}

function peekOperator(scanner: Scanner): BinaryOperator | undefined {
  const code = scanner.peek();
  const second = scanner.codeAt(scanner.at + 1);
  switch (code) {
    case PIPE:
      return second === PIPE ? '||' : undefined;
    case AMPERSAND:
      return second === AMPERSAND ? '&&' : undefined;
    case EQUALS:
      return second === EQUALS ? '==' : undefined;
    case BANG:
      return second === EQUALS ? '!=' : undefined;
    case LESS:
      return second === EQUALS ? '<=' : '<';
    case GREATER:
      return second === EQUALS ? '>=' : '>';
    case PLUS:
      return '+';
    case MINUS:
      return '-';
    case STAR:
      return '*';
    case SLASH:
      return '/';
    case PERCENT:
      return '%';
    default:
      return undefined;
  }
}

function readOperand(scanner: Scanner, levels: number): Expression {
  const start = scanner.nextStart();
  const mark = scanner.enter(levels);
  const operand = readTraversal(scanner, readTerm(scanner), start);
  scanner.leave(mark, levels);
  return operand;
}

function readTerm(scanner: Scanner): Expression {
  const code = scanner.peek();
  switch (code) {
    case QUOTE:
      return readQuoted(scanner);
    case OPEN_BRACKET:
      return readTuple(scanner);
    case OPEN_BRACE:
      return readObject(scanner);
    case OPEN_PAREN:
      return readParenthesised(scanner);
    case LESS:
      return readHeredoc(scanner);
    case BANG:
      return readUnary(scanner, '!');
    case MINUS:
      return readUnary(scanner, '-');
    default:
      return isDigit(code) ? readNumber(scanner) : readNamed(scanner);
  }
}

function readParenthesised(scanner: Scanner): Expression {
  const outside = scanner.open(true);
  const inner = readExpression(scanner);
  scanner.close(CLOSE_PAREN, outside, '")"');
  return inner;
}

function readUnary(scanner: Scanner, operator: '!' | '-'): Expression {
  const start = scanner.at;
  scanner.advance(1);
  const operand = readOperand(scanner, 1);
  return { kind: 'unary', source: scanner.source, start, end: scanner.end, operator, operand };
}

/** A keyword, a variable or a call. */
function readNamed(scanner: Scanner): Expression {
  const { source, at: start } = scanner;
  let name = scanner.name('an expression');
  const { end } = scanner;
  while (scanner.peek() === COLON && scanner.acceptSymbol('::'))
    name += `::${scanner.name('a function name after "::"')}`;

  if (scanner.peek() === OPEN_PAREN) return readCall(scanner, name, start);
  if (scanner.end !== end) throw scanner.unexpected('"(" after the name of a function');
  if (name === 'true' || name === 'false') return { kind: 'bool', source, start, end, value: name === 'true' };
  if (name === 'null') return { kind: 'null', source, start, end };
  return { kind: 'variable', source, start, end, name };
}

function readCall(scanner: Scanner, name: string, start: number): Expression {
  const outside = scanner.open(true);
  const args: Expression[] = [];
  let expandsLast = false;
  while (scanner.peek() !== CLOSE_PAREN) {
    args.push(readExpression(scanner));
    if (scanner.accept(COMMA)) continue;
    expandsLast = scanner.acceptSymbol('...');
    break;
  }
  scanner.close(CLOSE_PAREN, outside, expandsLast ? '")" after "..."' : '"," or ")"');
  return { kind: 'call', source: scanner.source, start, end: scanner.end, name, args: trimmed(args), expandsLast };
}
