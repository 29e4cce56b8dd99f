// A check belongs to a commit, and several things can have that commit as their head.
import { readPulls, readRecentPulls, type Pull } from '../../github/pulls.js';
import { CommitCheck } from './commit-check.js';
import { JOB_VERSION } from './job.js';
import { mergeGroupBaseIn, pullNumberIn } from './run-mark.js';
import type { JobContext } from './services.js';

/**
 * The open pull requests whose head is the check's commit. GitHub cannot be asked that for a fork, but each of
 * them was either updated lately or is named by a run on the commit.
 */
export async function pullsAt(context: JobContext, check: CommitCheck, recent: readonly Pull[]): Promise<Pull[]> {
  const named = new Set(check.subjects.flatMap((subject) => pullNumberIn(subject) ?? []));
  for (const { number } of recent) named.delete(number);
  return [...recent, ...(await readPulls(context.repository, [...named]))]
    .filter(({ isOpen, headSha }) => isOpen && headSha === check.sha)
    .sort((a, b) => a.number - b.number);
}

function followUp({ job }: JobContext, headSha: string) {
  const { installationId, owner, repo, deliveryId } = job;
  return { version: JOB_VERSION, installationId, owner, repo, headSha, deliveryId } as const;
}

/** Hands a re-run to the jobs that own the commit's check, so that no two jobs write to one pull request. */
export async function rerunCommit(context: JobContext): Promise<void> {
  const { job, repository, enqueue } = context;
  const [check, recent] = await Promise.all([CommitCheck.on(context, job.headSha), readRecentPulls(repository)]);
  const pulls = await pullsAt(context, check, recent);
  const [baseSha] = check.subjects.flatMap((subject) => mergeGroupBaseIn(subject) ?? []);

  // One new run is enough: it judges them all.
  for (const [index, { number }] of pulls.entries()) {
    await enqueue({ ...followUp(context, check.sha), kind: 'pull-request', number, isRerun: index === 0 });
  }
  if (pulls.length > 0) return;
  if (baseSha === undefined) await check.cancel();
  else await enqueue({ ...followUp(context, check.sha), kind: 'merge-group', baseSha, isRerun: true });
}

/** A pull request has moved on or closed: its run there ends, and those that stay get a verdict without it. */
export async function leaveCommit(
  context: JobContext,
  check: CommitCheck,
  subject: string,
  recent: readonly Pull[],
): Promise<void> {
  await check.cancel(subject);
  for (const { number } of await pullsAt(context, check, recent)) {
    if (number !== pullNumberIn(subject))
      await context.enqueue({ ...followUp(context, check.sha), kind: 'pull-request', number });
  }
}
