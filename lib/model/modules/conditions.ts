// The validations and preconditions that the inputs of a module fail.
import type { Block } from '../../hcl/ast.js';
import type { Allowed } from '../../knowledge/modules/facts.js';
import { oncePer } from '../../lazy.js';
import { code, listed } from '../../prose.js';
import type { Located, Setting, Subject } from '../../resources/index.js';
import { culpritOf, failedAmong, preconditionsOf, restsOnUnset } from '../../terraform/contracts/conditions.js';
import type { FailedCondition } from '../../terraform/contracts/conditions.js';
import type { Scope } from '../../terraform/expressions/scope.js';
import { blocksOf } from '../../terraform/files/syntax.js';
import type { Instance } from '../../terraform/modules/instance.js';
import type { ModuleInstance } from '../../terraform/modules/module-instance.js';
import { passage } from '../../terraform/values/origin.js';
import type { Value } from '../../terraform/values/value.js';
import type { Site } from '../model.js';
import { pathText, settingOf } from './places.js';
import { knownPartsOf } from './refusals.js';
import { modulesLeadingToPools, unlessPastLimit, type ModuleUse } from './uses.js';

export interface UnmetCondition {
  /** Tells it from the subject's other conditions. */
  readonly id: string;
  /** The input, or the part of one, that a validation is about. */
  readonly path?: string;
  readonly at: Setting<unknown>;
  readonly condition?: Located;
  /** A sentence: what the module asks for. */
  readonly demand: string | undefined;
}

const isWrittenOut = ({ origin }: Value) => ![...passage(origin)].some(({ role }) => /^(default|absent)$/.test(role));

function failureOf(failed: FailedCondition, id: string, site: Site, culprit?: Value): UnmetCondition[] {
  const { values, message, origin, position } = failed;
  const offender = culprit ?? values.find(isWrittenOut) ?? values[0];
  if (!offender || restsOnUnset(values, site.deployment.root)) return [];
  const text = message?.kind === 'string' ? message : undefined;
  const demand = text && `The module says: ${code(text.value.trim())}`;
  return [
    {
      id: `${id}${position}`,
      at: settingOf(offender, [...values, ...(text ? [text] : [])]),
      condition: { origin },
      demand,
    },
  ];
}

function failedInSource({ site, names }: ModuleUse, { module, scope, call }: ModuleInstance): UnmetCondition[] {
  return (call ? [...module.variables.keys()] : names).flatMap((name) => {
    const variable = module.variables.get(name);
    if (!variable || variable.body.blocks.length === 0 || module.duplicated.has(variable)) return [];
    const failures = () =>
      failedAmong(blocksOf(variable.body, 'validation'), scope).flatMap((failed) =>
        failureOf(failed, `${name} `, site, culpritOf(variable, failed.position, scope)),
      );
    return (unlessPastLimit(failures) ?? []).map((failure) => ({ ...failure, path: name }));
  });
}

/** Completes "it must …", for a value that is not allowed. */
function demandOn(value: Value, { oneOf, min, max, minLength, maxLength }: Allowed): string | undefined {
  if (value.kind === 'number') {
    if (value.value < (min ?? -Infinity)) return `be ${min} or more`;
    return value.value > (max ?? Infinity) ? `be ${max} or less` : undefined;
  }
  if (value.kind !== 'string') return undefined;
  if (oneOf && !oneOf.includes(value.value)) return `be ${listed(oneOf.map(code), 'or')}`;
  // Terraform counts graphemes, which only in ASCII are the string's length.
  if (!/^[ -~]*$/.test(value.value)) return undefined;
  if (value.value.length < (minLength ?? 0)) return `have ${minLength} characters or more`;
  return value.value.length > (maxLength ?? Infinity) ? `have ${maxLength} characters or fewer` : undefined;
}

function failedInKnowledge(use: ModuleUse): UnmetCondition[] {
  const release = use.mapped?.release;
  if (!release || release.match === 'outdated') return [];
  return use.names.flatMap((name) => {
    const input = release.inputs.get(name);
    const given = input && use.given(name);
    return (given ? [...knownPartsOf(given, input, [name])] : []).flatMap(([value, part, steps]) => {
      const demand = demandOn(value, part);
      if (demand === undefined || restsOnUnset([value], use.site.deployment.root)) return [];
      const path = pathText(steps);
      return { id: path, path, at: settingOf(value), demand: `It must ${demand}.` };
    });
  });
}

export function failedValidationsOf(use: ModuleUse): UnmetCondition[] {
  if (!use.isCertain) return [];
  return use.evaluated ? failedInSource(use, use.evaluated) : failedInKnowledge(use);
}

/** What has preconditions: a cluster or pool, a resource that is there only to hold some, or a module's output. */
export interface Guarded extends Subject {
  failures(): UnmetCondition[];
}

const GUARD_TYPES = ['terraform_data', 'null_resource'];

function guarded(site: Site, instance: Instance, address: string, checks: Block[], scope: Scope): Guarded[] {
  const failed = () => unlessPastLimit(() => failedAmong(checks, scope)) ?? [];
  const failures = () => failed().flatMap((one) => failureOf(one, '', site));
  return instance.isCertain && checks.length > 0 ? [{ instance, address, origin: instance.origin, failures }] : [];
}

const guardsIn = (module: ModuleInstance): Instance[] =>
  [...module.module.resources.values()]
    .filter((block) => GUARD_TYPES.includes(block.labels[0] ?? '') && preconditionsOf(block).length > 0)
    .flatMap((block) => unlessPastLimit(() => module.expand(block).instances) ?? []);

export const guardedIn = oncePer((site: Site): Guarded[] => {
  const modules = modulesLeadingToPools(site);
  const resources = [...site.clusters, ...site.pools].map(({ instance }) => instance).concat(modules.flatMap(guardsIn));
  return [
    ...[...new Set(resources)].flatMap((one) =>
      guarded(site, one, one.address, preconditionsOf(one.block), one.arguments.scope),
    ),
    ...modules.flatMap(({ call, module, prefix, scope }) =>
      [...module.outputs].flatMap(([name, { body }]) =>
        call ? guarded(site, call, `${prefix}output.${name}`, blocksOf(body, 'precondition'), scope) : [],
      ),
    ),
  ];
});
