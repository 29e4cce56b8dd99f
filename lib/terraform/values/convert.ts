import { extended } from '../../extended.js';
import { outOf, provisionally } from './derive.js';
import { isNeverNull } from './inspect.js';
import { formatNumber, parseNumber } from './numbers.js';
import type { Origin } from './origin.js';
import { setValue } from './sets.js';
import type { AttributeType, Type } from './type.js';
import {
  ANY,
  containsAny,
  innerTypes,
  isPrimitive,
  isUndecided,
  objectOf,
  plainType,
  sameType,
  UNDECIDED,
} from './type.js';
import { isConvertible, typeOf, unify } from './unify.js';
import type { MappingValue, UnknownValue, Value } from './value.js';
import { isMapping, isSequence } from './value.js';

type Attributes = ReadonlyMap<string, AttributeType>;

const BOOLS = new Map([
  ['true', true],
  ['1', true],
  ['false', false],
  ['0', false],
]);

/** The value as that type, with the defaults of `optional()` applied. Undefined when Terraform would refuse. */
export function convert(value: Value, type: Type): Value | undefined {
  if (type.kind === 'any') return type === UNDECIDED ? provisionally(value) : value;
  if (value.kind === 'unknown') return convertUnknown(value, type);
  const { origin, sensitive } = value;
  if (value.kind === 'null') {
    if (!isConvertible(typeOf(value), type)) return undefined;
    return { kind: 'null', type: resolved(type, typeOf(value)), origin, sensitive };
  }
  switch (type.kind) {
    case 'string':
      if (value.kind === 'number') return { kind: 'string', value: formatNumber(value), origin, sensitive };
      if (value.kind === 'bool') return { kind: 'string', value: String(value.value), origin, sensitive };
      return value.kind === 'string' ? value : undefined;
    case 'number': {
      if (value.kind === 'number') return value.provisional ? { ...value, provisional: false } : value;
      const number = value.kind === 'string' ? parseNumber(value.value) : undefined;
      return number && { ...number, origin, sensitive };
    }
    case 'bool': {
      if (value.kind === 'bool') return value.provisional ? { ...value, provisional: false } : value;
      const bool = value.kind === 'string' ? BOOLS.get(value.value) : undefined;
      return bool === undefined ? undefined : { kind: 'bool', value: bool, origin, sensitive };
    }
    case 'tuple': {
      if (value.kind !== 'tuple' || value.items.length !== type.elements.length) return undefined;
      const items = convertEach(elementsOf(value, value.items), (at) => type.elements[at] ?? ANY);
      return items && { kind: 'tuple', items, origin, sensitive };
    }
    case 'object': {
      const entries = isMapping(value) ? convertAttributes(value, type.attributes) : undefined;
      return entries && { kind: 'object', entries, origin, sensitive };
    }
    case 'map': {
      if (!isMapping(value)) return undefined;
      const converted = convertElements(value, [...value.entries.values()], type.element);
      if (!converted) return undefined;
      const entries = rekeyed(value.entries, converted.items);
      return { kind: 'map', entries, keyOrigins: value.keyOrigins, element: converted.element, origin, sensitive };
    }
    case 'list':
    case 'set': {
      const converted = isSequence(value) ? convertElements(value, value.items, type.element) : undefined;
      if (!converted) return undefined;
      if (type.kind === 'list') return { kind: 'list', ...converted, origin, sensitive };
      const set = setValue(converted.items, converted.element);
      return { ...set, origin, sensitive: sensitive === true || set.sensitive };
    }
  }
}

const elementsOf = (collection: Value, elements: readonly Value[]): readonly Value[] =>
  collection.provisional ? elements.map(provisionally) : elements;

function rekeyed(entries: ReadonlyMap<string, Value>, values: readonly Value[]): Map<string, Value> {
  return new Map(Array.from(entries, ([name, entry], at) => [name, values[at] ?? entry]));
}

function convertEach(values: readonly Value[], typeAt: (at: number) => Type): Value[] | undefined {
  const converted = values.map((value, at) => convert(value, typeAt(at)));
  return converted.every((value) => value !== undefined) ? converted : undefined;
}

/** The constraint, with each `any` taken from the type that a null, an unknown or an empty collection had. */
function resolved(constraint: Type, had: Type): Type {
  if (constraint === UNDECIDED) return constraint;
  if (constraint.kind === 'any') return had;
  if (had.kind === 'any') return plainType(constraint, had);
  if (constraint.kind === 'tuple' && had.kind === 'tuple')
    return { kind: 'tuple', elements: constraint.elements.map((type, at) => resolved(type, had.elements[at] ?? ANY)) };
  if (constraint.kind === 'object') {
    const hadAt = (name: string) => (had.kind === 'object' ? had.attributes.get(name)?.type : innerTypes(had)[0]);
    return objectOf(
      Array.from(constraint.attributes, ([name, { type }]) => [name, resolved(type, hadAt(name) ?? ANY)]),
    );
  }
  if (!('element' in constraint)) return constraint;
  return { kind: constraint.kind, element: resolved(constraint.element, unify(innerTypes(had)) ?? ANY) };
}

