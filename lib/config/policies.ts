// The `policies` of one config file.
import { didYouMean } from '../nearest.js';
import { POLICY_PREFIX, type PolicyDefinition } from '../policies/definition.js';
import { problemsOfPart } from '../policies/language.js';
import { code } from '../prose.js';
import { nodeAt, type Remark, type YamlNode } from './document.js';
import type { ConfigValues } from './schema.js';

const PARTS = ['when', 'require', 'message'] as const;

export function policiesIn(values: ConfigValues, top: YamlNode, file: string) {
  const lineOf = (...keys: (string | number)[]) => nodeAt(top, ['policies', ...keys]).line;
  const policies = (values.policies ?? []).map((written, index): PolicyDefinition => ({
    id: POLICY_PREFIX + written.id,
    for: written.for ?? 'pool',
    severity: written.severity ?? 'error',
    when: written.when?.toString(),
    require: written.require.toString(),
    message: written.message,
    writtenAt: `${file}:${lineOf(index)}`,
  }));

  const faults = policies.flatMap((policy, index): Remark[] => {
    const first = policies.findIndex(({ id }) => id === policy.id);
    const repeat = {
      line: lineOf(index, 'id'),
      message: `${code(policy.id)} is already defined on line ${lineOf(first)}.`,
    };
    const mistakes = PARTS.flatMap((part) => {
      const text = policy[part];
      return text === undefined
        ? []
        : problemsOfPart(part, text, policy.for).map((message) => ({ line: lineOf(index, part), message }));
    });
    return first < index ? [repeat, ...mistakes] : mistakes;
  });
  // A misspelt lock would hold nothing, and say nothing.
  const ids = policies.map(({ id }) => id);
  const locks = Array.isArray(values.locked?.rules) ? values.locked.rules : [];
  const strayLocks = [...locks.entries()]
    .filter(([, id]) => id.startsWith(POLICY_PREFIX) && !ids.includes(id))
    .map(([index, id]) => ({
      line: nodeAt(top, ['locked', 'rules', index]).line,
      message: `${code(id)} is no policy of this file. ${didYouMean(id, ids) ?? ''}`.trimEnd(),
    }));
  return { policies, faults: [...faults, ...strayLocks] };
}

/** The ids of policies that a file gives a severity or locks. They may be the organisation's, so any is taken. */
export function policyIdsNamedIn(top: YamlNode): string[] {
  const locked = [...(nodeAt(top, ['locked', 'rules']).children?.values() ?? [])].map(({ value }) => value);
  const names = [...(top.children?.get('rules')?.children?.keys() ?? []), ...locked];
  return names.filter((name) => typeof name === 'string').filter((name) => name.startsWith(POLICY_PREFIX));
}
