// The names in a resource's own block, which Terraform holds against the schema before it evaluates anything.
import type { Attribute, Block, Body, Expression } from '../hcl/ast.js';
import { onceForEach, oncePer } from '../lazy.js';
import { addressOf, attributeOf, blocksOf, headerOf } from '../terraform/files/syntax.js';
import { nestedName, type Module } from '../terraform/modules/module.js';
import type { Resource } from './resource.js';
import type { Located } from './setting.js';

const META = new Set(['count', 'for_each', 'provider', 'depends_on', 'lifecycle', 'provisioner', 'connection', '_']);

export interface WrittenName extends Located {
  readonly name: string;
  /** It is written with `=`. Never in JSON, where a block looks the same. */
  readonly isAssigned: boolean;
  /** For a block: how many it can make, whatever the values. */
  readonly mostBlocks: number | undefined;
  /** For a block: the names in it, even when it is a `dynamic` one that makes none. */
  readonly inner: readonly WrittenName[];
}

type Locals = ReadonlyMap<string, Attribute>;

/** It follows one local, as in `for_each = local.channel`, and none from there. */
function mostItemsOf(collection: Expression | undefined, locals?: Locals): number {
  switch (collection?.kind) {
    case 'tuple':
      return collection.items.length;
    case 'conditional':
      return Math.max(mostItemsOf(collection.whenTrue, locals), mostItemsOf(collection.whenFalse, locals));
    case 'attribute':
      return addressOf(collection.object) === 'local' ? mostItemsOf(locals?.get(collection.name)?.value) : Infinity;
    default:
      return Infinity;
  }
}

const mostBlocksOf = ({ type, body }: Block, locals: Locals): number =>
  type === 'dynamic' ? mostItemsOf(attributeOf(body, 'for_each')?.value, locals) : 1;

function namesIn({ attributes, blocks }: Body, locals: Locals): WrittenName[] {
  return [
    ...attributes.map((attribute): WrittenName => {
      const { name } = attribute;
      const isAssigned = !attribute.source.path.endsWith('.json');
      return {
        name,
        isAssigned,
        origin: { role: 'argument', span: attribute, name },
        mostBlocks: undefined,
        inner: [],
      };
    }),
    ...blocks.map((block): WrittenName => {
      const bodies = block.type === 'dynamic' ? blocksOf(block.body, 'content') : [block];
      const inner = bodies.flatMap(({ body }) => namesIn(body, locals));
      const origin = { role: 'literal', span: headerOf(block) } as const;
      return { name: nestedName(block), isAssigned: false, origin, mostBlocks: mostBlocksOf(block, locals), inner };
    }),
  ];
}

const ownNamesIn = oncePer(({ locals }: Module) =>
  onceForEach((body: Body) => namesIn(body, locals).filter(({ name }) => !META.has(name))),
);

const NONE: readonly WrittenName[] = [];

/** Without meta-arguments, and one list for all instances of a block. None for what a mapped module makes. */
export const writtenNames = ({ instance, madeBy }: Resource): readonly WrittenName[] =>
  madeBy ? NONE : ownNamesIn(instance.module.module)(instance.arguments.block.body);