/** Converts the elements of a list, set or map, which must end up with one type. */
function convertElements(collection: Value, elements: readonly Value[], constraint: Type) {
  if (elements.length === 0) {
    const had = collection.provisional ? UNDECIDED : (('element' in collection ? collection.element : ANY) ?? ANY);
    return isConvertible(had, constraint) ? { items: [], element: resolved(constraint, had) } : undefined;
  }
  const loose = convertEach(elementsOf(collection, elements), () => constraint);
  if (!loose || !containsAny(constraint)) return loose && { items: loose, element: plainType(constraint) };

  const element = unify(loose.map(typeOf));
  const items = element && convertEach(loose, () => element);
  if (!element || !items) return undefined;
  if (!containsAny(element) || isUndecided(element)) return { items, element };
  // Beside collections a bare null takes their type in a map, but is refused in a list or set.
  if (element === ANY && constraint === ANY && isSequence(collection) && items.some((item) => typeOf(item) !== ANY))
    return undefined;
  const [first = ANY, ...others] = items.map(typeOf).filter((type) => type !== ANY);
  if (!others.every((type) => sameType(type, first))) return undefined;
  return { items: items.map((item) => (item.kind === 'null' ? { ...item, type: first } : item)), element: first };
}

function absentFrom(object: Value, name: string): Origin | undefined {
  let written = object.origin;
  while (written?.from) written = written.from;
  return written && { role: 'absent', span: written.span, name };
}

function convertAttribute(object: Value, name: string, given: Value | undefined, { type, fallback }: AttributeType) {
  if (fallback && fallback.kind !== 'null' && (!given || given.kind === 'null')) {
    const from = fallback.origin;
    const inputs = [given?.origin ?? absentFrom(object, name)].filter((input) => input !== undefined);
    return convert({ ...fallback, origin: from && { role: 'default', span: from.span, name, from, inputs } }, type);
  }
  if (!given) return convert({ kind: 'null', origin: absentFrom(object, name) }, type);
  return convert(object.provisional ? provisionally(given) : given, type);
}

function convertAttributes(object: MappingValue, attributes: Attributes): Map<string, Value> | undefined {
  const entries = new Map<string, Value>();
  for (const [name, attribute] of attributes) {
    const given = object.entries.get(name);
    const converted = given || attribute.isOptional ? convertAttribute(object, name, given, attribute) : undefined;
    if (!converted) return undefined;
    entries.set(name, converted);
  }
  return entries;
}

function convertUnknown(value: UnknownValue, constraint: Type): Value | undefined {
  if (value.member) return value;
  const had = typeOf(value);
  if (!isConvertible(had, constraint)) return undefined;
  const type = resolved(constraint, had);
  if (constraint.kind === 'object' && (value.entries ?? value.keys))
    return convertPartialObject(value, constraint.attributes);
  const typed: UnknownValue = extended(value, { type, provisional: false });
  if (!('element' in constraint)) {
    const { reason, origin, sensitive } = value;
    const keepsItsParts = isPrimitive(had) && had.kind === type.kind;
    return keepsItsParts ? typed : { kind: 'unknown', reason, type, isNotNull: isNeverNull(value), origin, sensitive };
  }

  // The elements that are not known have a say in what `any` becomes.
  const element = containsAny(constraint.element) && !sameType(had, type) ? UNDECIDED : ANY;
  const certain = elementsOf(value, value.items ?? [...(value.entries?.values() ?? [])]);
  const loose = convertEach(certain, () => constraint.element);
  const converted = loose && convertEach(loose, () => element);
  if (!converted) return undefined;
  if (constraint.kind === 'map')
    return value.items ? undefined : { ...typed, entries: value.entries && rekeyed(value.entries, converted) };
  return value.entries ? undefined : { ...typed, items: value.items && converted };
}

/** An object type settles which attributes there are, so only their values stay unknown. */
function convertPartialObject(value: UnknownValue, attributes: Attributes): Value | undefined {
  const { reason, origin, sensitive } = value;
  const entries = new Map<string, Value>();
  for (const name of attributes.keys()) {
    if (value.keys && !value.keys.has(name)) continue;
    entries.set(name, outOf(value, value.entries?.get(name) ?? { kind: 'unknown', reason, origin }));
  }
  const converted = convertAttributes({ kind: 'object', entries, origin }, attributes);
  return converted && { kind: 'object', entries: converted, origin, sensitive };
}
