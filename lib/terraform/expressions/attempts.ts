import type { Expression } from '../../hcl/ast.js';
import { computedAt, unknownLike } from '../values/derive.js';
import { originsOf } from '../values/inspect.js';
import { BOOL } from '../values/type.js';
import type { Value } from '../values/value.js';
import { boolValue, withOrigin } from '../values/value.js';
import { attemptApart, type Context } from './context.js';
import { EvaluationError, fail } from './failure.js';

export function evaluateTry(call: Expression<'call'>, context: Context): Value {
  let culprits: readonly Value[] = [];
  const passedOn = (value: Value): Value =>
    withOrigin(value, { role: 'expression', span: call, from: value.origin, inputs: originsOf(culprits) });

  for (const argument of call.args.slice(0, -1)) {
    const { result, risk } = attemptApart(context, 'propagate', argument);
    if (result instanceof EvaluationError) {
      culprits = culprits.concat(result.culprits);
      continue;
    }
    if (!risk) return passedOn(result);
    context.risk ??= risk;
    const { origin, sensitive } = result;
    if (result.kind === 'unknown') return passedOn({ ...unknownLike(result), origin, sensitive });
    return { ...unknownLike(risk), origin: computedAt(call, [result, risk]), sensitive };
  }
  // An error in the last argument is an error of the whole call.
  return passedOn(context.evaluate(call.args.at(-1) ?? fail('`try` has no arguments'), context));
}

export function evaluateCan(call: Expression<'call'>, context: Context): Value {
  const [argument, surplus] = call.args;
  if (!argument || surplus) return fail('`can` takes one argument');
  const { result, risk } = attemptApart(context, 'propagate', argument);
  if (result instanceof EvaluationError) return boolValue(false, computedAt(call, result.culprits));
  // An unknown may stand for an attribute that a resource or module turns out not to have.
  const doubt = risk ?? (result.kind === 'unknown' && !result.member && !result.parts ? result : undefined);
  const origin = computedAt(call, [result]);
  return doubt ? { isNotNull: true, origin, ...unknownLike(doubt, BOOL) } : boolValue(true, origin);
}
