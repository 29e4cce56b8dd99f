import type { Block, Expression } from '../../hcl/ast.js';
import { code } from '../../prose.js';
import { evaluate } from '../expressions/evaluate.js';
import type { Scope } from '../expressions/scope.js';
import { typeConstraint } from '../expressions/type-constraint.js';
import { attributeOf, headerOf, isDeclaredSensitive, literalOf } from '../files/syntax.js';
import { convert } from '../values/convert.js';
import { weightOf, withinLimits } from '../values/inspect.js';
import type { Type } from '../values/type.js';
import { passedOn, unknownValue, type Value } from '../values/value.js';

/** Where a module's variables get their values: the call's arguments, or a root's var files. */
export interface Inputs {
  value(name: string): Value | undefined;
  /** Set when it is known that no variable is given a value. */
  readonly isEmpty?: boolean;
  /** Why the variable's default is probably not what is applied. Completes "… because …". */
  doubtAboutDefault?(name: string): string | undefined;
}

const types = new WeakMap<Expression, Type | undefined>();

/** A constraint refers to nothing, so all instances and environments of a module share it. */
function typeOf(constraint: Expression, scope: Scope): Type | undefined {
  if (!types.has(constraint)) types.set(constraint, typeConstraint(constraint, scope));
  return types.get(constraint);
}

/** Nothing when the variable has no type, or a malformed one. */
export function declaredType({ body }: Block, scope: Scope): Type | undefined {
  const written = attributeOf(body, 'type');
  return written && typeOf(written.value, scope);
}

/** The value that a variable takes: its input or default, converted to its type. */
export function variableValue(declaration: Block, inputs: Inputs, scope: Scope): Value {
  const { body, labels } = declaration;
  const [name = ''] = labels;
  const unknown = (why: string, from?: Value) => unknownValue(`${code(`var.${name}`)} ${why}`, from?.origin);

  const given = inputs.value(name);
  const isUnset = !given || (given.kind === 'null' && literalOf(body, 'nullable') === 'false');
  const value = isUnset ? (defaultOf(declaration, inputs, scope) ?? unknown('has no value in the repository')) : given;

  const written = attributeOf(body, 'type');
  if (written) scope.budget.spend(weightOf(value));
  const type = written && typeOf(written.value, scope);
  const converted = written
    ? ((type && convert(value, type)) ?? unknown('is given a value that does not fit its type', value))
    : value;
  const marked = withinLimits(isDeclaredSensitive(declaration) ? { ...converted, sensitive: true } : converted);
  return passedOn(marked, { role: 'variable', span: headerOf(declaration), name });
}

function defaultOf({ body, labels: [name = ''] }: Block, inputs: Inputs, scope: Scope): Value | undefined {
  const written = attributeOf(body, 'default');
  if (!written) return undefined;
  const doubt = inputs.doubtAboutDefault?.(name);
  return passedOn(evaluate(written.value, scope), { role: 'default', span: written, name, doubt });
}
