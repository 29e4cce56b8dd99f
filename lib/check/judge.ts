import { DEFAULT_POLICY, type Policy } from '../config/policy.js';
import type { Rule } from '../rules/rule.js';
import { Difference } from '../terraform/change/difference.js';
import type { ParseCache } from '../terraform/files/parse-cache.js';
import { Revision } from '../terraform/files/revision.js';
import type { Snapshot } from '../terraform/files/snapshot.js';
import { Store } from '../terraform/files/store.js';
import { assemble } from './assemble.js';
import { inspect } from './inspect.js';
import { Inspection } from './inspection.js';
import type { CheckOptions, Outcome, Progress } from './options.js';

/** One round of a check by these rules: the report, or what the snapshot lacks for it. */
export async function judgeBy(
  rules: readonly Rule[],
  snapshot: Snapshot,
  options: CheckOptions,
  cache: ParseCache,
  onProgress?: Progress,
): Promise<Outcome> {
  const { policy, problems } = options.configuration ?? { policy: DEFAULT_POLICY, problems: [] };
  const store = new Store(snapshot, cache);
  const head = new Revision(snapshot.head, store);
  const difference = snapshot.base && new Difference(snapshot.base, head);
  const locked = new Set(policy.locked?.rules);

  const inspectUnder = (under: Policy, isWanted: (rule: string) => boolean, progress?: Progress) => {
    const isOn = (rule: string) => isWanted(rule) && under.rules[rule] !== 'off';
    return inspect(new Inspection(head, difference, { ...options, policy: under, rules, isOn, locked }), progress);
  };
  const own = await inspectUnder(policy, () => true, onProgress);
  // Locked rules are judged again as the organisation sees the repository, where nothing of its own can hide a root.
  const governed =
    policy.locked && locked.size > 0 ? await inspectUnder(policy.locked.policy, (rule) => locked.has(rule)) : undefined;

  const { needs } = store;
  if (needs || !own) return { needs: needs ?? { contents: [], modules: [] } };
  return {
    report: assemble(
      own,
      governed,
      {
        mode: policy.mode,
        isChange: difference !== undefined,
        configProblems: problems,
      },
      difference?.paths,
    ),
  };
}
