import type { Expression } from '../../hcl/ast.js';
import { chosen, computed, unknownLike } from '../values/derive.js';
import { originsOf } from '../values/inspect.js';
import { BOOL } from '../values/type.js';
import type { UnknownValue, Value } from '../values/value.js';
import { boolValue } from '../values/value.js';
import { attempt, type Context } from './context.js';
import { EvaluationError, fail } from './failure.js';

interface Outcome {
  /** Undefined after an error. */
  readonly value: Value | undefined;
  /** Why it could fail after all. */
  readonly risk: UnknownValue | undefined;
  /** After an error: the value that lacked what was asked of it. */
  readonly culprits: readonly Value[];
}

function outcomeOf(expression: Expression, context: Context): Outcome {
  const before = context.risk;
  context.risk = undefined;
  const result = attempt(context, 'propagate', () => context.evaluate(expression, context));
  const { risk } = context as Context;
  context.risk = before;
  if (result instanceof EvaluationError) return { value: undefined, risk: undefined, culprits: result.culprits };
  return { value: result, risk, culprits: [] };
}

export function evaluateTry(call: Expression<'call'>, context: Context): Value {
  const failed: Value[] = [];
  for (const [at, argument] of call.args.entries()) {
    const isLast = at === call.args.length - 1;
    // The error of the last argument is that of the whole call, so it need not be caught here.
    const { value, risk, culprits } = isLast
      ? { value: context.evaluate(argument, context), risk: undefined, culprits: [] }
      : outcomeOf(argument, context);
    failed.push(...culprits);
    if (!value) continue;
    const origin = { role: 'expression', span: call, from: value.origin, inputs: originsOf(failed) } as const;
    if (!risk) return { ...value, origin };
    context.risk ??= risk;
    if (value.kind !== 'unknown') return computed(unknownLike(risk), call, [value, risk]);
    return chosen({ ...unknownLike(value), origin: value.origin, sensitive: value.sensitive }, call, failed);
  }
  return fail('`try` has no arguments');
}

export function evaluateCan(call: Expression<'call'>, context: Context): Value {
  const [argument] = call.args;
  if (!argument || call.args.length > 1) return fail('`can` takes one argument');
  const { value, risk, culprits } = outcomeOf(argument, context);
  // An unknown may stand for an attribute that a resource or module turns out not to have.
  const doubt = risk ?? (value?.kind === 'unknown' && !value.member && !value.parts ? value : undefined);
  const result = doubt ? { ...unknownLike(doubt, BOOL), isNotNull: true } : boolValue(value !== undefined);
  return { ...result, origin: { role: 'expression', span: call, inputs: originsOf(value ? [value] : culprits) } };
}
