import type { Body, Expression } from './ast.js';

type Visit = (expression: Expression) => void;

const NONE: readonly Expression[] = [];

/** The expressions directly inside one, in the order that they are written. */
export function subexpressions(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case 'null':
    case 'bool':
    case 'number':
    case 'string':
    case 'variable':
    case 'splatItem':
      return NONE;
    case 'template':
      return expression.parts;
    case 'interpolation':
      return [expression.inner];
    case 'templateFor':
      return [expression.collection, expression.body];
    case 'tuple':
      return expression.items;
    case 'object': {
      const inner: Expression[] = [];
      for (const { key, value } of expression.items) inner.push(key, value);
      return inner;
    }
    case 'attribute':
      return [expression.object];
    case 'index':
      return [expression.collection, expression.key];
    case 'splat':
      return [expression.collection, expression.each];
    case 'call':
      return expression.args;
    case 'unary':
      return [expression.operand];
    case 'binary':
      return [expression.left, expression.right];
    case 'conditional':
      return [expression.condition, expression.whenTrue, expression.whenFalse];
    case 'for':
      return [expression.collection, expression.key, expression.value, expression.condition].filter(
        (part) => part !== undefined,
      );
  }
}

/** Visits an expression, and then all that is inside it. */
export function walkExpression(expression: Expression, visit: Visit): void {
  visit(expression);
  // The commonest kinds go first, without a list of what is in them.
  if (expression.kind === 'attribute') walkExpression(expression.object, visit);
  else if (expression.kind !== 'variable' && expression.kind !== 'string')
    for (const inner of subexpressions(expression)) walkExpression(inner, visit);
}

/** Visits every expression in a body: those of its attributes, then those of its blocks. */
export function walkBody(body: Body, visit: Visit): void {
  for (const { value } of body.attributes) walkExpression(value, visit);
  for (const block of body.blocks) walkBody(block.body, visit);
}
