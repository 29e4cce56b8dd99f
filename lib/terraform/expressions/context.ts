import type { Expression } from '../../hcl/ast.js';
import type { Span } from '../../hcl/source.js';
import { convert } from '../values/convert.js';
import type { Text } from '../values/text.js';
import { BOOL, NUMBER, STRING, type Type, UNDECIDED } from '../values/type.js';
import type { BoolValue, UnknownValue, Value } from '../values/value.js';
import { unknownValue } from '../values/value.js';
import { EvaluationError, fail } from './failure.js';
import type { Scope } from './scope.js';

/** A loop variable, with those around it. */
export interface Binding {
  readonly name: string;
  readonly value: Value;
  readonly outer: Binding | undefined;
}

/** The state of one call of `evaluate`. */
export interface Context {
  readonly scope: Scope;
  readonly evaluate: (expression: Expression, context: Context) => Value;
  bindings: Binding | undefined;
  /** What an error in an element of a tuple or object does: spoil it, end the whole (under `try`), or leave a null. */
  onError: 'spoil' | 'propagate' | 'ignore';
  /** An unknown that was used in a way that fails for some of its values, which `try` and `can` must allow for. */
  risk: UnknownValue | undefined;
  readonly isInTemplate: boolean;
}

/** Throwing takes as long as this many steps. */
const ERROR_STEPS = 10;

/** Runs the work, and gives its error instead of throwing it. */
export function attempt<T>(context: Context, onError: Context['onError'], work: () => T): T | EvaluationError {
  const { bindings, onError: before } = context;
  context.onError = onError;
  try {
    return work();
  } catch (error) {
    if (!(error instanceof EvaluationError)) throw error;
    context.scope.budget.spend(ERROR_STEPS);
    return error;
  } finally {
    context.bindings = bindings;
    context.onError = before;
  }
}

/** Evaluates an expression whose error and risk are for the caller to judge. */
export function attemptApart(context: Context, onError: Context['onError'], expression: Expression) {
  const { scope, evaluate, bindings, isInTemplate } = context;
  const apart: Context = { scope, evaluate, bindings, onError, risk: undefined, isInTemplate };
  const result = attempt(apart, onError, () => apart.evaluate(expression, apart));
  return { result, risk: apart.risk };
}

function typeAfterError(expression: Expression): Type | undefined {
  if (expression.kind === 'template') return STRING;
  if (expression.kind === 'conditional') return UNDECIDED;
  if (expression.kind !== 'unary' && expression.kind !== 'binary') return undefined;
  return '+-*/%'.includes(expression.operator) ? NUMBER : BOOL;
}

/** Has the type that Terraform gives an expression that failed. */
export const standInFor = (expression: Expression): Value => ({ kind: 'null', type: typeAfterError(expression) });

const spoiled = (error: EvaluationError, span: Span): UnknownValue =>
  unknownValue(`it cannot be evaluated: ${error.message}`, { role: 'expression', span });

/** Evaluates an element of a collection, so that an error in it spoils no more than it must. */
export function evaluateElement(expression: Expression, context: Context): Value {
  if (context.onError === 'propagate') return context.evaluate(expression, context);
  const value = attempt(context, context.onError, () => context.evaluate(expression, context));
  if (!(value instanceof EvaluationError)) return value;
  return context.onError === 'spoil' ? spoiled(value, expression) : standInFor(expression);
}

export function asText(value: Value, context: Context, what: string): Text {
  const text = convert(value, STRING);
  if (text?.kind === 'string') return text;
  if (text?.kind !== 'unknown') return fail(`${what} is not a string`, [value]);
  if (!text.parts) context.risk ??= text;
  return text;
}

export function conditionOf(value: Value, context: Context, what: string): BoolValue | UnknownValue {
  const bool = convert(value, BOOL);
  if (bool?.kind === 'bool') return bool;
  if (bool?.kind !== 'unknown') return fail(`${what} is neither true nor false`, [value]);
  context.risk ??= bool;
  return bool;
}
