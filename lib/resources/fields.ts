import { checkInstances } from '../terraform/limits.js';
import type { Arguments } from '../terraform/modules/arguments.js';
import { containsSensitive } from '../terraform/values/inspect.js';
import type { Origin } from '../terraform/values/origin.js';
import {
  boolValue,
  objectValue,
  tupleValue,
  unknownValue,
  type UnknownValue,
  type Value,
} from '../terraform/values/value.js';
import { absentIn, blockSource, childrenOf, valueSource, type Children, type FieldSource } from './field-sources.js';
import { asBool, asNumber, asString, asStringMap, asStrings, asValue, type Reader } from './readers.js';
import { Setting, type Located } from './setting.js';

/** The blocks of one type, or the objects of a list or map. */
export interface Many {
  /** With an uncertain one for a `dynamic` block whose `for_each` is unknown. */
  readonly items: readonly Fields[];
  /** Why there may be more. Nothing when all are known. */
  readonly gap: UnknownValue | undefined;
}

/** Dotted through blocks and objects, or step by step where a key may hold a dot. */
type ArgumentPath = string | readonly string[];

/** What a mapping puts under an argument's name. */
export type Mapped = Setting<unknown> | Fields | Many | undefined;

/**
 * The arguments of a block or the keys of an object, read alike. Whatever is read from an absent block is absent,
 * and from an unknown one unknown, so a chain of `block` calls needs no checks on the way.
 */
export class Fields {
  readonly #source: FieldSource;
  /** By name. A hundred rules ask for the same few blocks and arguments. */
  #blocks: Map<string, Fields> | undefined;
  #values: Map<string, Value> | undefined;

  private constructor(source: FieldSource) {
    this.#source = source;
  }

  static ofBlock(block: Arguments): Fields {
    return new Fields(blockSource(block));
  }

  static ofValue(value: Value): Fields {
    return new Fields(valueSource(value));
  }

