import { hasStatus, isOutOfReach } from '../../github/errors.js';
import { readMergeBase, readPullState, type Pull, type PullState } from '../../github/pulls.js';
import { permalinks } from '../../github/repository.js';
import { pause } from '../../github/timings.js';
import { cancellingOnAbort, CommitCheck } from './commit-check.js';
import { leaveCommit, pullsAt } from './commit.js';
import { applyPlan } from './conversation/apply.js';
import { planConversation, type Plan } from './conversation/plan.js';
import { digestOf } from './digest.js';
import type { PullRequestJob } from './job.js';
import { failedJudgement, judgeChange, type Judgement } from './judgement.js';
import { isSameSubject, pullSubject } from './run-mark.js';
import type { JobContext, JobResult } from './services.js';
import { sharedVerdict, verdictOn, type JudgedPull } from './verdict.js';

/** How often the pull requests on a commit may change under one job before the queue is left to try again. */
const MAX_PASSES = 3;
/** The API can lag behind a webhook. It gets the time of this many retries to catch up. */
const LAG_BACKOFFS = 4;

export async function checkPullRequest(context: JobContext, job: PullRequestJob): Promise<JobResult> {
  const reading = readState(context, job);
  const listing = CommitCheck.on(context, job.headSha);
  const [read] = await Promise.allSettled([reading, listing]);
  const announced = await listing;
  if (read.status === 'rejected') return concludeUnread(context, job, announced, read.reason);

  const { pull, recent } = read.value;
  const checkOn = async (sha: string) => (sha === job.headSha ? announced : CommitCheck.on(context, sha));
  const result = pull.isOpen
    ? await review(context, read.value, await checkOn(pull.headSha))
    : { conclusion: undefined };

  const left = new Set([job.previousHeadSha ?? job.headSha, job.headSha, pull.headSha]);
  if (pull.isOpen) left.delete(pull.headSha);
  for (const sha of left) {
    try {
      await leaveCommit(context, await checkOn(sha), pullSubject(pull), recent);
    } catch (error) {
      // After a forced push, the commit may be gone.
      if (!hasStatus(error, 404, 422)) throw error;
    }
  }
  return result;
}

async function readState({ repository, github, signal }: JobContext, job: PullRequestJob): Promise<PullState> {
  try {
    const state = await readPullState(repository, job.number);
    if (state.pull.headSha !== job.previousHeadSha) return state;
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
  }
  await pause(github.timings.backoffMs * LAG_BACKOFFS, signal);
  return readPullState(repository, job.number);
}

/** The pull request could not be read, but the head that the job names still needs its check. */
async function concludeUnread(
  context: JobContext,
  { number }: PullRequestJob,
  check: CommitCheck,
  error: unknown,
): Promise<JobResult> {
  // With no base, it covers no pull request, so the sweep tries again.
  const subject = pullSubject({ number, baseRef: '' });
  if (isOutOfReach(error) || check.standing.some((each) => isSameSubject(each, subject))) throw error;

  const verdict = verdictOn(
    failedJudgement(context, error),
    permalinks(context.github.webUrl, context.repository, check.sha),
  );
  const run = await check.conclude(subject, verdict, false);
  const concludedAt = Date.now();
  await run.complete();
  await run.settle();
  return { conclusion: verdict.conclusion, report: undefined, concludedAt };
}

/** Another job may have concluded the shared check meanwhile, so the state is read again after each verdict. */
async function review(context: JobContext, first: PullState, firstCheck: CommitCheck): Promise<JobResult> {
  const { sha } = firstCheck;
  const link = permalinks(context.github.webUrl, context.repository, sha);
  let [state, check] = [first, firstCheck];
  let others = await otherPulls(context, state, check);

  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const { pull } = state;
    const subject = pullSubject(pull);
    const push = { id: digestOf(`${sha} ${pull.baseRef}`), sha, link };
    const planFor = (judgement: Judgement, { conversation }: PullState): Plan =>
      judgement.report
        ? planConversation(judgement.report, conversation, push, judgement.mayComment)
        : { unsaid: [], edits: [] };

    const { judgement, verdict, run } = await cancellingOnAbort(context, check, subject, async () => {
      const judged = await check.during(subject, judgeAll(context, pull, others));
      const [{ judgement }] = judged;
      // A repeated job that fails must not take the place of a verdict.
      if (!judgement.report && check.standing.includes(subject)) throw new Error(judgement.cause);
      const verdict = sharedVerdict(judged, link);
      const { unsaid, edits } = planFor(judgement, state);
      return { judgement, verdict, run: await check.conclude(subject, verdict, unsaid.length + edits.length > 0) };
    });
    const result = { conclusion: verdict.conclusion, report: judgement.report, concludedAt: Date.now() };
    await run.complete();

    const judgedFor = [pull, ...others].map(pullSubject).join();
    state = await readPullState(context.repository, pull.number);
    // The next job speaks for the new head.
    if (!state.pull.isOpen || state.pull.headSha !== sha) return result;
    others = await otherPulls(context, state, check);
    if ([state.pull, ...others].map(pullSubject).join() === judgedFor) {
      await applyPlan(context, state, planFor(judgement, state), push);
      await run.settle();
      return result;
    }
    check = await CommitCheck.on(context, sha);
  }
  throw new Error('The pull requests on this commit kept changing.');
}

async function otherPulls(context: JobContext, { pull, recent }: PullState, check: CommitCheck): Promise<Pull[]> {
  return (await pullsAt(context, check, [pull, ...recent])).filter(({ number }) => number !== pull.number);
}

/** The job's own pull request comes first. Those with the same base are the same change. */
async function judgeAll(
  context: JobContext,
  own: Pull,
  others: readonly Pull[],
): Promise<[JudgedPull, ...JudgedPull[]]> {
  const byBase = new Map<string, Judgement>();
  const judge = async (pull: Pull): Promise<JudgedPull> => {
    const judgement =
      byBase.get(pull.baseSha) ??
      (await judgeChange(context, pull.headSha, () => readMergeBase(context.repository, pull)));
    byBase.set(pull.baseSha, judgement);
    return { pull, judgement };
  };

  const judged: [JudgedPull, ...JudgedPull[]] = [await judge(own)];
  for (const pull of others) judged.push(await judge(pull));
  return judged;
}
