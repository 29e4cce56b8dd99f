import { permalinks } from '../../github/repository.js';
import { cancellingOnAbort, CommitCheck } from './commit-check.js';
import type { MergeGroupJob } from './job.js';
import { judgeChange } from './judgement.js';
import { mergeGroupSubject } from './run-mark.js';
import type { JobContext, JobResult } from './services.js';
import { verdictOn } from './verdict.js';

/** Judges the queue's own commit, since two sound changes can clash. It has no conversation. */
export async function checkMergeGroup(context: JobContext, { headSha, baseSha }: MergeGroupJob): Promise<JobResult> {
  const subject = mergeGroupSubject(baseSha);
  const check = await CommitCheck.on(context, headSha);

  return cancellingOnAbort(context, check, subject, async () => {
    const judging = judgeChange(context, headSha, () => Promise.resolve(baseSha));
    const judgement = await check.during(subject, judging);
    if (!judgement.report && check.standing.includes(subject)) throw new Error(judgement.cause);

    const verdict = verdictOn(judgement, permalinks(context.github.webUrl, context.repository, headSha));
    const run = await check.conclude(subject, verdict, false);
    const concludedAt = Date.now();
    await run.complete();
    await run.settle();
    return { conclusion: verdict.conclusion, report: judgement.report, concludedAt };
  });
}
