import { groupBy } from '../../grouping.js';
import type { Block, Body } from '../../hcl/ast.js';
import { oncePer } from '../../lazy.js';
import type { Scope } from '../expressions/scope.js';
import { addressOf, attributeOf, blocksOf, headerOf } from '../files/syntax.js';
import type { Origin } from '../values/origin.js';
import type { UnknownValue, Value } from '../values/value.js';
import { Memo } from './memo.js';
import { nestedName } from './module.js';
import { evaluateArgument, repeatOver } from './repetition.js';

/** The nested blocks of one type, with `dynamic` ones expanded. */
interface NestedBlocks {
  readonly blocks: readonly Arguments[];
  /** Why there may be more than the certain ones. */
  readonly gap: UnknownValue | undefined;
}

/** By name, for all instances of a block in all roots. */
const contentsOf = oncePer((body: Body) => {
  const [attributes, blocks] = [groupBy(body.attributes, ({ name }) => name), groupBy(body.blocks, nestedName)];
  return { attributes, blocks, names: [...new Set([...attributes.keys(), ...blocks.keys()])] };
});

/** What one instance of a block says. Each argument is evaluated when it is first asked for. */
export class Arguments {
  readonly origin: Origin;
  readonly #contents: ReturnType<typeof contentsOf>;
  readonly #values = new Memo<Value>();
  readonly #nested = new Memo<NestedBlocks>();

  constructor(
    readonly block: Block,
    readonly scope: Scope,
    /** The element of the `for_each` that made this instance. */
    readonly element?: Value,
    /** False for the one instance that stands for those of an unknown `for_each`. */
    readonly isCertain = true,
  ) {
    this.origin = { role: 'literal', span: headerOf(block) };
    this.#contents = contentsOf(block.body);
  }

  /** Arguments and nested block types, as written. */
  get names(): readonly string[] {
    return this.#contents.names;
  }

  value(name: string): Value | undefined {
    const attribute = this.#contents.attributes.get(name)?.[0];
    return attribute && this.#values.get(name, () => evaluateArgument(attribute, this.scope));
  }

  /** Nothing when no such block is written. */
  nested(name: string): NestedBlocks | undefined {
    const written = this.#contents.blocks.get(name);
    if (!written) return undefined;
    return this.#nested.get(name, () => {
      const expanded = written.map((block) => this.#expand(block, name));
      if (expanded.length === 1 && expanded[0]) return expanded[0];
      return { blocks: expanded.flatMap(({ blocks }) => blocks), gap: expanded.find(({ gap }) => gap)?.gap };
    });
  }

  #expand(block: Block, name: string): NestedBlocks {
    if (block.type !== 'dynamic') return { blocks: [new Arguments(block, this.scope)], gap: undefined };
    const forEach = attributeOf(block.body, 'for_each');
    const [content] = blocksOf(block.body, 'content');
    if (!forEach || !content) return { blocks: [], gap: undefined };

    const iterator = addressOf(attributeOf(block.body, 'iterator')?.value) ?? name;
    const { rounds, gap } = repeatOver(evaluateArgument(forEach, this.scope), iterator, this.scope);
    const generated = { ...block, body: content.body };
    return {
      blocks: rounds.map((round) => new Arguments(generated, round.scope, round.element, round.isCertain)),
      gap,
    };
  }
}
