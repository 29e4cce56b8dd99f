// The arguments of a resource in an unread module: what the plan has for those that the module sets.
import type { Instance } from '../modules/instance.js';
import type { Origin } from '../values/origin.js';
import { isMapping, type Value } from '../values/value.js';
import { plannedModuleAt } from './addresses.js';
import { objectsById, objectsByType, sidesOf } from './contents.js';
import { memberOf, type Plan, type PlannedObject } from './plan.js';
import { isLinkable, References, type Target } from './references.js';
import { agree, attributeIn, isBlockList, mapChildren, placedAt } from './values.js';

export interface Surroundings {
  readonly plan: Plan;
  /** Where its values count as written. */
  readonly origin: Origin;
  /** The written call that it is under. */
  readonly call: Instance | undefined;
  /** The step that refers to an attribute of another resource. */
  readonly referenceTo: (object: PlannedObject, attribute: string | undefined) => Origin;
}

const nameOf = (object: Value | undefined) => attributeIn(object, 'name');

/** A provider may list resources of their own among a cluster's blocks, as `node_pool` lists each `…_node_pool`. */
function withoutEchoes(plan: Plan, { type }: PlannedObject, name: string, blocks: Value): Value {
  const echoed = objectsByType(plan).get(`${type.slice(0, type.lastIndexOf('_'))}_${name}`) ?? [];
  const names = echoed.flatMap((other) => Object.values(sidesOf(other)).flatMap((side) => nameOf(side) ?? []));
  if (!isBlockList(blocks) || names.length === 0) return blocks;
  const items = blocks.items.filter((block) => !names.some((taken) => agree(taken, nameOf(block))));
  return items.length > 0 ? { ...blocks, items } : { kind: 'null' };
}

/** The configuration shows no locals, but a live resource is also known by its id, and a cluster by its name. */
function targetByValue(plan: Plan, holder: PlannedObject, name: string, value: Value): Target | undefined {
  if (value.kind !== 'string' || !/(^|_)(id|cluster)$/.test(name)) return undefined;
  const byId = objectsById(plan).get(value.value) ?? [];
  const namesakes = name === 'cluster' ? (objectsByType(plan).get(holder.type.replace(/node_pool$/, name)) ?? []) : [];
  const byName = namesakes.filter(
    (other) => other.prefix === holder.prefix && agree(nameOf(sidesOf(other).after), value),
  );
  const [object, another] = [...byId, ...byName].filter((other) => other !== holder && isLinkable(other.type));
  return object && !another ? { object, attribute: byName.includes(object) ? 'name' : 'id' } : undefined;
}

/** An unknown cluster or template is one that the plan creates. If it creates only one, it is that. */
function targetAmongNew(plan: Plan, holder: PlannedObject, path: string, value: Value): Target | undefined {
  const [, kind, attribute = 'name'] =
    /(?:^|[._])(cluster|launch_template)(?:[._](id|name|version))?$/.exec(path) ?? [];
  if (value.kind !== 'unknown' || kind === undefined) return undefined;
  const family = holder.type.slice(0, holder.type.indexOf('_') + 1);
  const created = [...objectsByType(plan)]
    .flatMap(([type, objects]) => (type.startsWith(family) && type.endsWith(`_${kind}`) ? objects : []))
    .filter(({ actions, prefix }) => actions.includes('create') && (kind === 'cluster' || prefix === holder.prefix));
  const [object, another] = created.filter((other) => other !== holder);
  return object && !another ? { object, attribute } : undefined;
}

export function suppliedArguments(object: PlannedObject, { plan, origin, call, referenceTo }: Surroundings): Value {
  const references = new References(plan, call?.address ?? '');

  const argument = (path: string, value: Value, expression: unknown): Value => {
    const name = path.slice(path.lastIndexOf('.') + 1);
    const step = { role: 'argument', span: origin.span, name } as const;
    const target =
      targetByValue(plan, object, name, value) ??
      references.targetOf(expression, object.prefix) ??
      targetAmongNew(plan, object, path, value);
    if (target && 'input' in target) {
      const given = call?.arguments.value(target.input);
      const isPassedOn = given && (given.kind === 'unknown' || agree(given, value));
      return placedAt({ ...value, sensitive: value.sensitive ?? given?.sensitive }, isPassedOn ? given.origin : step);
    }
    const held =
      target?.attribute === undefined ? undefined : attributeIn(sidesOf(target.object).after, target.attribute);
    const isReference = target && (value.kind === 'unknown' || agree(held, value));
    return placedAt(value, isReference ? { ...step, from: referenceTo(target.object, target.attribute) } : step);
  };

  /** Without `expressions`, as in a `dynamic` block, there is no telling what is set from what the provider adds. */
  const block = (attributes: Value, expressions: unknown, outer = ''): Value => {
    const entries = [...(isMapping(attributes) ? attributes.entries : [])].flatMap(([name, planned]) => {
      const expression = memberOf(expressions, name);
      const value = expression ? planned : withoutEchoes(plan, object, name, planned);
      if (isBlockList(value)) {
        const inner = Array.isArray(expression) && expression.length === value.items.length ? expression : [];
        return [
          [
            name,
            { ...mapChildren(value, (one, at) => block(one, inner[Number(at)], `${outer}${name}.`)), origin },
          ] as const,
        ];
      }
      const isSet = expressions
        ? expression !== undefined
        : value.kind !== 'unknown' || /cluster|_id|launch_template/.test(outer + name);
      return isSet && value.kind !== 'null' ? [[name, argument(outer + name, value, expression)] as const] : [];
    });
    return { kind: 'object', entries: new Map(entries), origin, sensitive: attributes.sensitive };
  };

  const { before, after } = sidesOf(object);
  const expressions = plannedModuleAt(plan, object.prefix)?.resources.get(`${object.type}.${object.name}`);
  return block(after ?? before ?? { kind: 'null' }, expressions);
}
