// Lays a repository's settings over the organisation's.
import { RULES } from '../catalogue/rules.js';
import { code } from '../prose.js';
import { DEFAULT_POLICY, type Policy } from './policy.js';
import { FAIL_ONS, MODES, RULE_LEVELS, type Settings } from './settings.js';
import type { Setting } from './shape.js';

/** Something to say about a line of a file. */
export interface Remark {
  readonly line: number;
  readonly message: string;
}

/** The later entry for a key replaces the earlier. */
const lastBy = <T>(items: readonly T[], keyOf: (item: T) => string): T[] => [
  ...new Map(items.map((item) => [keyOf(item), item])).values(),
];

function overlay(below: Policy, settings: Settings): Policy {
  const rules = [...(settings.rules?.value ?? [])].map(([id, { value }]) => [id, value] as const);
  const roots = settings.roots?.value ?? [];
  return {
    ...below,
    mode: settings.mode?.value ?? below.mode,
    failOn: settings['fail-on']?.value ?? below.failOn,
    rules: { ...below.rules, ...Object.fromEntries(rules) },
    ignore: [...below.ignore, ...(settings.ignore?.value ?? [])],
    roots: lastBy([...below.roots, ...roots.map(({ path }) => joinRoot(path, roots))], ({ path }) => path),
    modules: lastBy([...below.modules, ...(settings.modules?.value ?? [])], ({ source }) => source.toLowerCase()),
    comments: settings.comments?.value ?? below.comments,
  };
}

/** A root that one file lists twice has the environments of both entries. */
const joinRoot = (path: string, roots: Policy['roots']): Policy['roots'][number] => ({
  path,
  environments: roots.filter((root) => root.path === path).flatMap(({ environments }) => environments),
});

/** The policy, and a remark on each of the repository's settings that has no effect. */
export function layer(organisation: Settings, repository: Settings): { policy: Policy; remarks: Remark[] } {
  const below = {
    ...overlay(DEFAULT_POLICY, organisation),
    allowedModules: organisation['allowed-modules']?.value ?? [],
  };
  const locks = organisation.locked?.value;
  const lockedRules = [...new Set(locks?.rules?.value)];
  const remarks: Remark[] = [];

  function weakens<T extends string>(
    key: string,
    setting: Setting<T> | undefined,
    floor: T,
    order: readonly T[],
  ): boolean {
    if (!setting || order.indexOf(setting.value) >= order.indexOf(floor)) return false;
    const message = `${code(`${key}: ${setting.value}`)} has no effect: the organisation has locked it at ${code(floor)}.`;
    remarks.push({ line: setting.line, message });
    return true;
  }

  const rules = new Map(repository.rules?.value);
  for (const { id, severity } of RULES.filter((rule) => lockedRules.includes(rule.id))) {
    if (weakens(id, rules.get(id), below.rules[id] ?? severity, RULE_LEVELS)) rules.delete(id);
  }
  const isModeLocked = locks?.mode?.value === true;
  const { mode, 'fail-on': failOn } = repository;
  const policy = overlay(below, {
    ...repository,
    mode: isModeLocked && weakens('mode', mode, below.mode, MODES) ? undefined : mode,
    'fail-on': isModeLocked && weakens('fail-on', failOn, below.failOn, FAIL_ONS) ? undefined : failOn,
    rules: repository.rules && { ...repository.rules, value: rules },
  });

  for (const key of ['locked', 'allowed-modules'] as const) {
    const setting = repository[key];
    if (setting)
      remarks.push({ line: setting.line, message: `${code(key)} has effect only in the organisation's file.` });
  }
  return {
    policy: lockedRules.length > 0 ? { ...policy, locked: { rules: lockedRules, policy: below } } : policy,
    remarks: remarks.sort((a, b) => a.line - b.line),
  };
}
