import type { Attribute, Block } from '../../hcl/ast.js';
import { evaluate } from '../expressions/evaluate.js';
import type { Scope } from '../expressions/scope.js';
import { attributeOf } from '../files/syntax.js';
import { LIMITS, LimitError } from '../limits.js';
import { convert } from '../values/convert.js';
import { writtenKey, takenFrom } from '../values/derive.js';
import type { Origin } from '../values/origin.js';
import {
  isMapping,
  isSequence,
  numberValue,
  objectValue,
  passedOn,
  stringValue,
  unknownValue,
  type MappingValue,
  type UnknownValue,
  type Value,
} from '../values/value.js';

/** One round of a `count`, `for_each` or `dynamic`. */
export interface Repetition {
  readonly key: string | number | undefined;
  readonly scope: Scope;
  /** The element that it was made for. */
  readonly element: Value | undefined;
  /** False for the one round that stands for all those that are unknown. */
  readonly isCertain: boolean;
}

export interface Repetitions {
  readonly shape: 'single' | 'count' | 'for_each';
  readonly rounds: readonly Repetition[];
  /** The `count` or `for_each` argument. */
  readonly origin: Origin | undefined;
  /** Why there may be more rounds than the certain ones. */
  readonly gap: UnknownValue | undefined;
}

export const evaluateArgument = (attribute: Attribute, scope: Scope): Value =>
  passedOn(evaluate(attribute.value, scope), { role: 'argument', span: attribute, name: attribute.name });

const withName = (scope: Scope, name: string, value: Value): Scope => ({
  lookUp: (wanted, at) => (wanted === name ? value : scope.lookUp(wanted, at)),
  files: scope.files,
  budget: scope.budget,
  call: scope.call,
});

/** The instances of a resource, data source or module call. */
export function repeatBlock({ body }: Block, scope: Scope): Repetitions {
  const count = attributeOf(body, 'count');
  if (count) return repeatByCount(evaluateArgument(count, scope), scope);
  const forEach = attributeOf(body, 'for_each');
  if (forEach) return repeatOver(instanceCollection(evaluateArgument(forEach, scope)), 'each', scope);
  const only = { key: undefined, scope, element: undefined, isCertain: true };
  return { shape: 'single', rounds: [only], origin: undefined, gap: undefined };
}

function repeatByCount(written: Value, scope: Scope): Repetitions {
  const { origin } = written;
  const count = convert(written, { kind: 'number' });
  const round = (key: number | undefined, index: Value): Repetition => ({
    key,
    scope: withName(scope, 'count', objectValue(new Map([['index', index]]))),
    element: undefined,
    isCertain: key !== undefined,
  });
  if (count?.kind !== 'number' || !Number.isInteger(count.value) || count.value < 0) {
    const gap = unknownValue(count?.kind === 'unknown' ? count.reason : '`count` is not a whole number', origin);
    return { shape: 'count', rounds: [round(undefined, { ...gap, type: { kind: 'number' } })], origin, gap };
  }
  refuseTooMany(count.value, scope);
  const index = (key: number) =>
    numberValue(key, origin && { role: 'expression', span: origin.span, inputs: [origin] });
  const rounds = Array.from({ length: count.value }, (_, key) => round(key, index(key)));
  return { shape: 'count', rounds, origin, gap: undefined };
}

/** The instances of an unknown `count` or `for_each`, once their keys are known. Their elements stay unknown. */
export function repeatByKeys(written: Repetitions, keys: readonly (string | number)[], scope: Scope): Repetitions {
  const { shape, rounds, origin, gap = unknownValue('it is not known') } = written;
  if (shape === 'count') return repeatByCount(numberValue(keys.length, origin), scope);
  const elementOf = (key: string | number) => rounds.find((round) => round.key === key)?.element ?? gap;
  return repeatOver(objectValue(new Map(keys.map((key) => [String(key), elementOf(key)])), origin), 'each', scope);
}

/** Terraform takes less for a resource's `for_each` than for a `dynamic` block's. */
function instanceCollection(value: Value): Value {
  const refused = (why: string) => unknownValue(`Terraform refuses a \`for_each\` that ${why}`, value.origin);
  if (value.sensitive || (value.kind === 'set' && value.items.some((item) => item.sensitive)))
    return refused('is sensitive');
  if (value.kind === 'tuple' || value.kind === 'list') return refused('is a list');
  if (value.kind === 'set' && value.items.some(({ kind }) => kind !== 'string' && kind !== 'unknown')) {
    return refused('is a set of anything but strings');
  }
  return value.kind === 'unknown' ? { ...value, type: { kind: 'set', element: { kind: 'string' } } } : value;
}

/** The rounds of a `for_each`, which `name.key` and `name.value` stand for. */
export function repeatOver(collection: Value, name: string, scope: Scope): Repetitions {
  const { origin } = collection;
  const taken = (value: Value) => takenFrom(collection, value);
  const round = (key: Value, value: Value, isCertain = true): Repetition => {
    const element = taken(value);
    return {
      key: key.kind === 'string' || key.kind === 'number' ? key.value : undefined,
      scope: withName(
        scope,
        name,
        objectValue(
          new Map([
            ['key', taken(key)],
            ['value', element],
          ]),
        ),
      ),
      element,
      isCertain,
    };
  };

  const { pairs, gap } = pairsOf(collection);
  refuseTooMany(pairs.length, scope);
  const rounds = pairs.map(([key, value]) => round(key, value));
  if (gap) rounds.push(round(gap, gap, false));
  return { shape: 'for_each', rounds, origin, gap };
}

function pairsOf(collection: Value): { pairs: [Value, Value][]; gap: UnknownValue | undefined } {
  const gapFor = (reason: string) => unknownValue(reason, collection.origin);
  const keyed = (mapping: MappingValue | UnknownValue) =>
    [...(mapping.entries ?? [])]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([key, value]): [Value, Value] => [
        mapping.origin ? writtenKey(mapping, key, mapping.origin.span) : stringValue(key),
        value,
      ]);
  const members = (items: readonly Value[]) =>
    items.filter(({ kind }) => kind !== 'unknown').map((item): [Value, Value] => [item, item]);

  if (isMapping(collection)) return { pairs: keyed(collection), gap: undefined };
  if (collection.kind === 'set') {
    const unknown = collection.items.find((item) => item.kind === 'unknown');
    return { pairs: members(collection.items), gap: unknown && gapFor(unknown.reason) };
  }
  if (isSequence(collection))
    return { pairs: collection.items.map((item, index) => [numberValue(index), item]), gap: undefined };
  if (collection.kind !== 'unknown') return { pairs: [], gap: gapFor('`for_each` is not a collection') };

  const gap = gapFor(collection.reason);
  const items = collection.items ?? [];
  if (collection.entries) return { pairs: keyed(collection), gap };
  if (collection.type?.kind === 'set')
    return { pairs: members(items).filter(([item]) => item.kind === 'string' && !item.sensitive), gap };
  return { pairs: items.map((item) => [gap, item]), gap };
}

function refuseTooMany(count: number, scope: Scope): void {
  if (count > LIMITS.instances) throw new LimitError(`a block has more than ${LIMITS.instances} instances`);
  scope.budget.spend(count);
}
