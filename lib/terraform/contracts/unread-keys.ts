// The keys of a value that a module accepts and does nothing with.
import type { Expression } from '../../hcl/ast.js';
import type { Span } from '../../hcl/source.js';
import { walkBody, walkExpression } from '../../hcl/walk.js';
import { oncePer } from '../../lazy.js';
import type { Module } from '../modules/module.js';
import type { ModuleTree } from '../modules/tree.js';
import { writtenKey } from '../values/derive.js';
import { firstStepOf, passage } from '../values/origin.js';
import type { Type } from '../values/type.js';
import { isMapping, isSequence, type MappingValue, type Value } from '../values/value.js';
import { partsIn, typeAt, type ValuePath } from './misfits.js';
import type { Usage } from './usage.js';

export interface UnreadKey {
  /** To the object that holds it. */
  readonly path: ValuePath;
  readonly holder: MappingValue;
  readonly key: string;
  /** The type drops it. Otherwise it is never looked up. */
  readonly isDropped: boolean;
  /** The keys that are read in its place. */
  readonly known: readonly string[];
}

/** What is read of a value by all that reach it. Nothing when that may be anything. */
type Reading = readonly Usage[] | undefined;

export function isBlank(value: Value): boolean {
  if (isMapping(value)) return [...value.entries.values()].every(isBlank);
  if (isSequence(value)) return value.items.length === 0;
  return value.kind === 'null' || (value.kind === 'string' && value.value === '');
}

/** The default of an `optional()` attribute, which nobody chose for this entry. */
const isFilledInByType = ({ origin }: Value): boolean =>
  [...passage(origin)].some(({ role, inputs }) => role === 'default' && inputs !== undefined);

/** Where a value is written or computed, however it was passed on. */
export const writtenAt = ({ origin }: Pick<Value, 'origin'>): Span | undefined => firstStepOf(origin)?.span;

/** A key as a value that leads to its own line. */
export function keyIn(holder: MappingValue, key: string): Value {
  const span = holder.origin?.span;
  return span ? writtenKey(holder, key, span) : holder;
}

/** Looks into the objects that `isWanted` picks, and into all that they hold. */
export function unreadKeysIn(
  input: Value,
  declared: Type,
  usage: () => Usage,
  isWanted: (object: MappingValue) => boolean,
): UnreadKey[] {
  const readingAt = (path: ValuePath) =>
    path.reduce<Reading>(
      (outer, key) => narrowed(outer?.flatMap((one) => [one.keys.get(String(key)) ?? [], one.elements ?? []].flat())),
      narrowed([usage()]),
    );

  const within = (value: Value, type: Type, path: ValuePath, isInside: boolean): UnreadKey[] => {
    if (value.sensitive) return [];
    const isLookedAt = isInside || (isMapping(value) && isWanted(value));
    const known = isLookedAt && isMapping(value) ? keysTaken(type, readingAt(path)) : undefined;
    return partsIn(value).flatMap(([key, part]) => {
      const inner = typeAt(type, key);
      if (!known || !isMapping(value) || known.includes(String(key)))
        return inner ? within(part, inner, [...path, key], isLookedAt) : [];
      return isBlank(part) || isFilledInByType(part)
        ? []
        : { path, holder: value, key: String(key), isDropped: !inner, known };
    });
  };
  return within(input, declared, [], false);
}

const narrowed = (usages: Reading): Reading => (usages?.some(({ isWhole }) => isWhole) ? undefined : usages);

/** Nothing when any key may matter. A required attribute has to be written, read or not. */
function keysTaken(type: Type, reading: Reading): string[] | undefined {
  const names = reading?.every(({ elements }) => !elements) ? reading.flatMap(({ keys }) => [...keys.keys()]) : [];
  if (type.kind !== 'object') return names.length > 0 ? names : undefined;
  const read = new Set(names);
  return [...type.attributes.keys()].filter(
    (name) => read.size === 0 || read.has(name) || !type.attributes.get(name)?.isOptional,
  );
}

function keyReadBy(expression: Expression): string | undefined {
  if (expression.kind === 'attribute')
    return expression.object.kind === 'variable' && /^(var|local|module|data)$/.test(expression.object.name)
      ? undefined
      : expression.name;
  const isLookUp = expression.kind === 'call' && /^(lookup|contains)$/.test(expression.name);
  const key = expression.kind === 'index' ? expression.key : isLookUp ? expression.args[1] : undefined;
  return key?.kind === 'string' ? key.value : undefined;
}

/** By name, each place that reads such a key. For `name = other.name` that is the key on the left. */
const keysReadIn = oncePer((module: Module) => {
  const places = new Map<string, Span[]>();
  const copiedTo = new Map<Expression, Span>();
  const visit = (expression: Expression) => {
    for (const { key, value } of expression.kind === 'object' ? expression.items : []) {
      if (key.kind !== 'string' || value.kind === 'object') continue;
      walkExpression(value, (inner) => keyReadBy(inner) === key.value && copiedTo.set(inner, key));
    }
    const name = keyReadBy(expression);
    if (name === undefined) return;
    const spans = places.get(name) ?? [];
    spans.push(copiedTo.get(expression) ?? expression);
    places.set(name, spans);
  };
  for (const { value } of module.locals.values()) walkExpression(value, visit);
  for (const blocks of [module.resources, module.calls, module.outputs])
    for (const { body } of blocks.values()) walkBody(body, visit);
  return places;
});

/** Whether other code than the called module's may read the key, as when one map of pools serves several ends. */
export function isReadElsewhere({ holder, key }: UnreadKey, tree: ModuleTree, called: Module | undefined): boolean {
  const own = writtenAt(keyIn(holder, key));
  const modules = tree.folders.map((folder) => tree.module(folder)).filter((module) => module !== called);
  return modules.some((module) =>
    keysReadIn(module)
      .get(key)
      ?.some((place) => place !== own),
  );
}
