// Reads a policy's expressions, and finds the names in them that stand for nothing.
import type { Expression } from '../hcl/ast.js';
import { parseExpression, parseTemplate } from '../hcl/parse.js';
import { Source } from '../hcl/source.js';
import { HclSyntaxError } from '../hcl/syntax-error.js';
import { subexpressions } from '../hcl/walk.js';
import { once } from '../lazy.js';
import { didYouMean } from '../nearest.js';
import { code, listed, oneLine } from '../prose.js';
import { SPLAT_ITEM } from '../terraform/expressions/access.js';
import { fileFunctions } from '../terraform/functions/files.js';
import { impureFunctions } from '../terraform/functions/impure.js';
import { builtins } from '../terraform/functions/index.js';
import type { PolicyDefinition } from './definition.js';
import { CLUSTER_FIELDS, POOL_FIELDS } from './fields.js';

export type Part = 'when' | 'require' | 'message';

/** Throws `HclSyntaxError`. The source counts as remote, since no finding can land in it. */
export const parsePart = (part: Part, text: string): Expression =>
  (part === 'message' ? parseTemplate : parseExpression)(new Source(part, text.trim(), true));

/** What is known of a value before it is evaluated: an object's fields, or a list's items. */
type Shape = { readonly fields: ReadonlyMap<string, Shape> } | { readonly item: Shape } | undefined;
type Names = ReadonlyMap<string, Shape>;

const objectOf = (names: readonly string[], inner: Readonly<Record<string, Shape>> = {}): Shape => ({
  fields: new Map([...names.map((name) => [name, undefined] as const), ...Object.entries(inner)]),
});

function namesFor(subject: PolicyDefinition['for']): Names {
  const taints = { item: objectOf(['key', 'value', 'effect']) };
  const pool = objectOf([...Object.keys(POOL_FIELDS), 'environment', 'change'], { taints });
  const cluster = objectOf([...Object.keys(CLUSTER_FIELDS), 'change'], { pools: { item: pool } });
  const own = subject === 'pool' ? { pool, before: pool } : { before: cluster };
  return new Map(Object.entries({ ...own, cluster, environment: objectOf(['name', 'root']) }));
}

const isPure = (name: string) => !(name in fileFunctions || name in impureFunctions || name === 'templatefile');
const pureFunctions = once(() => ['try', 'can', ...[...builtins().keys()].filter(isPure)]);

const choiceOf = (name: string, known: readonly string[]) =>
  didYouMean(name, known) ?? `There are ${listed(known.map(code))}.`;

function* mistakesInCall({ name, args, expandsLast }: Expression<'call'>): Generator<string> {
  const builtin = builtins().get(name);
  if (builtin && !isPure(name)) {
    yield `calls ${code(name)}, but a policy reads no file or clock.`;
  } else if (!pureFunctions().includes(name)) {
    yield `calls ${code(name)}, which is no function. ${didYouMean(name, pureFunctions()) ?? ''}`.trimEnd();
  } else if (builtin && !expandsLast) {
    const [least, most] = typeof builtin.takes === 'number' ? [builtin.takes, builtin.takes] : builtin.takes;
    if (args.length < least || args.length > most)
      yield `gives ${code(name)} too ${args.length < least ? 'few' : 'many'} arguments.`;
  }
}

function* fieldOf(shape: Shape, name: string): Generator<string, Shape> {
  if (!shape || !('fields' in shape)) return undefined;
  if (!shape.fields.has(name))
    yield `reads ${code(name)}, which is no field. ${choiceOf(name, [...shape.fields.keys()])}`;
  return shape.fields.get(name);
}

const itemOf = (shape: Shape): Shape => (shape && 'item' in shape ? shape.item : undefined);

/** Yields what is wrong, each completing "`require` …", and returns the expression's shape. */
function* walk(expression: Expression, names: Names): Generator<string, Shape> {
  switch (expression.kind) {
    case 'splatItem':
      return names.get(SPLAT_ITEM);
    case 'variable': {
      const { name } = expression;
      if (!names.has(name))
        yield `names ${code(name)}, which this policy does not have. ${choiceOf(name, [...names.keys()])}`;
      return names.get(name);
    }
    case 'attribute':
      return yield* fieldOf(yield* walk(expression.object, names), expression.name);
    case 'index': {
      const { collection, key } = expression;
      const shape = yield* walk(collection, names);
      yield* walk(key, names);
      return key.kind === 'string' ? yield* fieldOf(shape, key.value) : itemOf(shape);
    }
    case 'splat': {
      const item = itemOf(yield* walk(expression.collection, names));
      return { item: yield* walk(expression.each, new Map(names).set(SPLAT_ITEM, item)) };
    }
    case 'for':
    case 'templateFor': {
      const inner = new Map(names).set(expression.valueName, itemOf(yield* walk(expression.collection, names)));
      if (expression.keyName !== undefined) inner.set(expression.keyName, undefined);
      for (const part of subexpressions(expression).slice(1)) yield* walk(part, inner);
      return undefined;
    }
    default:
      if (expression.kind === 'call') yield* mistakesInCall(expression);
      for (const part of subexpressions(expression)) yield* walk(part, names);
      return undefined;
  }
}

/** What is wrong with one part of a policy, in whole sentences. */
export function problemsOfPart(part: Part, text: string, subject: PolicyDefinition['for']): string[] {
  try {
    return [...new Set(walk(parsePart(part, text), namesFor(subject)))].map((mistake) => `${code(part)} ${mistake}`);
  } catch (error) {
    if (!(error instanceof HclSyntaxError)) throw error;
    return [
      `${code(part)} is not a valid Terraform ${part === 'message' ? 'template' : 'expression'}. ${oneLine(error.message)}`,
    ];
  }
}
