import type { BinaryOperator, Expression } from '../../hcl/ast.js';
import { convert } from '../values/convert.js';
import { workedOut, unknownLike } from '../values/derive.js';
import { equals } from '../values/equality.js';
import { factsOf, nestedOrigins, weightOf, UNDECIDED_TYPE } from '../values/inspect.js';
import * as numbers from '../values/numbers.js';
import type { Type } from '../values/type.js';
import { BOOL, NUMBER } from '../values/type.js';
import type { NumberValue, UnknownValue, Value } from '../values/value.js';
import { boolValue, unknownValue, withOrigin } from '../values/value.js';
import { conditionOf, attempt, type Context } from './context.js';
import { EvaluationError, fail } from './failure.js';

type NumericOperator = Exclude<BinaryOperator, '&&' | '||' | '==' | '!='>;

/** Arithmetic beyond safe integers takes as long as this many steps. */
export const BIG_NUMBER_STEPS = 100;

const { compareNumbers: compare, sameNumber } = numbers;

const NUMERIC: Record<NumericOperator, readonly [Type, (a: NumberValue, b: NumberValue) => Value]> = {
  '+': [NUMBER, numbers.add],
  '-': [NUMBER, numbers.subtract],
  '*': [NUMBER, numbers.multiply],
  '/': [NUMBER, divide],
  '%': [NUMBER, numbers.remainder],
  '<': [BOOL, (a, b) => boolValue(compare(a, b) < 0)],
  '>': [BOOL, (a, b) => boolValue(compare(a, b) > 0)],
  '<=': [BOOL, (a, b) => boolValue(compare(a, b) < 0 || sameNumber(a, b))],
  '>=': [BOOL, (a, b) => boolValue(compare(a, b) > 0 || sameNumber(a, b))],
};

function divide(a: NumberValue, b: NumberValue): Value {
  if (!numbers.isZero(b)) return numbers.divide(a, b);
  return numbers.isZero(a) ? fail('it divides zero by zero') : { ...unknownValue('it is infinite'), type: NUMBER };
}

const resultOf = (cause: UnknownValue, type: Type): UnknownValue => ({ isNotNull: true, ...unknownLike(cause, type) });

const isAbove = (a: Value, b: Value): boolean =>
  a.kind === 'unknown' && b.kind === 'number' && (a.minimum ?? -Infinity) > b.value;

function numberOperand(expression: Expression, context: Context): NumberValue | UnknownValue {
  const number = convert(context.evaluate(expression, context), NUMBER);
  if (number?.kind === 'unknown') context.risk ??= number;
  return number?.kind === 'number' || number?.kind === 'unknown' ? number : fail('an operand is not a number');
}

export function evaluateUnary(unary: Expression<'unary'>, context: Context): Value {
  if (unary.operator === '!') {
    const operand = conditionOf(context.evaluate(unary.operand, context), context, 'an operand');
    return workedOut(operand.kind === 'bool' ? boolValue(!operand.value) : resultOf(operand, BOOL), unary, [operand]);
  }
  const operand = numberOperand(unary.operand, context);
  if (operand.kind === 'unknown') return workedOut(resultOf(operand, NUMBER), unary, [operand]);
  if (unary.operand.kind === 'number') return { ...numbers.negate(operand), origin: { role: 'literal', span: unary } };
  return workedOut(numbers.negate(operand), unary, [operand]);
}

export function evaluateBinary(binary: Expression<'binary'>, context: Context): Value {
  const { operator } = binary;
  if (operator === '&&' || operator === '||') return evaluateLogical(binary, context);
  if (operator === '==' || operator === '!=') return evaluateEquality(binary, context);

  const [left, right] = [numberOperand(binary.left, context), numberOperand(binary.right, context)];
  const [type, apply] = NUMERIC[operator];
  if (type === BOOL && (isAbove(left, right) || isAbove(right, left)))
    return workedOut(boolValue(operator.startsWith('>') === isAbove(left, right)), binary, [left, right]);
  if (left.kind === 'unknown') return workedOut(resultOf(left, type), binary, [left, right]);
  if (right.kind === 'unknown') return workedOut(resultOf(right, type), binary, [left, right]);
  const result = apply(left, right);
  if (left.exact ?? right.exact ?? 'exact' in result) context.scope.budget.spend(BIG_NUMBER_STEPS);
  return workedOut(result, binary, [left, right]);
}

function evaluateEquality(binary: Expression<'binary'>, context: Context): Value {
  const [left, right] = [context.evaluate(binary.left, context), context.evaluate(binary.right, context)];
  const [a, b] = [factsOf(left), factsOf(right)];
  const weight = Math.min(weightOf(left), weightOf(right));
  context.scope.budget.spend(weight > 1 ? weightOf(left) + weightOf(right) : 0);
  const equal = equals(left, right);
  const result =
    equal === undefined
      ? resultOf(a.unknown ?? b.unknown ?? UNDECIDED_TYPE, BOOL)
      : boolValue(equal === (binary.operator === '=='));
  if (weight === 1) return workedOut(withOrigin(result, undefined, a.sensitive || b.sensitive), binary, [left, right]);
  const inputs = nestedOrigins([left, right]);
  return withOrigin(result, { role: 'expression', span: binary, inputs }, a.sensitive || b.sensitive);
}

/** An operand that settles the result does so even if the other cannot be evaluated. */
function evaluateLogical(binary: Expression<'binary'>, context: Context): Value {
  const settling = binary.operator === '||';
  const operandOf = (expression: Expression) => {
    const value = attempt(context, context.onError, () => context.evaluate(expression, context));
    if (value instanceof EvaluationError) return value;
    const bool = convert(value, BOOL) ?? fail('an operand is neither true nor false');
    if (value.kind === 'unknown' && value.type?.kind !== 'bool') context.risk ??= value;
    return bool;
  };
  const operands = [operandOf(binary.left), operandOf(binary.right)];
  const values = operands.filter((operand): operand is Value => !(operand instanceof EvaluationError));

  const decider = values.find(
    (value) => value.kind !== 'unknown' && (value.kind === 'bool' && value.value) === settling,
  );
  if (decider) return workedOut(boolValue(settling), binary, [decider]);
  const unknown = values.find((value) => value.kind === 'unknown');
  if (unknown) {
    context.risk ??= unknown;
    return workedOut(resultOf(unknown, BOOL), binary, values);
  }
  for (const operand of operands) if (operand instanceof EvaluationError) throw operand;
  if (values.some((value) => value.kind === 'null')) return fail('an operand is null');
  return workedOut(boolValue(!settling), binary, values);
}
