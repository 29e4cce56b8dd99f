// Lists and maps of settings, in which each item keeps the place where it is written.
import { sourceText } from '../hcl/source.js';
import { takenFrom } from '../terraform/values/derive.js';
import { passage } from '../terraform/values/origin.js';
import { isMapping, isSequence, objectValue, tupleValue, withOrigin, type Value } from '../terraform/values/value.js';
import { asString, asStrings, asValue } from './readers.js';
import { Setting, type Located } from './setting.js';

/** A list of one. Absent with the item. */
export const listOf = (item: Setting<string>): Setting<readonly string[]> =>
  Setting.derived(() => {
    const { raw } = item;
    const list = raw.kind === 'null' ? raw : withOrigin(tupleValue([raw]), raw.origin, raw.sensitive);
    return Setting.reading(
      () => item.name,
      () => list,
      asStrings,
    );
  });

function childrenIn(value: Value): readonly Value[] {
  if (isMapping(value)) return [...value.entries.values()];
  if (value.kind === 'unknown') return value.items ?? [...(value.entries?.values() ?? [])];
  return isSequence(value) ? value.items : [];
}

/** The strings that are certainly in a list or map, known or not. It rests on the collection. */
export function itemsOf(collection: Setting<unknown>): Setting<string>[] {
  const { value } = collection;
  if (Array.isArray(value) && !collection.isWritten) return value.map((item) => collection.map(() => String(item)));
  return writtenItemsOf(collection);
}

/** Those that are written, without resting on the collection. */
export const writtenItemsOf = (collection: Setting<unknown>): Setting<string>[] =>
  childrenIn(collection.raw).map((item) =>
    Setting.reading(
      () => collection.name,
      () => takenFrom(collection.raw, item),
      asString,
    ),
  );

/** Terraform 0.11 spliced a list into the list around it, as in `["${aws_subnet.all.*.id}"]`, so its length is open. */
export function mayBeSpliced({ raw }: Setting<unknown>): boolean {
  const isQuoted = () => [...passage(raw.origin)].some(({ span }) => /\[\s*"\$\{[^\n]*\}"/.test(sourceText(span)));
  return childrenIn(raw).some((item) => isSequence(item) || (item.kind === 'unknown' && isQuoted()));
}

const rawEntry = ([key, { raw }]: readonly [string, Setting<unknown>]) => [key, raw] as const;

/** A map of some settings. */
export const mapOf = (entries: readonly (readonly [string, Setting<unknown>])[], at: Located): Setting<unknown> =>
  Setting.reading(undefined, () => objectValue(new Map(entries.map(rawEntry)), at.origin), asValue);

/** Absent when the layers hold nothing, and unknown when any is. It points at the last layer that holds something. */
function combined(layers: readonly Setting<unknown>[], combine: (filled: Value[]) => Value): Setting<unknown> {
  return Setting.derived(() => {
    const unknown = layers.find((layer) => layer.isUnknown);
    if (unknown) return unknown.withoutValue();
    const filled = layers.filter(({ raw }) => childrenIn(raw).length > 0);
    const last = filled.at(-1);
    if (!last) return Setting.absent(layers[0] ?? {});
    const get = () => ({ ...combine(filled.map(({ raw }) => raw)), origin: last.origin });
    return Setting.reading(last.name, get, asValue);
  });
}

export const concatenated = (lists: readonly Setting<unknown>[]): Setting<unknown> =>
  combined(lists, (filled) =>
    tupleValue(filled.flatMap((list) => childrenIn(list).map((one) => takenFrom(list, one)))),
  );

/** Later maps win. */
export const merged = (maps: readonly Setting<unknown>[]): Setting<unknown> =>
  combined(maps, (filled) => objectValue(new Map(filled.flatMap((map) => (isMapping(map) ? [...map.entries] : [])))));
