// Which reviews ask for an override, and what is wrong with them on their face. Pure.
import type { CheckRun } from '../../../github/checks.js';
import type { Opinion } from '../../../github/opinions.js';
import { isSameSubject, parseMark, pullSubject } from '../run-mark.js';
import { reasonIn } from './command.js';
import type { Refusal } from './override.js';

export interface OverrideAttempt extends Opinion {
  readonly reason: string;
  readonly flaw: Refusal | undefined;
}

/** Newest first. */
export function attemptsIn(opinions: readonly Opinion[]): OverrideAttempt[] {
  return opinions
    .flatMap((opinion, index) => {
      const reason = reasonIn(opinion.body);
      return reason === undefined
        ? []
        : [{ ...opinion, reason, flaw: flawOf(opinion, reason, opinions.slice(index + 1)) }];
    })
    .reverse();
}

function flawOf(opinion: Opinion, reason: string, later: readonly Opinion[]): Refusal | undefined {
  const withdraws = ({ login, state }: Opinion) =>
    login === opinion.login && (state === 'CHANGES_REQUESTED' || state === 'DISMISSED');
  if (opinion.isEditedByOther) return 'edited';
  if (opinion.isByAuthor) return 'author';
  if (opinion.state === 'DISMISSED') return 'dismissed';
  if (opinion.state !== 'APPROVED') return 'not-approving';
  if (later.some(withdraws)) return 'withdrawn';
  return reason === '' ? 'no-reason' : undefined;
}

/** Whether the check that the reviewer saw was for another base branch. `runs` are the reviewed commit's, newest first. */
export function sawOtherBase(
  { submittedAt }: OverrideAttempt,
  pull: { number: number; baseRef: string },
  runs: readonly CheckRun[],
): boolean {
  const subject = pullSubject(pull);
  const unread = pullSubject({ ...pull, baseRef: '' });
  const seen = runs
    .filter((run) => Date.parse(run.started_at ?? '') <= submittedAt)
    .map((run) =>
      (parseMark(run.external_id)?.subjects ?? []).filter((each) => isSameSubject(each, subject) && each !== unread),
    )
    .find((subjects) => subjects.length > 0);
  return seen !== undefined && !seen.includes(subject);
}
