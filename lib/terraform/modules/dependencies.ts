// The order in which Terraform applies things. Its graph is of declarations, not of their instances, and is built from
// the syntax alone: a reference counts even in the branch of a conditional that is not taken.
import type { Block, Body, Expression } from '../../hcl/ast.js';
import { subexpressions } from '../../hcl/walk.js';
import { onceForEach, oncePer } from '../../lazy.js';
import { addressOf, attributeOf } from '../files/syntax.js';
import { LIMITS } from '../limits.js';
import type { Evaluation } from './evaluation.js';
import type { Instance } from './instance.js';
import type { ModuleInstance } from './module-instance.js';
import type { Module } from './module.js';

/** A module as one chain of calls reaches it, whatever their keys. */
interface CalledModule {
  readonly module: Module;
  /** The names of those calls, from the root. */
  readonly path: readonly string[];
  readonly caller?: { readonly place: CalledModule; readonly call: Block } | undefined;
}

/** The names that a reference starts with, such as `['module', 'gke', 'name']`. */
type Names = readonly string[];

/** What holds back everything inside a module. */
const CALL_CONDITIONS = ['count', 'for_each', 'depends_on'];

/**
 * Whether Terraform finishes `other` before it starts `instance`, because of references or `depends_on`, directly or
 * not. Two instances of one block never wait for each other. A module that is not read is one node, which any of its
 * outputs stands for.
 */
export function dependsOn(instance: Instance, other: Instance): boolean {
  const target = declarationOf(other);
  return target !== declarationOf(instance) && reachedFrom(instance.module)(instance.block).has(target);
}

const placeOf = oncePer(({ module, call }: ModuleInstance): CalledModule => {
  if (!call) return { module, path: [] };
  const place = placeOf(call.module);
  return { module, path: [...place.path, call.label], caller: { place, call: call.block } };
});

const keyOf = ({ path }: CalledModule, names: Names) => `${path.join('.')}:${names.join('.')}`;
const namesOf = ({ type, labels }: Block): Names => (type === 'resource' ? labels : [type, ...labels]);
const declarationOf = oncePer(({ module, block }: Instance) => keyOf(placeOf(module), namesOf(block)));

const reachedFrom = oncePer((module: ModuleInstance) =>
  onceForEach((block: Block) => new Search(module.evaluation).from(placeOf(module), namesOf(block))),
);

class Search {
  readonly #nodes = new Map<string, { place: CalledModule; names: Names }>();

  constructor(private readonly evaluation: Evaluation) {}

  /** The keys of a declaration and of all that it waits for. */
  from(start: CalledModule, declaration: Names): ReadonlySet<string> {
    this.#add(start, [declaration]);
    // A Map also iterates over what is added meanwhile.
    for (const { place, names } of this.#nodes.values()) {
      this.evaluation.budget.spend();
      if (place.caller) this.#addArguments(place.caller.place, place.caller.call, CALL_CONDITIONS);
      this.#visit(place, names);
    }
    return new Set(this.#nodes.keys());
  }

  #add(place: CalledModule, references: readonly Names[]): void {
    for (const reference of references) {
      const names = reference.slice(0, reference[0] === 'data' || reference[0] === 'module' ? 3 : 2);
      this.#nodes.set(keyOf(place, names), { place, names });
    }
  }

  #addArguments(place: CalledModule, call: Block, names: readonly string[]): void {
    const attributes = names.flatMap((name) => attributeOf(call.body, name) ?? []);
    // The name of no declaration: visiting it adds the conditions of the calls further up.
    this.#add(place, [[], ...referencesInBody({ attributes, blocks: [] })]);
  }

  #visit(place: CalledModule, names: Names): void {
    const { module, caller } = place;
    const [space, name = '', output] = names;
    if (space === 'var') {
      if (caller) this.#addArguments(caller.place, caller.call, [name]);
    } else if (space === 'local') {
      const local = module.locals.get(name);
      if (local) this.#add(place, referencesIn(local.value));
    } else if (space === 'module') {
      const call = module.calls.get(name);
      if (call) this.#visitCall(place, call, output);
    } else {
      const block = space === 'output' ? module.outputs.get(name) : module.resources.get(names.join('.'));
      if (block) this.#add(place, referencesInBody(block.body));
    }
  }

  /** An output waits for what it is made of; the module as a whole, for everything in it. */
  #visitCall(place: CalledModule, call: Block, output: string | undefined): void {
    const inner = this.#inside(place, call);
    if (!inner) {
      this.#add(place, [namesOf(call), ...referencesInBody(call.body)]);
      return;
    }
    const { resources, calls, outputs } = inner.module;
    const everything = () => [...resources.values(), ...calls.values(), ...outputs.values()].map(namesOf);
    this.#add(inner, output === undefined ? everything() : [['output', output]]);
  }

  #inside(place: CalledModule, call: Block): CalledModule | undefined {
    const [name = ''] = call.labels;
    const path = [...place.path, name];
    const target = this.evaluation.tree.target(place.module, name);
    if (target?.kind !== 'folder' || path.length > LIMITS.moduleDepth) return undefined;
    return { module: this.evaluation.tree.module(target), path, caller: { place, call } };
  }
}

function referencesInBody({ attributes, blocks }: Body): Names[] {
  return [
    ...attributes.flatMap(({ name, value }) =>
      name === 'depends_on' && value.kind === 'tuple' ? value.items.flatMap(listedDependency) : referencesIn(value),
    ),
    ...blocks.flatMap(({ body }) => referencesInBody(body)),
  ];
}

/** JSON and Terraform 0.11 quote the entries of `depends_on`. */
function listedDependency(entry: Expression): Names[] {
  const quoted = entry.kind === 'string' ? addressOf(entry) : undefined;
  return quoted === undefined ? referencesIn(entry) : [quoted.replace(/\[[^[\]]*\]/g, '').split('.')];
}

function referencesIn(expression: Expression): Names[] {
  const names = traversal(expression);
  return names ? [names] : subexpressions(expression).flatMap(referencesIn);
}

/** Literal keys are left out. A computed one ends the reference, which is then to the whole block. */
function traversal(expression: Expression): Names | undefined {
  if (expression.kind === 'variable') return [expression.name];
  if (expression.kind === 'attribute') return traversal(expression.object)?.concat(expression.name);
  const hasLiteralKey = expression.kind === 'index' && ['string', 'number'].includes(expression.key.kind);
  return hasLiteralKey ? traversal(expression.collection) : undefined;
}
