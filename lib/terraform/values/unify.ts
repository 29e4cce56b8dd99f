import type { Type } from './type.js';
import { ANY, innerTypes, isPrimitive, isUndecided, objectOf, plainType, sameType, STRING, UNDECIDED } from './type.js';
import type { MappingValue, SequenceValue, Value } from './value.js';

const structures = new WeakMap<object, Type>();

function structureOf(value: SequenceValue | MappingValue): Type {
  const contents = 'items' in value ? value.items : value.entries;
  let type = structures.get(contents);
  if (!type) {
    type =
      'items' in value
        ? { kind: 'tuple', elements: value.items.map(typeOf) }
        : objectOf(Array.from(value.entries, ([name, entry]) => [name, typeOf(entry)]));
    structures.set(contents, type);
  }
  return type;
}

export function typeOf(value: Value): Type {
  if (value.kind === 'string' || (value.kind === 'unknown' && (value.parts || value.type?.kind === 'string')))
    return STRING;
  if (value.provisional) return UNDECIDED;
  switch (value.kind) {
    case 'bool':
    case 'number':
      return { kind: value.kind };
    case 'null':
      return value.type ?? ANY;
    case 'unknown':
      return value.type ? plainType(value.type, UNDECIDED) : UNDECIDED;
    case 'tuple':
    case 'object':
      return structureOf(value);
    default:
      return { kind: value.kind, element: value.element ?? unify(innerTypes(structureOf(value))) ?? ANY };
  }
}

/** Whether Terraform would try to convert values of one type to the other. */
export function isConvertible(from: Type, to: Type): boolean {
  if (from.kind === 'any' || to.kind === 'any') return true;
  switch (to.kind) {
    case 'string':
      return isPrimitive(from);
    case 'number':
    case 'bool':
      return from.kind === 'string' || from.kind === to.kind;
    case 'tuple':
      return (
        from.kind === 'tuple' &&
        from.elements.length === to.elements.length &&
        from.elements.every((element, at) => isConvertible(element, to.elements[at] ?? ANY))
      );
    case 'object':
      return (
        [...to.attributes].every(([name, { type, isOptional }]) => {
          if (from.kind === 'map') return isOptional || isConvertible(from.element, type);
          const given = from.kind === 'object' ? from.attributes.get(name) : undefined;
          return given ? isConvertible(given.type, type) : isOptional;
        }) &&
        (from.kind === 'object' || from.kind === 'map')
      );
    default: {
      const kinds = to.kind === 'map' ? ['map', 'object'] : ['list', 'set', 'tuple'];
      const inner = innerTypes(from);
      if (!kinds.includes(from.kind)) return false;
      if (to.element === ANY && inner.length > 0) {
        const element = unify(inner);
        return element === ANY && from.kind === 'tuple' ? inner.every((type) => type === ANY) : element !== undefined;
      }
      return inner.every((type) => isConvertible(type, to.element));
    }
  }
}

/** The one type that Terraform converts all of these to, as for the branches of a conditional. */
export function unify(types: readonly Type[]): Type | undefined {
  const [first] = types;
  if (!first) return undefined;
  if (types.every((type) => sameType(type, first))) return first;
  if (types.includes(UNDECIDED)) return types.some(({ kind }) => kind === 'string') ? STRING : UNDECIDED;
  return unifyDecided(types) ?? (types.some(isUndecided) ? UNDECIDED : undefined);
}

function unifyDecided(types: readonly Type[]): Type | undefined {
  const kinds = new Set(types.map(({ kind }) => kind));
  const hasAny = kinds.delete('any');
  const [kind] = kinds;
  if (kinds.size === 1 && kind && !isPrimitive({ kind })) return hasAny ? ANY : unifyAlike(kind, types);
  if (kinds.has('object') && kinds.has('tuple')) return undefined;

  for (const [structure, collection] of [['object', 'map'] as const, ['tuple', 'list'] as const]) {
    if (kinds.size !== 2 || !kinds.has(structure) || !kinds.has(collection)) continue;
    const merged = asCollection(
      collection,
      types.filter((type) => type.kind === structure),
    );
    const unified = merged && unify(types.map((type) => (type.kind === structure ? merged : type)));
    if (unified?.kind === collection) return unified;
  }

  const preferred = types.toSorted((a, b) => preference(a) - preference(b));
  const candidates = preferred.filter((type, at) => at === 0 || !sameType(type, preferred[at - 1] ?? ANY));
  const unified = candidates.find((wanted) => candidates.every((type) => isConvertible(type, wanted)));
  return unified && types.some(isUndecided) ? UNDECIDED : unified;
}

const PREFERENCE = ['string', 'number', 'bool', 'list', 'set', 'tuple', 'map', 'object', 'any'];

/** Lower is more general. */
const preference = (type: Type): number =>
  PREFERENCE.indexOf(type.kind) + ('element' in type ? preference(type.element) / PREFERENCE.length : 0);

function asCollection(kind: 'list' | 'set' | 'map', types: readonly Type[]): Type | undefined {
  const element = unify(types.flatMap(innerTypes));
  if (!element) return undefined;
  return types.every((type) => isConvertible(type, { kind, element })) ? { kind, element } : undefined;
}

function unifyAlike(kind: Type['kind'], types: readonly Type[]): Type | undefined {
  if (kind === 'list' || kind === 'set' || kind === 'map') return asCollection(kind, types);

  const columns = new Map<string | number, Type[]>();
  for (const type of types) {
    const named = type.kind === 'object' ? [...type.attributes.keys()] : [];
    for (const [at, inner] of innerTypes(type).entries()) {
      const column = columns.get(named[at] ?? at);
      if (column) column.push(inner);
      else columns.set(named[at] ?? at, [inner]);
    }
  }
  if ([...columns.values()].some((column) => column.length < types.length))
    return asCollection(kind === 'tuple' ? 'list' : 'map', types);

  const unified: [string, Type][] = [];
  for (const [name, column] of columns) {
    const type = unify(column);
    if (!type) return undefined;
    unified.push([String(name), type]);
  }
  return kind === 'tuple' ? { kind, elements: unified.map(([, type]) => type) } : objectOf(unified);
}
