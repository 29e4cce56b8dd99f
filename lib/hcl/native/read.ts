import type { Expression, HclFile } from '../ast.js';
import { END } from '../characters.js';
import { readBody } from './body.js';
import { readExpression } from './expression.js';
import type { Scanner } from './scanner.js';

export function readWholeFile(scanner: Scanner): HclFile {
  const body = readBody(scanner);
  if (scanner.peek() !== END) throw scanner.error('This "}" has no block to close.', scanner.at);
  return { body, comments: scanner.comments };
}

export function readWholeExpression(scanner: Scanner): Expression {
  scanner.skipNewlines();
  const expression = readExpression(scanner);
  if (scanner.peek() !== END) throw scanner.unexpected('the end of the expression');
  return expression;
}
