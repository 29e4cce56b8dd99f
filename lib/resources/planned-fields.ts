// Fields with a plan laid over them. What is written keeps its place, so that findings land on source lines.
import { agree, attributeIn, isBlockList, mapChildren, placedAt } from '../terraform/plan/values.js';
import { containsSensitive, isWhollyKnown } from '../terraform/values/inspect.js';
import { isMapping, isSequence, type Value } from '../terraform/values/value.js';
import { absentIn, childrenOf, valueSource, type Children, type FieldSource } from './field-sources.js';

const itemsIn = (value: Value | undefined) => (value && isSequence(value) ? value.items : []);

/** The plan's block for one of several. The blocks of a set come in another order, so they go by name or key. */
function blockLike(read: (name: string) => Value | undefined, count: number, planned: Value | undefined) {
  const blocks = itemsIn(planned);
  if (count === 1 && blocks.length === 1) return blocks[0];
  const name = ['name', 'key'].find((one) => read(one) !== undefined);
  const [only, another] = blocks.filter((block) => name && agree(attributeIn(block, name), read(name)));
  return another ? undefined : only;
}

function filledValue(own: Value, planned: Value | undefined): Value {
  if (!planned || own.kind === 'null') return own;
  const marked = (value: Value) =>
    planned.sensitive === true || own.sensitive ? { ...value, sensitive: true } : value;
  if (own.kind === 'unknown') return marked(planned.kind === 'unknown' ? own : placedAt(planned, own.origin));
  if (isMapping(own))
    return marked(mapChildren(own, (entry, name) => filledValue(entry, attributeIn(planned, String(name)))));
  if (!isSequence(own) || !isSequence(planned)) return marked(own);
  if (own.items.length === 1 && planned.items.length === 1)
    return marked(mapChildren(own, (item) => filledValue(item, planned.items[0])));
  if (!isWhollyKnown(own) && isWhollyKnown(planned)) return marked(placedAt(planned, own.origin));
  return containsSensitive(planned) ? { ...own, sensitive: true } : marked(own);
}

/** The plan's blocks without what their `content` omits, which the provider fills in. A mapping shows no `content`. */
function asWritten(planned: Value, written: Children): Value {
  const { sources, gap } = written;
  if (gap && sources.every(({ isCertain }) => isCertain)) return planned;
  if (!isMapping(planned)) return mapChildren(planned, (block) => asWritten(block, written));
  const entries = [...planned.entries].flatMap(([name, entry]): [string, Value][] => {
    if (sources.some((source) => (source.value(name)?.kind ?? 'null') !== 'null')) return [[name, entry]];
    const nested = sources.flatMap((source) => source.blocks(name) ?? []);
    const inner = { sources: nested.flatMap((one) => one.sources), gap: nested.find((one) => one.gap)?.gap };
    return inner.gap || inner.sources.length > 0 ? [[name, asWritten(entry, inner)]] : [];
  });
  return { ...planned, entries: new Map(entries) };
}

/** With each unknown filled in that the plan knows, and with its sensitive marks. What is omitted stays so. */
export function filled(own: FieldSource, planned: Value): FieldSource {
  return {
    ...own,
    value(name) {
      const value = own.value(name);
      return value && filledValue(value, attributeIn(planned, name));
    },
    blocks(name) {
      const [blocks, inPlan] = [own.blocks(name), attributeIn(planned, name)];
      if (!blocks || !inPlan || inPlan.kind === 'unknown') return blocks;
      if (blocks.gap) return childrenOf(placedAt(asWritten(inPlan, blocks), blocks.gap.origin), false);
      const sources = blocks.sources.map((block) => {
        const match = blockLike((one) => block.value(one), blocks.sources.length, inPlan);
        return match ? filled(block, match) : block;
      });
      return { sources, gap: undefined };
    },
  };
}

/**
 * As the object is live: with the value of `before` wherever the plan changes it. The rest stays as it is written,
 * so that a default which only the state spells out is no difference.
 */
export function asLive(own: FieldSource, before: Value, after: Value, isMapped: boolean): FieldSource {
  const changeOf = (name: string) => {
    const [old, now] = [attributeIn(before, name), attributeIn(after, name)];
    return old && now && !agree(old, now) ? { old, now } : undefined;
  };
  const changed = isMapping(before) ? [...before.entries.keys()].filter(changeOf) : [];
  const isOmitted = (name: string) => !own.blocks(name) && (own.value(name)?.kind ?? 'null') === 'null';
  // What the provider or a mapped module works out afresh was never written.
  const isWorkedOut = (now: Value) => (isMapped ? now.kind !== 'null' : now.kind === 'unknown' || isBlockList(now));

  return {
    ...own,
    names: () => own.names()?.concat(changed.filter((name) => !own.names()?.includes(name))),
    value(name) {
      const [value, change] = [own.value(name), changeOf(name)];
      if (!change || (isOmitted(name) && isWorkedOut(change.now))) return value;
      const { origin } = value ?? absentIn(own.self, name);
      const live = placedAt(change.old, origin && { role: 'expression', span: origin.span });
      return value?.sensitive === true || containsSensitive(change.now) ? { ...live, sensitive: true } : live;
    },
    blocks(name) {
      const change = changeOf(name);
      if (!change) return own.blocks(name);
      if (!isBlockList(change.old) || isOmitted(name)) return undefined;
      const value = own.value(name);
      const written = (own.blocks(name) ?? (value && childrenOf(value, false)))?.sources ?? [];
      const { items } = change.old;
      const sources = items.map((old, position) => {
        const now = blockLike((one) => attributeIn(old, one), items.length, change.now);
        const block =
          now && written.find((one) => blockLike((key) => one.value(key), written.length, change.now) === now);
        return now && block ? asLive(block, old, now, isMapped) : valueSource(placedAt(old, own.self.origin), position);
      });
      return { sources, gap: undefined };
    },
  };
}
