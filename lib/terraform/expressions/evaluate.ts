import type { Expression } from '../../hcl/ast.js';
import { oncePer } from '../../lazy.js';
import { callFunction } from '../functions/index.js';
import { LimitError } from '../limits.js';
import { convert } from '../values/convert.js';
import { chosen, workedOut, picked, unknownLike } from '../values/derive.js';
import { unknownBehind, weightOf, withinLimits } from '../values/inspect.js';
import { parseNumber } from '../values/numbers.js';
import type { Origin } from '../values/origin.js';
import { concatenate, couldBe, normalized } from '../values/text.js';
import type { UnknownValue, Value } from '../values/value.js';
import { boolValue, isSequence, nullValue, stringValue, tupleValue, withOrigin } from '../values/value.js';
import { readAttribute, evaluateSplat, indexInto, SPLAT_ITEM } from './access.js';
import { evaluateCan, evaluateTry } from './attempts.js';
import { evaluateConditional } from './conditional.js';
import { asText, type Context, evaluateElement } from './context.js';
import { fail } from './failure.js';
import { evaluateFor, evaluateTemplateFor } from './loops.js';
import { evaluateBinary, evaluateUnary } from './operators.js';
import type { Scope } from './scope.js';
import { typeConstraint } from './type-constraint.js';

/** The value of an expression. An error in it gives an unknown; only `LimitError` is thrown. */
export function evaluate(expression: Expression, scope: Scope): Value {
  const context: Context = {
    scope,
    evaluate: evaluateNode,
    bindings: undefined,
    onError: 'spoil',
    risk: undefined,
    isInTemplate: false,
  };
  try {
    return evaluateElement(expression, context);
  } catch (error) {
    if (error instanceof RangeError && error.message.includes('call stack'))
      throw new LimitError('its expressions and references are nested too deeply');
    throw error;
  }
}

const literal = (span: Expression): Origin => ({ role: 'literal', span });

const numberLiteral = oncePer((number: Expression<'number'>): Value =>
  withOrigin(parseNumber(number.text) ?? fail('a number is malformed'), literal(number)),
);

function evaluateNode(expression: Expression, context: Context): Value {
  context.scope.budget.spend();
  switch (expression.kind) {
    case 'null':
      return nullValue(literal(expression));
    case 'bool':
      return boolValue(expression.value, literal(expression));
    case 'number':
      return numberLiteral(expression);
    case 'string':
      context.scope.budget.spend(expression.value.length >> 8);
      return stringValue(normalized(expression.value), literal(expression));
    case 'template':
      return evaluateTemplate(expression, context);
    case 'interpolation':
      return evaluateNode(expression.inner, context);
    case 'templateFor':
      return evaluateTemplateFor(expression, context);
    case 'tuple': {
      const items = expression.items.map((item) => evaluateElement(item, context));
      return withinLimits(tupleValue(items, literal(expression)));
    }
    case 'object':
      return withinLimits(evaluateObject(expression, context));
    case 'variable':
      return boundValue(expression.name, context) ?? context.scope.lookUp(expression.name, expression);
    case 'splatItem':
      return boundValue(SPLAT_ITEM, context) ?? fail('a splat has no element');
    case 'attribute':
      return readAttribute(evaluateNode(expression.object, context), expression.name, expression, context);
    case 'index': {
      const collection = evaluateNode(expression.collection, context);
      return indexInto(collection, evaluateNode(expression.key, context), expression, context);
    }
    case 'splat':
      return evaluateSplat(expression, context);
    case 'call':
      return evaluateCall(expression, context);
    case 'unary':
      return evaluateUnary(expression, context);
    case 'binary':
      return evaluateBinary(expression, context);
    case 'conditional':
      return evaluateConditional(expression, context);
    case 'for':
      return evaluateFor(expression, context);
  }
}

function boundValue(name: string, context: Context): Value | undefined {
  let binding = context.bindings;
  while (binding && binding.name !== name) binding = binding.outer;
  return binding?.value;
}

function evaluateTemplate(template: Expression<'template'>, context: Context): Value {
  const texts = template.parts.map((part) => asText(evaluateElement(part, context), context, 'an interpolated value'));
  const text = concatenate(texts);
  context.scope.budget.spend(weightOf(text) + (text.pieces?.length ?? 0));
  return workedOut(text, template, texts);
}

function evaluateObject(object: Expression<'object'>, context: Context): Value {
  const entries = new Map<string, Value>();
  const keyOrigins = new Map<string, Origin | undefined>();
  let doubt: UnknownValue | undefined;
  let sensitive = false;
  for (const item of object.items) {
    const key = asText(evaluateNode(item.key, context), context, 'a key');
    const value = evaluateElement(item.value, context);
    sensitive ||= key.sensitive === true;
    if (key.kind === 'string') {
      entries.set(key.value, value);
      keyOrigins.set(key.value, key.origin);
      continue;
    }
    doubt ??= key;
    context.scope.budget.spend(entries.size);
    // Of two equal keys the later one wins.
    for (const [name, entry] of entries)
      if (couldBe(key, name)) entries.set(name, workedOut(unknownLike(key), item, [key, entry, value]));
  }
  if (!doubt) return { kind: 'object', entries, keyOrigins, origin: literal(object), sensitive };
  return workedOut({ ...unknownLike(doubt), entries, keyOrigins, sensitive }, object, [doubt]);
}

function evaluateCall(call: Expression<'call'>, context: Context): Value {
  const name = call.name.replace(/^core::/, '');
  if (name === 'try' && !call.expandsLast) return evaluateTry(call, context);
  if (name === 'can' && !call.expandsLast) return evaluateCan(call, context);
  if (name === 'convert') return evaluateConvert(call, context);

  // In a branch that is not taken, an error anywhere in the arguments leaves the call without a type.
  const { onError } = context;
  if (onError === 'ignore') context.onError = 'propagate';
  let args = call.args.map((argument) => evaluateNode(argument, context));
  context.onError = onError;
  const expanded = call.expandsLast ? args.pop() : undefined;
  if (expanded?.kind === 'unknown') return callWithUnknownArguments(name, args, expanded, call, context);
  if (expanded) {
    if (!isSequence(expanded)) return fail('only a list, set or tuple can be expanded into arguments', [expanded]);
    context.scope.budget.spend(expanded.items.length);
    args = [...args, ...expanded.items.map((item) => picked(item, call, expanded))];
  }
  return context.scope.call?.(name, args, call) ?? callFunction(name, args, call, context);
}

function evaluateConvert(call: Expression<'call'>, context: Context): Value {
  const [argument, constraint, surplus] = call.args;
  const type = constraint && typeConstraint(constraint, context.scope);
  if (!argument || !type || surplus) return fail('`convert` takes a value and a type');
  const value = evaluateNode(argument, context);
  context.risk ??= unknownBehind(value);
  const converted = withinLimits(convert(value, type) ?? fail('`convert` is given a value of another type', [value]));
  context.scope.budget.spend(weightOf(converted));
  return chosen(converted, call, []);
}

function callWithUnknownArguments(name: string, args: Value[], rest: UnknownValue, call: Expression, context: Context) {
  context.risk ??= rest;
  const unknown = workedOut(unknownLike(rest), call, [...args, rest]);
  // Whatever else is merged in, and in whatever order, these keys are there.
  if (name !== 'merge') return unknown;
  const certain = (rest.items ?? []).map((item) => picked(item, call, rest));
  return callFunction(name, [...args, ...certain, unknown], call, context);
}
