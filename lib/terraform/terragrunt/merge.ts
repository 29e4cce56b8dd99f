import { isMapping, isSequence, objectValue, tupleValue, type Value } from '../values/value.js';

/** The inputs of an included file with those of the including one on top, as Terragrunt's `merge_strategy` says. */
export function mergeInputs(below: Value | undefined, above: Value | undefined, isDeep: boolean): Value | undefined {
  if (!below || !above) return above ?? below;
  const entriesOf = (value: Value) => (isMapping(value) || value.kind === 'unknown' ? (value.entries ?? []) : []);
  // What is unknown on top may override anything below it.
  const entries = new Map(above.kind === 'unknown' ? [] : entriesOf(below));
  for (const [name, value] of entriesOf(above)) {
    const under = entries.get(name) ?? [above, below].find(({ kind }) => kind === 'unknown');
    entries.set(name, isDeep && under ? mergeDeep(under, value) : value);
  }
  const unknown = [above, below].find((value) => value.kind === 'unknown');
  const sensitive = above.sensitive ?? below.sensitive;
  if (unknown) return { kind: 'unknown', reason: unknown.reason, origin: above.origin, entries, sensitive };
  return { ...objectValue(entries, above.origin), sensitive };
}

function mergeDeep(below: Value, above: Value): Value {
  const isCollection = isMapping(above) || isSequence(above);
  if (below.kind === 'unknown' && isCollection) return { kind: 'unknown', reason: below.reason, origin: above.origin };
  if (isMapping(below) && isMapping(above)) return mergeInputs(below, above, true) ?? above;
  return isSequence(below) && isSequence(above) ? tupleValue([...below.items, ...above.items], above.origin) : above;
}
