import type * as Yaml from 'yaml';
import { lazyPackage } from '../../lazy.js';
import { fail } from '../expressions/failure.js';
import { type Budget, checkValueDepth } from '../limits.js';
import { convert } from '../values/convert.js';
import { unknownLike } from '../values/derive.js';
import { withinLimits } from '../values/inspect.js';
import type { Origin } from '../values/origin.js';
import { STRING } from '../values/type.js';
import type { UnknownValue, Value } from '../values/value.js';
import { nullValue, tupleValue } from '../values/value.js';
import { undecided } from './call.js';
import { type Draft, untyped } from './draft.js';
import type { LineGap } from './yaml-draft.js';
import { mayResolve, resolvePlain } from './yaml-scalars.js';

export const yaml = lazyPackage<typeof Yaml>('yaml');

const TAG_PREFIX = 'tag:yaml.org,2002:';

const between = (gaps: readonly LineGap[], from: number, to = Infinity): readonly LineGap[] =>
  gaps.length === 0 ? gaps : gaps.filter(({ start }) => start >= from && start < to);

/** Turns the nodes of one document into values. An alias shares its anchor's value, so it costs nothing. */
export class YamlReader {
  readonly #anchors = new Map<string, Value>();
  #depth = 0;

  constructor(
    readonly draft: Draft,
    readonly budget: Budget,
  ) {}

  /** `gaps` are those between what comes before the node and what comes after it. */
  read(node: Yaml.ParsedNode | null, gaps: readonly LineGap[]): Value {
    this.budget.spend(3 + gaps.length);
    if (!node) return nullValue(this.draft.originOf(0, 0));
    if (yaml().isAlias(node)) return this.#anchors.get(node.source) ?? fail('the YAML has an alias without an anchor');
    if (node.tag && !node.tag.startsWith(TAG_PREFIX)) return fail('the YAML has a tag that Terraform does not know');

    checkValueDepth(++this.#depth);
    const value = yaml().isScalar(node) ? this.#scalar(node, gaps) : withinLimits(this.#collection(node, gaps));
    this.#depth--;
    if (node.anchor) this.#anchors.set(node.anchor, value);
    return value;
  }

  #scalar(node: Yaml.Scalar.Parsed, gaps: readonly LineGap[]): Value {
    const { source, range } = node;
    const isPlain = node.type === 'PLAIN';
    const isQuoted = node.type?.startsWith('QUOTE') === true;
    const [gap] = gaps;
    if (gap && isPlain && source === '') return untyped(gap.cause);

    // The parser ends a block with a line end even where the text has none.
    const { value: whole } = this.draft.whole;
    const isCut =
      !isPlain && !isQuoted && range[1] === whole.length && /\S/.test(whole.slice(whole.lastIndexOf('\n') + 1));
    const text = this.draft.filled(
      isCut ? source.replace(/\n$/, '') : source,
      range[0] + (isQuoted ? 1 : 0),
      range[1] - (isQuoted ? 1 : 0),
    );
    if (text.kind === 'unknown') {
      return isPlain && mayResolve(text) ? untyped(text) : { ...text, type: STRING, isNotNull: true };
    }
    const tag = node.tag?.slice(TAG_PREFIX.length);
    if (tag === 'str' || (!tag && !isPlain)) return text;
    if (tag) return undecided('the YAML has an unusual tag');
    const resolved = resolvePlain(source);
    return resolved ? { ...resolved, origin: text.origin } : text;
  }

  #collection(node: Yaml.YAMLMap.Parsed | Yaml.YAMLSeq.Parsed, gaps: readonly LineGap[]): Value {
    const [start, end] = node.range;
    const origin = this.draft.originOf(start, end);
    const column = gaps.length > 0 ? start - this.draft.whole.value.lastIndexOf('\n', start) - 1 : 0;
    const doubt = gaps.find((gap) => node.flow === true || gap.column <= column)?.cause;
    this.budget.spend(gaps.length * node.items.length);
    if (yaml().isMap(node)) return this.#mapping(node, gaps, origin, doubt);

    const items = node.items.map((item, at) =>
      this.read(item, between(gaps, item.range[0], node.items[at + 1]?.range[0])),
    );
    return doubt ? { ...unknownLike(doubt), items, origin } : tupleValue(items, origin);
  }

  #mapping(
    node: Yaml.YAMLMap.Parsed,
    gaps: readonly LineGap[],
    origin: Origin,
    lineGap: UnknownValue | undefined,
  ): Value {
    const entries = new Map<string, Value>();
    const keyOrigins = new Map<string, Origin | undefined>();
    let doubt = lineGap;
    for (const [at, pair] of node.items.entries()) {
      const key = convert(this.read(pair.key, []), STRING);
      const value = this.read(pair.value, between(gaps, pair.key.range[0], node.items[at + 1]?.key.range[0]));
      if (key?.kind === 'unknown') doubt ??= key;
      else if (key?.kind !== 'string') return fail('the YAML has a key that is not a string');
      else if (key.value === '<<') {
        if (value.kind === 'unknown') doubt ??= value;
        else if (value.kind !== 'object') return fail('the YAML merges what is not a mapping');
        this.budget.spend(value.entries?.size ?? 0);
        for (const [name, entry] of value.entries ?? []) entries.set(name, entry);
      } else {
        entries.set(key.value, value);
        keyOrigins.set(key.value, key.origin);
      }
    }
    return { entries, keyOrigins, origin, ...(doubt ? unknownLike(doubt) : { kind: 'object' }) };
  }
}
