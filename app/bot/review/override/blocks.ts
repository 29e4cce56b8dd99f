// What keeps a check from passing, in a form that can be compared between commits. Pure.
import { environmentsWith, type Configuration, type Finding } from '../../../../lib/engine.js';
import type { Judgement } from '../judgement.js';
import type { Blocker } from './override.js';

/** What the organisation keeps for its own approvers. */
export interface Locks {
  readonly rules: readonly string[];
  /** Its file, if a mistake there hides which rules it locks. */
  readonly brokenFile: string | undefined;
}

export const UNCHECKED = 'unchecked';

export const locksIn = ({ policy, problems }: Configuration, organisationFile: string | undefined): Locks => ({
  rules: policy.locked?.rules ?? [],
  brokenFile: problems.find(({ file, blocks }) => blocks && file === organisationFile)?.file,
});

export const isBlocked = (judgement: Judgement): boolean =>
  judgement.report ? judgement.report.verdict === 'failed' : judgement.blocks;

export function blocksIn(judgement: Judgement, { rules, brokenFile }: Locks): Blocker[] {
  const isAllLocked = brokenFile !== undefined;
  // A change that was not judged may break any rule.
  if (!judgement.report)
    return judgement.blocks ? [{ topic: UNCHECKED, keys: [UNCHECKED], isLocked: isAllLocked || rules.length > 0 }] : [];

  const { findings, configProblems } = judgement.report;
  return [
    ...configProblems
      .filter(({ blocks }) => blocks)
      .map(({ file, message }) => ({
        topic: 'configuration',
        keys: [JSON.stringify([file, message])],
        isLocked: isAllLocked,
      })),
    ...findings
      .filter(({ blocks }) => blocks)
      .map((finding) => ({
        topic: finding.rule,
        keys: keysOf(finding),
        isLocked: isAllLocked || rules.includes(finding.rule),
      })),
  ];
}

/** A fingerprint stays the same when the fault gets another bad value or spreads to production, which nobody accepted. */
function keysOf(finding: Finding): string[] {
  const { fingerprint, message } = finding;
  return ['', ...environmentsWith(finding)].map((environment) => JSON.stringify([fingerprint, message, environment]));
}
