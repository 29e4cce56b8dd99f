import type { Block } from '../../hcl/ast.js';
import { code } from '../../prose.js';
import { addressOf, attributeOf, blocksOf, indexStep, literalOf } from '../files/syntax.js';
import type { Origin } from '../values/origin.js';
import { passedOn, tupleValue, unknownValue, type UnknownValue, type Value } from '../values/value.js';
import { Arguments } from './arguments.js';
import type { ModuleInstance } from './module-instance.js';
import type { Repetition } from './repetition.js';

export const blockAddress = ({ prefix }: ModuleInstance, { type, labels }: Block): string =>
  prefix + [...(type === 'resource' ? [] : [type]), ...labels].join('.');

function keyStep({ key, isCertain }: Repetition): string {
  if (key !== undefined) return indexStep(key);
  return isCertain ? '' : '[*]';
}

/** One instance of a resource, data source or module call. */
export class Instance {
  /** As Terraform writes it. That of an unknown `count` or `for_each` ends in `[*]`. */
  readonly address: string;
  /** The address without its own key, which all instances of the block share. */
  readonly blockAddress: string;
  readonly key: string | number | undefined;
  readonly arguments: Arguments;
  /** False when its `count` or `for_each`, or that of a module above it, is unknown. */
  readonly isCertain: boolean;

  constructor(
    readonly module: ModuleInstance,
    readonly block: Block,
    round: Repetition,
    /** Its `count` or `for_each` argument. */
    readonly repeatedBy?: Origin,
  ) {
    this.key = round.key;
    this.blockAddress = blockAddress(module, block);
    this.address = this.blockAddress + keyStep(round);
    this.arguments = new Arguments(block, round.scope, round.element);
    this.isCertain = round.isCertain && (module.call?.isCertain ?? true);
  }

  /** `azurerm_kubernetes_cluster`, `data.aws_ami` or `module`. */
  get type(): string {
    const { type, labels } = this.block;
    if (type === 'resource') return labels[0] ?? '';
    return type === 'data' ? `data.${labels[0] ?? ''}` : 'module';
  }

  /** The name that the block is given. */
  get label(): string {
    return this.block.labels.at(-1) ?? '';
  }

  /** The block's first line. */
  get origin(): Origin {
    return this.arguments.origin;
  }

  /** The local name of its provider, such as `google-beta`, and the alias after a dot if it has one. */
  get providerName(): string {
    return addressOf(attributeOf(this.block.body, 'provider')?.value) ?? this.block.labels[0]?.split('_')[0] ?? '';
  }

  get createsBeforeDestroy(): boolean {
    return blocksOf(this.block.body, 'lifecycle').some(
      ({ body }) => literalOf(body, 'create_before_destroy') === 'true',
    );
  }

  get hasReplaceTriggers(): boolean {
    return blocksOf(this.block.body, 'lifecycle').some(({ body }) => attributeOf(body, 'replace_triggered_by'));
  }

  /** Whether `ignore_changes` covers an argument, given as `default_node_pool.vm_size`, or a block around it. */
  ignores(path: string): boolean {
    return this.ignoredPaths.some((ignored) => ignored === 'all' || `${path}.`.startsWith(`${ignored}.`));
  }

  /** The entries of `ignore_changes`, dotted and without list positions. */
  get ignoredPaths(): string[] {
    return blocksOf(this.block.body, 'lifecycle').flatMap(({ body }) => {
      const written = attributeOf(body, 'ignore_changes')?.value;
      return (written?.kind === 'tuple' ? written.items : [written])
        .flatMap((item) => addressOf(item) ?? [])
        .map((path) => (path === '*' ? 'all' : path.replace(/\[\d+\]|\.\d+\b/g, '').replace(/\["(.*?)"\]/g, '.$1')));
    });
  }

  /** What a reference to a resource or data source gives: the written arguments, and unknown for the rest. */
  get handle(): Value {
    return this.#handleOf(this.arguments, '');
  }

  /** An attribute that only the provider, or a module that we do not read, can tell. It still names its target. */
  computed(name: string, why = 'is known only to a plan or an apply'): UnknownValue {
    const reason = `${code(`${this.address}.${name}`)} ${why}`;
    const value = unknownValue(reason, { role: 'reference', span: this.origin.span, name, target: this });
    return name === 'id' && this.block.type === 'resource' ? { ...value, isNotNull: true } : value;
  }

  /** The same, as far as a plan tells it. */
  attribute(name: string, why?: string): Value {
    const unknown = this.computed(name, why);
    return this.module.evaluation.run?.attribute(this, name, unknown) ?? unknown;
  }

  #handleOf(block: Arguments, prefix: string): Value {
    const member = (name: string): Value => {
      const path = prefix + name;
      const step = { role: 'reference', span: block.origin.span, name: path, target: this } as const;
      if (this.ignores(path)) return this.attribute(path);
      const written = block.value(name);
      if (written && written.kind !== 'null') return passedOn(written, step);
      const nested = block.nested(name);
      if (!nested || nested.gap || nested.blocks.length === 0) return this.attribute(path);
      return tupleValue(
        nested.blocks.map((inner) => this.#handleOf(inner, `${path}.`)),
        step,
      );
    };
    const origin = { role: 'reference', span: block.origin.span, target: this } as const;
    return { member, ...unknownValue(`${code(this.address)} as a whole is known only to a plan or an apply`, origin) };
  }
}
