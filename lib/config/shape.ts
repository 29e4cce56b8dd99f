// A shape reads a YAML value and describes it as JSON Schema, so that editors and poolguard cannot disagree.
import { code, listed } from '../prose.js';
import type { Entry, Node } from './document.js';
import { didYouMean } from './nearest.js';

export type JsonSchema = Readonly<Record<string, unknown>>;

export interface Reading {
  /** How messages name the value that is being read. */
  readonly subject: string;
  readonly complain: (line: number, message: string) => void;
}

export interface Shape<T> {
  readonly schema: JsonSchema;
  /** Complains of whatever is wrong. What it then returns is not to be used. */
  read(node: Node, reading: Reading): T | undefined;
}

/** A value, and the line of its key. */
export interface Setting<T> {
  readonly value: T;
  readonly line: number;
}

export type ValueOf<S> = S extends Shape<infer T> ? T : never;

function mismatch(node: Node, { subject, complain }: Reading, expected: string, advice?: string): void {
  const found = node.kind === 'scalar' ? code(node.text) : node.kind === 'empty' ? 'empty' : `a ${node.kind}`;
  complain(node.line, `${subject} must be ${expected}, but is ${found}.${advice ? ` ${advice}` : ''}`);
}

export const described = <T>(description: string, shape: Shape<T>): Shape<T> => ({
  ...shape,
  schema: { description, ...shape.schema },
});

export const converted = <T, U>(shape: Shape<T>, convert: (value: T) => U): Shape<U> => ({
  schema: shape.schema,
  read(node, reading) {
    const value = shape.read(node, reading);
    return value === undefined ? undefined : convert(value);
  },
});

export const flag: Shape<boolean> = {
  schema: { type: 'boolean' },
  read(node, reading) {
    if (node.kind === 'scalar' && typeof node.value === 'boolean') return node.value;
    mismatch(node, reading, '`true` or `false`');
    return undefined;
  },
};

/** One of some words. `expected` stands for them in messages, where they are too many to list. */
export const word = <const T extends string>(words: readonly T[], expected?: string): Shape<T> => ({
  schema: { enum: words },
  read(node, reading) {
    const written = node.kind === 'scalar' ? node.text : '';
    const match = words.find((candidate) => candidate === written);
    if (match === undefined)
      mismatch(node, reading, expected ?? listed(words.map(code), 'or'), didYouMean(written, words));
    return match;
  },
});

export const text = (pattern: RegExp, expected: string): Shape<string> => ({
  schema: { type: 'string', pattern: pattern.source },
  read(node, reading) {
    const isString = node.kind === 'scalar' && typeof node.value === 'string';
    if (isString && pattern.test(node.text)) return node.text;
    mismatch(
      node,
      reading,
      expected,
      node.kind === 'scalar' && pattern.test(node.text) ? 'Put it in quotes.' : undefined,
    );
    return undefined;
  },
});

/** A key whose entries are all commented out is an empty list, unless one is needed. */
export const list = <T>(item: Shape<T>, { mayBeEmpty } = { mayBeEmpty: true }): Shape<T[]> => ({
  schema: { ...(mayBeEmpty ? { type: ['array', 'null'] } : { type: 'array', minItems: 1 }), items: item.schema },
  read(node, reading) {
    if (node.kind === 'empty' && mayBeEmpty) return [];
    if (node.kind !== 'list') {
      mismatch(node, reading, 'a list', 'Start each entry with a dash.');
      return undefined;
    }
    if (node.items.length === 0 && !mayBeEmpty) reading.complain(node.line, `${reading.subject} is an empty list.`);
    const inner = { ...reading, subject: `An entry of ${reading.subject.replace(/^An entry of /, '')}` };
    return node.items.map((each) => item.read(each, inner)).filter((value) => value !== undefined);
  },
});

