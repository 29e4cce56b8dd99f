import { oncePer } from '../../lazy.js';
import type { Value } from './value.js';

export interface AttributeType {
  readonly type: Type;
  readonly isOptional: boolean;
  /** The second argument of `optional()`. */
  readonly fallback?: Value | undefined;
}

/** A type, or a type constraint. */
export type Type =
  | { readonly kind: 'any' }
  | { readonly kind: 'string' | 'number' | 'bool' }
  | { readonly kind: 'list' | 'set' | 'map'; readonly element: Type }
  | { readonly kind: 'tuple'; readonly elements: readonly Type[] }
  | { readonly kind: 'object'; readonly attributes: ReadonlyMap<string, AttributeType> };

export const ANY: Type = { kind: 'any' };
export const STRING: Type = { kind: 'string' };
export const NUMBER: Type = { kind: 'number' };
export const BOOL: Type = { kind: 'bool' };

/** The type of an unknown that could turn out to be anything. `ANY` is that of a bare `null`, which yields to others. */
export const UNDECIDED: Type = { kind: 'any' };

export const listType = (element: Type): Type => ({ kind: 'list', element });
export const setType = (element: Type): Type => ({ kind: 'set', element });
export const mapType = (element: Type): Type => ({ kind: 'map', element });

export function objectOf(attributes: Iterable<readonly [string, Type]>): Type {
  const required = new Map<string, AttributeType>();
  for (const [name, type] of attributes) required.set(name, { type, isOptional: false });
  return { kind: 'object', attributes: required };
}

export const isPrimitive = ({ kind }: { kind: string }): boolean =>
  kind === 'string' || kind === 'number' || kind === 'bool';

/** The types directly inside a type. */
export function innerTypes(type: Type): readonly Type[] {
  if (type.kind === 'tuple') return type.elements;
  if (type.kind === 'object') return Array.from(type.attributes.values(), (attribute) => attribute.type);
  return 'element' in type ? [type.element] : [];
}

export const containsAny = (type: Type): boolean => type.kind === 'any' || innerTypes(type).some(containsAny);

export const isUndecided = (type: Type): boolean => type === UNDECIDED || innerTypes(type).some(isUndecided);

/** Every omitted attribute of every pool asks again for its type, which in a public module may have hundreds of parts. */
const plainObjectsWith = oncePer((any: Type) =>
  oncePer((attributes: ReadonlyMap<string, { readonly type: Type }>) =>
    objectOf(Array.from(attributes, ([name, { type }]) => [name, plainType(type, any)])),
  ),
);

/** The type without `optional()`, and with the given type for each `any`. */
export function plainType(type: Type, any: Type = ANY): Type {
  if (type.kind === 'any') return type === UNDECIDED ? type : any;
  if (type.kind === 'tuple') return { kind: 'tuple', elements: type.elements.map((each) => plainType(each, any)) };
  if (type.kind === 'object') return plainObjectsWith(any)(type.attributes);
  return 'element' in type ? { kind: type.kind, element: plainType(type.element, any) } : type;
}

export function sameType(a: Type, b: Type): boolean {
  if (a === b) return true;
  if (a.kind !== b.kind || a === UNDECIDED || b === UNDECIDED) return false;
  if (a.kind === 'object' && b.kind === 'object') {
    if (a.attributes.size !== b.attributes.size) return false;
    for (const [name, { type }] of a.attributes) {
      const other = b.attributes.get(name);
      if (!other || !sameType(type, other.type)) return false;
    }
    return true;
  }
  const [left, right] = [innerTypes(a), innerTypes(b)];
  return left.length === right.length && left.every((type, at) => sameType(type, right[at] ?? ANY));
}