  /** What `mapped` is built on. Names that the mapping lacks come from `rest`; one mapped to `undefined` is absent. */
  static mapping(
    at: Located,
    mapping: ReadonlyMap<string, unknown>,
    mapped: (name: string) => Mapped,
    rest?: Fields,
    spell?: FieldSource['spell'],
  ): Fields {
    const others = rest && rest.#source;
    return new Fields({
      self: at instanceof Fields && at.raw.kind !== 'unknown' ? at.raw : objectValue(new Map(), at.origin),
      key: at instanceof Fields ? at.key : undefined,
      isCertain: at instanceof Fields ? at.isCertain : true,
      element: at instanceof Fields ? at.#source.element : undefined,
      spell,
      names: () => (others ? others.names() : [])?.concat([...mapping.keys()]),
      value(name) {
        if (!mapping.has(name)) return others?.value(name);
        const entry = mapped(name);
        return entry instanceof Setting ? entry.raw : undefined;
      },
      blocks(name) {
        if (!mapping.has(name)) return others?.blocks(name);
        const entry = mapped(name);
        if (!entry || entry instanceof Setting) return undefined;
        if (!(entry instanceof Fields)) return { sources: entry.items.map((item) => item.#source), gap: entry.gap };
        return { sources: entry.raw.kind === 'null' ? [] : [entry.#source], gap: undefined };
      },
    });
  }

  /** The same fields, with those that they lack taken from `defaults`. A written null counts as lacking unless it wins. */
  inheriting(defaults: Fields, { nullWins }: { nullWins: boolean }): Fields {
    const [own, inherited] = [this.#source, defaults.#source];
    return new Fields({
      ...own,
      names() {
        const [first, second] = [own.names(), inherited.names()];
        return first && second && [...new Set([...first, ...second])];
      },
      value(name) {
        const value = own.value(name);
        if (value && (nullWins || value.kind !== 'null')) return value;
        const fallback = inherited.value(name);
        // What neither has is lacking here, not in the defaults.
        return fallback?.kind === 'null' && fallback.origin?.role === 'absent' ? value : (fallback ?? value);
      },
    });
  }

  /** The same fields, read through something that changes them. */
  through(change: (own: FieldSource) => FieldSource): Fields {
    return new Fields(change(this.#source));
  }

  /** The block's first line, or where the object is written. */
  get origin(): Origin | undefined {
    return this.raw.origin;
  }

  /** Where this one of many is declared: its entry in the collection that a loop made it from, else `origin`. */
  get declaration(): Origin | undefined {
    const { element } = this.#source;
    return element && element.kind !== 'unknown' && element.origin ? element.origin : this.origin;
  }

  /** The object. For a block it is only a stand-in: null when absent, unknown when that cannot be told. */
  get raw(): Value {
    return this.#source.self;
  }

  /** Its key in a map, or its position among its siblings. */
  get key(): string | number | undefined {
    return this.#source.key;
  }

  /** False for the block that stands for those of a `dynamic` with an unknown `for_each`. */
  get isCertain(): boolean {
    return this.#source.isCertain;
  }

  /** Known (and true) when the block or object is there. */
  get presence(): Setting<boolean> {
    const { raw } = this;
    const isThere = raw.kind === 'unknown' ? raw.entries !== undefined : raw.kind !== 'null';
    return Setting.reading(undefined, () => (isThere ? boolValue(true, raw.origin) : raw), asBool);
  }

  /** What is written, null arguments too. Nothing when the keys are not all known. */
  get names(): readonly string[] | undefined {
    return this.#source.names();
  }

  /** Whether an argument is written, be it as `null`. */
  has(path: ArgumentPath): boolean {
    return this.#holderOf(path).names?.includes(lastNameOf(path)) === true;
  }

  /** A dotted argument as the user writes it. Nothing when a mapping gives no way to set it. */
  spell(path: string): string | undefined {
    return this.#source.spell ? this.#source.spell(path) : path;
  }

  string(path: ArgumentPath): Setting<string> {
    return this.#setting(path, asString);
  }

  number(path: ArgumentPath): Setting<number> {
    return this.#setting(path, asNumber);
  }

  bool(path: ArgumentPath): Setting<boolean> {
    return this.#setting(path, asBool);
  }

  /** A list or set. Known only when every item is. */
  strings(path: ArgumentPath): Setting<readonly string[]> {
    return this.#setting(path, asStrings);
  }

  /** Known when its keys are; an unknown value is `undefined`. */
  stringMap(path: ArgumentPath): Setting<ReadonlyMap<string, string | undefined>> {
    return this.#setting(path, asStringMap);
  }

  /** Of any type, and known even when parts of it are not. Blocks come as a list of objects. */
  value(path: ArgumentPath): Setting<Value> {
    return this.#setting(path, asValue);
  }

  /** The one block of a type, or the object (or list of one) under a key. */
  block(path: ArgumentPath): Fields {
    return this.#holderOf(path).#block(lastNameOf(path));
  }

  /** The blocks of a type, or the objects of a list. */
  list(path: ArgumentPath): Many {
    return Fields.#many(this.#holderOf(path).#children(lastNameOf(path), false));
  }

  /** Its objects, when it is itself a list, as a decoded document may be. */
  asList(): Many {
    return Fields.#many(childrenOf(this.raw, false));
  }

  /** The objects of a map, each with its `key`. A list is read too. */
  map(path: ArgumentPath): Many {
    const children = this.#holderOf(path).#children(lastNameOf(path), true);
    checkInstances(children.sources.length);
    return Fields.#many(children);
  }

  /** The block that holds the last name of a path. */
  #holderOf(path: ArgumentPath): Fields {
    if (typeof path !== 'string') return path.length > 1 ? this.block(path.slice(0, -1)) : this;
    return path.includes('.') ? this.block(path.slice(0, path.lastIndexOf('.'))) : this;
  }

  #block(name: string): Fields {
    let block = (this.#blocks ??= new Map<string, Fields>()).get(name);
    if (!block) this.#blocks.set(name, (block = new Fields(this.#sourceOfBlock(name))));
    return block;
  }

  #sourceOfBlock(name: string): FieldSource {
    const { sources, gap } = this.#children(name, false);
    const certain = sources.find(({ isCertain }) => isCertain);
    if (certain) return certain;
    const written = this.#source.value(name);
    return valueSource(gap ?? (written?.kind === 'null' ? written : absentIn(this.raw, name)));
  }

  #value(name: string): Value {
    const known = (this.#values ??= new Map<string, Value>()).get(name);
    if (known) return known;
    const found = valueIn(this.#source, name) ?? absentIn(this.raw, name);
    const value = !found.sensitive && containsSensitive(found) ? { ...found, sensitive: true } : found;
    this.#values.set(name, value);
    return value;
  }

  static #many({ sources, gap }: Children): Many {
    return { items: sources.map((source) => new Fields(source)), gap };
  }

  #children(name: string, isKeyed: boolean): Children {
    const blocks = this.#source.blocks(name);
    const value = blocks ? undefined : this.#source.value(name);
    // The keys of a sensitive map would end up in addresses.
    if (isKeyed && value?.sensitive) return { sources: [], gap: unknownValue('it is sensitive', value.origin) };
    return blocks ?? (value ? childrenOf(value, isKeyed) : { sources: [], gap: undefined });
  }

  #setting<T>(path: ArgumentPath, read: Reader<T>): Setting<T> {
    const get = () => this.#holderOf(path).#value(lastNameOf(path));
    const spelling = () => {
      const dotted = typeof path === 'string' ? path : path.join('.');
      return this.spell(dotted) ?? dotted;
    };
    return Setting.reading(spelling, get, read);
  }
}

function lastNameOf(path: ArgumentPath): string {
  if (typeof path !== 'string') return path.at(-1) ?? '';
  return path.includes('.') ? path.slice(path.lastIndexOf('.') + 1) : path;
}

function valueIn(source: FieldSource, name: string): Value | undefined {
  const blocks = source.blocks(name);
  if (!blocks) return source.value(name);
  if (blocks.gap) return blocks.gap;
  const [first] = blocks.sources;
  return first && tupleValue(blocks.sources.map(wholeOf), first.self.origin);
}

function wholeOf(source: FieldSource): Value {
  const entries = source.names()?.flatMap((name) => {
    const value = valueIn(source, name);
    return value ? [[name, value] as const] : [];
  });
  return entries ? objectValue(new Map(entries), source.self.origin) : source.self;
}