/** A list is read by the one shape, anything else by the other. */
export const listOr = <T, U>(whenList: Shape<T>, otherwise: Shape<U>): Shape<T | U> => ({
  schema: { anyOf: [{ ...whenList.schema, type: 'array' }, otherwise.schema] },
  read: (node, reading) => (node.kind === 'list' ? whenList : otherwise).read(node, reading),
});

/** The entries of a mapping whose keys are known and written once. */
function knownEntries(node: Node, reading: Reading, keys: readonly string[], noun: 'key' | 'rule'): Entry[] {
  if (node.kind !== 'mapping') {
    if (node.kind !== 'empty') mismatch(node, reading, `a mapping of ${code(`${noun}: value`)} lines`);
    return [];
  }
  const seen = new Map<string, Entry>();
  for (const entry of node.entries) {
    const earlier = seen.get(entry.key);
    if (earlier) {
      reading.complain(entry.line, `${code(entry.key)} is already set on line ${earlier.line}.`);
    } else if (keys.includes(entry.key)) {
      seen.set(entry.key, entry);
    } else {
      const choice =
        noun === 'key' ? `The keys here are ${listed(keys.map(code))}.` : '`poolguard explain --list` names them all.';
      reading.complain(entry.line, `Unknown ${noun} ${code(entry.key)}. ${didYouMean(entry.key, keys) ?? choice}`);
    }
  }
  return [...seen.values()];
}

function readSetting<T>({ key, line, value: node }: Entry, shape: Shape<T>, reading: Reading): Setting<T> | undefined {
  const value = shape.read(node, { ...reading, subject: code(key) });
  return value === undefined ? undefined : { value, line };
}

/** A mapping from rule ids, which come with their summaries, to values of one shape. */
export const perRule = <T>(rules: ReadonlyMap<string, string>, shape: Shape<T>): Shape<Map<string, Setting<T>>> => ({
  schema: {
    type: ['object', 'null'],
    additionalProperties: false,
    properties: Object.fromEntries([...rules].map(([id, summary]) => [id, described(summary, shape).schema])),
  },
  read(node, reading) {
    const settings = new Map<string, Setting<T>>();
    for (const entry of knownEntries(node, reading, [...rules.keys()], 'rule')) {
      const setting = readSetting(entry, shape, reading);
      if (setting) settings.set(entry.key, setting);
    }
    return settings;
  },
});

type Fields<F, Needed extends keyof F> = { readonly [K in keyof F]?: Setting<ValueOf<F[K]>> } & {
  readonly [K in Needed]: Setting<ValueOf<F[K]>>;
};

/** A mapping with a shape for each key. */
export const fields = <F extends Record<string, Shape<unknown>>, Needed extends keyof F & string = never>(
  shapes: F,
  required: readonly Needed[] = [],
): Shape<Fields<F, Needed>> => ({
  schema: {
    ...(required.length > 0 ? { type: 'object', required } : { type: ['object', 'null'] }),
    additionalProperties: false,
    properties: Object.fromEntries(Object.entries(shapes).map(([key, { schema }]) => [key, schema])),
  },
  read(node, reading) {
    const entries = knownEntries(node, reading, Object.keys(shapes), 'key');
    const settings: Record<string, Setting<unknown> | undefined> = {};
    for (const entry of entries) {
      const shape = shapes[entry.key];
      settings[entry.key] = shape && readSetting(entry, shape, reading);
    }
    // After any other slip in the mapping, the missing key is most likely the misspelt one.
    const hasNoOtherFault =
      node.kind === 'empty' || (node.kind === 'mapping' && node.entries.length === entries.length);
    const missing = required.filter((key) => !(key in settings));
    if (missing.length > 0 && hasNoOtherFault) {
      reading.complain(node.line, `${reading.subject} needs ${listed(missing.map(code))}.`);
    }
    // Each key was read by its own shape, which the compiler cannot follow through the loop.
    return required.every((key) => settings[key]) ? (settings as Fields<F, Needed>) : undefined;
  },
});
