// The three things that `Fields` reads alike: a block, an object, and a mapping.
import type { Arguments } from '../terraform/modules/arguments.js';
import { firstStepOf, type Origin } from '../terraform/values/origin.js';
import { isMapping, isSequence, nullValue, objectValue, unknownValue } from '../terraform/values/value.js';
import type { UnknownValue, Value } from '../terraform/values/value.js';
import { takenFrom } from '../terraform/values/derive.js';

export interface Children {
  readonly sources: readonly FieldSource[];
  /** Why there may be more. */
  readonly gap: UnknownValue | undefined;
}

export interface FieldSource {
  /** Null when it is absent, unknown when we cannot tell what it is, and otherwise there. */
  readonly self: Value;
  /** Its key in a map, or its position in a list. */
  readonly key?: string | number | undefined;
  readonly isCertain: boolean;
  /** For a block made by `for_each` or `dynamic`: the element that it was made from. */
  readonly element?: Value | undefined;
  /** For a mapping: what the user writes for a dotted argument. */
  readonly spell?: ((path: string) => string | undefined) | undefined;
  /** Nothing when they are not all known. */
  names(): readonly string[] | undefined;
  /** Nothing when it is not written. */
  value(name: string): Value | undefined;
  /** Nothing when the name is no block: then its value is read as a list of objects. */
  blocks(name: string): Children | undefined;
}

const NO_ENTRIES: ReadonlyMap<string, Value> = new Map();

export function blockSource(block: Arguments, key?: number): FieldSource {
  return {
    self: objectValue(NO_ENTRIES, block.origin),
    key,
    isCertain: block.isCertain,
    element: block.element,
    names: () => block.names,
    value: (name) => block.value(name),
    blocks(name) {
      const nested = block.nested(name);
      return nested && { sources: nested.blocks.map(blockSource), gap: nested.gap };
    },
  };
}

export function valueSource(self: Value, key?: string | number): FieldSource {
  const value = (name: string): Value | undefined => {
    if (self.kind === 'null') return undefined;
    const entry = isMapping(self) || self.kind === 'unknown' ? self.entries?.get(name) : undefined;
    if (entry) return takenFrom(self, entry);
    if (self.kind !== 'unknown') return isMapping(self) ? undefined : unknownValue('it is not an object', self.origin);
    if (self.keys?.has(name) === false) return undefined;
    return takenFrom(self, self.member?.(name) ?? unknownValue(self.reason, self.origin));
  };
  const names = () => (isMapping(self) ? [...self.entries.keys()] : self.kind === 'null' ? [] : undefined);
  return { self, key, isCertain: true, names, value, blocks: () => undefined };
}

/** The items of a list, the entries of a map when `isKeyed`, or else an object as the only item. */
export function childrenOf(value: Value, isKeyed: boolean): Children {
  const gap = value.kind === 'unknown' ? unknownValue(value.reason, value.origin) : undefined;
  const entries = isMapping(value) || value.kind === 'unknown' ? value.entries : undefined;
  const items = isSequence(value) || value.kind === 'unknown' ? value.items : undefined;
  if (entries && !isKeyed) return { sources: [valueSource(value)], gap: undefined };
  const pairs: [string | number | undefined, Value][] = entries
    ? [...entries].sort(([a], [b]) => (a < b ? -1 : 1))
    : (items ?? []).map((item, index) => [gap ? undefined : index, item]);
  const sources = pairs
    .filter(([, item]) => item.kind !== 'null')
    .map(([key, item]) => valueSource(takenFrom(value, item), key));
  return { sources, gap };
}

/** The null of an argument that is not written. It points at the block or object that lacks it. */
export function absentIn(self: Value, name: string): Value {
  const { origin } = self;
  const written = firstStepOf(origin);
  const lacking: Origin | undefined = origin && written && { role: 'absent', span: written.span, name, from: origin };
  return nullValue(lacking);
}
