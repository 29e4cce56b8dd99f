// What a module takes. A module that was read gives it by its source, and a mapped one by the knowledge.
import type { Block } from '../../hcl/ast.js';
import { once, oncePer } from '../../lazy.js';
import type { Scope } from '../expressions/scope.js';
import { attributeOf, literalOf } from '../files/syntax.js';
import type { Module } from '../modules/module.js';
import { summaryOf } from '../modules/summary.js';
import { declaredType } from '../modules/variables.js';
import { ANY, type Type } from '../values/type.js';
import { traceUsage } from './trace-usage.js';
import { Usage } from './usage.js';

export interface InputContract {
  readonly type: () => Type;
  /** It is neither nullable nor has a default to stand in. */
  readonly refusesNull: () => boolean;
  readonly usage: () => Usage;
}

export interface Contract {
  readonly inputs: ReadonlyMap<string, InputContract>;
  /** False when the module may declare inputs that are not listed. */
  readonly isComplete: () => boolean;
}

/** The arguments of a call that Terraform takes for itself. */
export const META_ARGUMENTS = new Set(['source', 'version', 'count', 'for_each', 'providers', 'depends_on']);

const usageOf = oncePer((module: Module) => traceUsage(module));

/** A type in quotes is Terraform 0.11's, which converted values by other rules. */
export function typeOfVariable(variable: Block, scope: Scope): Type {
  const isQuoted = attributeOf(variable.body, 'type')?.value.kind === 'string';
  return (isQuoted ? undefined : declaredType(variable, scope)) ?? ANY;
}

export const refusesNull = ({ body }: Block): boolean =>
  literalOf(body, 'nullable') === 'false' && !attributeOf(body, 'default');

export function contractOf(module: Module, scope: Scope): Contract {
  const isReadable = summaryOf(module).failures.length === 0;
  const usageAt = (name: string) => {
    const all = usageOf(module);
    const isOpen = !isReadable || all.isWhole || all.elements !== undefined;
    return isOpen ? Object.assign(new Usage(), { isWhole: true }) : (all.keys.get(name) ?? new Usage());
  };
  const inputs = new Map<string, InputContract>();
  module.variables.forEach((variable, name) => {
    const type = () => (module.duplicated.has(variable) ? ANY : typeOfVariable(variable, scope));
    inputs.set(name, { type, refusesNull: () => refusesNull(variable), usage: () => usageAt(name) });
  });
  return {
    inputs,
    // A module that reads a variable which it does not declare is given a file that the repository lacks.
    isComplete: once(() => isReadable && [...usageOf(module).keys.keys()].every((name) => module.variables.has(name))),
  };
}
