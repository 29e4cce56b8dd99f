// From a module's inputs, or another provider's arguments, to the arguments of the resource that they end up in.
import { groupBy } from '../grouping.js';
import { once, oncePer } from '../lazy.js';
import { Recent } from '../recent.js';
import { Memo } from '../terraform/modules/memo.js';
import type { Versions } from '../terraform/versions.js';
import { Fields, type Mapped } from './fields.js';
import { Setting } from './setting.js';

/** Where one argument comes from. A string is `from` alone, and `null` says that the argument cannot be set. */
export type InputSource =
  | string
  | null
  | {
      /** Dotted through objects. Nothing for a block whose arguments are inputs of their own, or for a fixed value. */
      readonly from?: string;
      readonly default?: string | number | boolean;
      /** A written `null` stays, and does not give the default. */
      readonly isNullable?: boolean;
      /** It says the opposite of the argument. */
      readonly isNegated?: boolean;
      /** For a block: where its own arguments come from. Without this they have the provider's names. */
      readonly as?: Readonly<Record<string, InputSource>>;
    };

/** Part of a mapping, as knowledge files hold it. */
export interface InputRow {
  /** The releases of the module that it holds for. All, without this. */
  readonly releases?: string;
  /** Arguments whose input has the last name of their path. */
  readonly same?: readonly string[];
  readonly inputs?: Readonly<Record<string, InputSource>>;
  readonly source?: string;
}

/** An argument that takes code to work out. `from` is the input that a user would edit. */
interface Computed {
  readonly from?: string | undefined;
  readonly get: () => Mapped;
}

/** By dotted argument. */
export type Mapping = Readonly<Record<string, InputSource | Computed | undefined>>;

export const computed = (from: string | undefined, get: () => Mapped): Computed => ({ from, get });

const mappingOfRow = oncePer(({ same = [], inputs }: InputRow) => ({
  ...Object.fromEntries(same.map((path) => [path, path.slice(path.lastIndexOf('.') + 1)])),
  ...inputs,
}));

/** The rows that hold for a release, later ones overriding earlier ones. */
export function mappingAt(rows: readonly InputRow[], version?: Versions): Record<string, InputSource> {
  const holding = rows.filter(({ releases }) => releases === undefined || version?.always(releases));
  return Object.assign({}, ...holding.map(mappingOfRow)) as Record<string, InputSource>;
}

/** The last value of a table by constraint that holds for a release. */
export const valueAt = <T>(table: Readonly<Record<string, T>>, version: Versions): T | undefined =>
  Object.entries(table).findLast(([releases]) => version.always(releases))?.[1];

/**
 * `inputs` under the names of a resource's arguments. What the mapping lacks comes from `rest`, and without that is
 * absent: Terraform drops the keys that a type lacks. Nothing is evaluated until it is read.
 */
export function mapped(inputs: Fields, mapping: Mapping, rest?: Fields): Fields {
  const paths = Object.keys(mapping);
  const key = paths.join('\n');
  let shape = shapes.get(key);
  if (!shape) shapes.set(key, (shape = shapeOf(paths, 0)));
  return mappedUnder('', shape, inputs, mapping, rest);
}

/** The keys of a mapping that lie in one block, by the next name in them. */
type Shape = ReadonlyMap<string, { paths: readonly string[]; own: string | undefined; inner: () => Shape }>;

/** By a mapping's keys. Every call of a module gets a mapping of its own, with the keys of all the others. */
const shapes = new Recent<Shape>(500);

function shapeOf(all: readonly string[], start: number): Shape {
  const groups = [...groupBy(all, (path) => nameAt(path, start))].map(([name, paths]) => {
    const end = start + name.length;
    const own = paths.find(({ length }) => length === end);
    return [name, { paths, own, inner: once(() => shapeOf(paths, end + 1)) }] as const;
  });
  return new Map(groups);
}

/** The block at a dotted prefix. */
function mappedUnder(prefix: string, shape: Shape, inputs: Fields, mapping: Mapping, rest?: Fields): Fields {
  const entries = new Memo<Mapped>();
  const work = (name: string) => {
    const group = shape.get(name);
    if (group?.own !== undefined) return read(inputs, mapping[group.own]);
    return group && mappedUnder(`${prefix}${name}.`, group.inner(), inputs, mapping, rest?.block(name));
  };
  const spell = (path: string) =>
    spellingIn(mapping, prefix + path, shape.get(nameAt(path, 0))?.paths ?? []) ?? rest?.spell(path);
  return Fields.mapping(inputs, shape, (name) => entries.get(name, () => work(name)), rest, spell);
}

function nameAt(path: string, start: number): string {
  const dot = path.indexOf('.', start);
  return path.slice(start, dot < 0 ? path.length : dot);
}

function read(inputs: Fields, input: Mapping[string]): Mapped {
  if (input === null || input === undefined) return undefined;
  if (typeof input === 'string') return read(inputs, { from: input });
  if ('get' in input) return input.get();

  const { from, default: fallback, isNullable, isNegated, as } = input;
  if (as) {
    const block = from === undefined ? inputs : inputs.block(from);
    return block.presence.reason === undefined ? mapped(block, as) : block.presence;
  }
  if (from === undefined) return fallback === undefined ? undefined : Setting.fixed(fallback, inputs);
  if (isNegated) return inputs.bool(from).map((value) => !value);
  return fallback === undefined || (isNullable && inputs.has(from))
    ? inputs.value(from)
    : inputs.value(from).or(fallback);
}

function spellingIn(
  mapping: Mapping,
  path: string,
  keys: readonly string[] = Object.keys(mapping),
): string | undefined {
  const key = keys.find((one) => path.startsWith(one) && (path[one.length] ?? '.') === '.');
  const input = key === undefined ? undefined : mapping[key];
  if (key === undefined || input === null || input === undefined) return undefined;

  const from = typeof input === 'string' ? input : input.from;
  const rest = path.slice(key.length + 1);
  if (rest === '') return from;
  if (typeof input === 'string' || !('as' in input) || !input.as) return from && `${from}.${rest}`;
  const inner = spellingIn(input.as, rest);
  return from && inner ? `${from}.${inner}` : inner;
}
