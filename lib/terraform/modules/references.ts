import { nestedOrigins } from '../values/inspect.js';
import { ancestry, firstStepOf, passage, type Origin } from '../values/origin.js';
import type { Value } from '../values/value.js';
import { Instance } from './instance.js';

interface Reference {
  readonly target: Instance;
  /** `id`, or `default_node_pool.vm_size`; for a module, the output. Nothing for the object as a whole. */
  readonly attribute: string | undefined;
}

const referencesAmong = (steps: Iterable<Origin>): Reference[] =>
  [...steps].flatMap(({ target, name }) => (target instanceof Instance ? [{ target, attribute: name }] : []));

/**
 * The attributes that a value certainly is, through locals, variables and outputs. The nearest comes first; there
 * are more when the argument written on that target is a reference in turn.
 */
export const referencesOf = (value: Value): Reference[] => referencesAmong(passage(value.origin));

/** Every attribute that had any part in a value or in what it holds, be it only in a condition. */
export const referencesBehind = (value: Value): Reference[] => referencesAmong(ancestry(nestedOrigins([value])));

/**
 * What an unknown value stands for, dotted, such as `var.roles.windows` or `module.eks.cluster_name`. Within one
 * deployment, two values with the same source are equal.
 */
export const sourceOf = (value: Value): string | undefined =>
  value.kind === 'unknown' && !value.parts ? sourceAt(value.origin) : undefined;

function sourceAt(origin: Origin | undefined): string | undefined {
  const { role, name, target, inputs } = firstStepOf(origin) ?? {};
  if (name === undefined) return undefined;
  if (role === 'variable') return `var.${name}`;
  if (target instanceof Instance) return target.isCertain ? `${target.address}.${name}` : undefined;
  const whole = role === 'expression' ? sourceAt(inputs?.[0]) : undefined;
  return whole && `${whole}.${name}`;
}
