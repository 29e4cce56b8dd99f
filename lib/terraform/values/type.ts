import type { Value } from './value.js';

export interface AttributeType {
  readonly type: Type;
  readonly isOptional: boolean;
  /** The second argument of `optional()`. */
  readonly fallback?: Value | undefined;
}

/** A type, or a type constraint. */
export type Type =
  | { readonly kind: 'any' | 'string' | 'number' | 'bool' }
  | { readonly kind: 'list' | 'set' | 'map'; readonly element: Type }
  | { readonly kind: 'tuple'; readonly elements: readonly Type[] }
  | { readonly kind: 'object'; readonly attributes: ReadonlyMap<string, AttributeType> };
