// Where an expression in a plan's configuration leads, through the variables and outputs of modules.
import { callsIn, plannedModuleAt } from './addresses.js';
import { callsByBlock, objectsByBlock } from './contents.js';
import { memberOf, type Plan, type PlannedObject } from './plan.js';

/** An attribute of a resource, or an input of a call that is written in the repository. */
export type Target =
  { readonly object: PlannedObject; readonly attribute: string | undefined } | { readonly input: string };

/**
 * What a pool is made of, as opposed to roles or networks. A plan lacks too many of the references to those for a
 * rule to argue from the ones that it has.
 */
export const isLinkable = (type: string): boolean =>
  /^(?!data\.).*_(cluster|launch_template|launch_configuration|machine_config|node_template)(_v2)?$/.test(type);

const REFERENCE = /^([\w-]+)\.([\w-]+)(\[(?:\d+|"(?:[^"\\]|\\.)*")\])?(?:\.([\w-]+))?/;

/** The plan lists `a.b.c` and then `a.b`. Only the longest says anything. */
function referencesIn(expression: unknown): string[] {
  const listed = memberOf(expression, 'references');
  const all = Array.isArray(listed) ? [...new Set(listed.map(String))] : [];
  return all.filter((one) => !all.some((other) => other.startsWith(`${one}.`) || other.startsWith(`${one}[`)));
}

/** The one instance that a reference can mean. */
function onlyOne<T extends { address: string }>(all: readonly T[] = [], step = ''): T | undefined {
  const [only, another] = all.filter(({ address }) => address.endsWith(step));
  return another ? undefined : only;
}

/** Follows references in the modules under one written call, whose inputs are not followed further. */
export class References {
  constructor(
    private readonly plan: Plan,
    private readonly writtenCall: string,
  ) {}

  /** What an expression in the module at `prefix` is made of, if that is one thing. */
  targetOf(expression: unknown, prefix: string): Target | undefined {
    const targets = this.#follow(expression, prefix, new Set());
    const objects = targets.filter((target) => target && 'object' in target);
    // Beside a resource there are often switches, as in `var.create ? aws_eks_cluster.this[0].name : ""`.
    const candidates = objects.length > 0 ? objects : targets;
    return candidates.length === 1 ? candidates[0] : undefined;
  }

  /** With `undefined` for each reference that cannot be followed. */
  #follow(expression: unknown, prefix: string, seen: Set<string>): (Target | undefined)[] {
    const { plan } = this;
    return referencesIn(expression).flatMap((reference) => {
      if (seen.has(prefix + reference)) return [];
      seen.add(prefix + reference);
      const [, space = '', name = '', step, attribute] = REFERENCE.exec(reference) ?? [];
      if (space === 'var') {
        const call = callsIn(prefix).at(-1);
        if (!call || reference !== `var.${name}`) return [undefined];
        if (call.address === this.writtenCall) return [{ input: name }];
        const { inputs } = plannedModuleAt(plan, call.prefix)?.calls.get(call.name) ?? {};
        return this.#follow(memberOf(inputs, name), call.prefix, seen);
      }
      const block = `${prefix}${space}.${name}`;
      if (space === 'module') {
        const call = onlyOne(callsByBlock(plan).get(block), step);
        const output = call && memberOf(plannedModuleAt(plan, `${call.address}.`)?.outputs, attribute ?? '');
        return call && output ? this.#follow(output, `${call.address}.`, seen) : [undefined];
      }
      const object = onlyOne(objectsByBlock(plan).get(block), step);
      return [object && isLinkable(object.type) ? { object, attribute } : undefined];
    });
  }
}
