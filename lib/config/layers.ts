// Lays a repository's config file over the organisation's.
import { RULES } from '../catalogue/rules.js';
import { didYouMean } from '../nearest.js';
import { POLICY_PREFIX, type PolicyDefinition } from '../policies/definition.js';
import { code } from '../prose.js';
import { DEFAULT_POLICY, type Approvers, type Policy } from './policy.js';
import { configuredRoots, normalise } from './roots.js';
import { FAIL_ONS, MODES, RULE_LEVELS, type ConfigValues } from './schema.js';

/** A key of the repository's file that has no effect, and why. */
export interface Overruled {
  readonly keys: readonly (string | number)[];
  readonly message: string;
}

/** What a valid file says. */
export interface ConfigLayer extends Omit<ConfigValues, 'policies'> {
  readonly policies?: readonly PolicyDefinition[];
}

/** The later entry for a key replaces the earlier. */
const lastBy = <T>(items: readonly T[], keyOf: (item: T) => string): T[] => [
  ...new Map(items.map((item) => [keyOf(item), item])).values(),
];

function overlay(below: Policy, values: ConfigLayer): Policy {
  const { policies = [] } = values;
  // A policy's severity is the team's own word, and so counts as a configured one.
  const severities = Object.fromEntries(policies.map(({ id, severity }) => [id, severity]));
  const rules = Object.entries(values.rules ?? {}).flatMap(([id, level]) => (level ? [[id, level] as const] : []));
  const roots = configuredRoots(values.roots ?? []);
  const modules = (values.modules ?? []).map((module) => ({ ...module, folder: normalise(module.folder ?? '.') }));
  return {
    ...below,
    mode: values.mode ?? below.mode,
    failOn: values['fail-on'] ?? below.failOn,
    rules: { ...below.rules, ...severities, ...Object.fromEntries(rules) },
    policies: below.policies || policies.length > 0 ? [...(below.policies ?? []), ...policies] : undefined,
    ignore: [...below.ignore, ...(values.ignore ?? []).map(normalise)],
    roots: lastBy([...below.roots, ...roots], ({ path }) => path),
    modules: lastBy([...below.modules, ...modules], ({ source }) => source.toLowerCase()),
    comments: values.comments ?? below.comments,
  };
}

function approversOf(...layers: [organisation: ConfigLayer, repository: ConfigLayer]): Approvers | undefined {
  const [organisation = [], repository = []] = layers.map(({ override }) => override?.approvers ?? []);
  return organisation.length + repository.length > 0 ? { organisation, repository } : undefined;
}

export function layer(organisation: ConfigLayer, repository: ConfigLayer): { policy: Policy; overruled: Overruled[] } {
  const below = { ...overlay(DEFAULT_POLICY, organisation), allowedModules: organisation['allowed-modules'] ?? [] };
  const locks = organisation.locked;
  const lockable = [...RULES, ...(below.policies ?? [])];
  const lockedRules = locks?.rules === 'all' ? lockable.map(({ id }) => id) : [...new Set(locks?.rules)];
  const overruled: Overruled[] = [];

  /** The value, unless it is weaker than the floor. */
  function atLeast<T extends string>(floor: T, value: T | undefined, order: readonly T[], keys: string[]) {
    if (value === undefined || order.indexOf(value) >= order.indexOf(floor)) return value;
    const written = code(`${keys.at(-1) ?? ''}: ${value}`);
    overruled.push({ keys, message: `${written} has no effect: the organisation has locked it at ${code(floor)}.` });
    return undefined;
  }

  const rules = { ...repository.rules };
  for (const { id, severity } of lockable.filter((rule) => lockedRules.includes(rule.id))) {
    rules[id] = atLeast(below.rules[id] ?? severity, rules[id], RULE_LEVELS, ['rules', id]);
  }
  const policies = repository.policies?.filter(({ id }, index) => {
    const isTaken = below.policies?.some((theirs) => theirs.id === id);
    const message = `This ${code(id)} has no effect: the organisation has a policy of that id. Give it another.`;
    if (isTaken) overruled.push({ keys: ['policies', index], message });
    return !isTaken;
  });
  const { mode, 'fail-on': failOn } = repository;
  const approvers = approversOf(organisation, repository);
  const policy = overlay(
    { ...below, approvers },
    {
      ...repository,
      mode: locks?.mode ? atLeast(below.mode, mode, MODES, ['mode']) : mode,
      'fail-on': locks?.mode ? atLeast(below.failOn, failOn, FAIL_ONS, ['fail-on']) : failOn,
      rules,
      policies,
    },
  );

  const policyIds = (policy.policies ?? []).map(({ id }) => id);
  for (const id of Object.keys(rules).filter((one) => one.startsWith(POLICY_PREFIX) && !policyIds.includes(one))) {
    const message = `${code(id)} has no effect: there is no such policy. ${didYouMean(id, policyIds) ?? ''}`;
    overruled.push({ keys: ['rules', id], message: message.trimEnd() });
  }

  for (const key of ['locked', 'allowed-modules'].filter((key) => key in repository)) {
    overruled.push({ keys: [key], message: `${code(key)} has effect only in the organisation's file.` });
  }
  return {
    policy: lockedRules.length > 0 ? { ...policy, locked: { rules: lockedRules, policy: below } } : policy,
    overruled,
  };
}
