import { permalinks } from '../../github/repository.js';
import { CommitCheck } from './commit-check.js';
import { deliverVerdict } from './deliver.js';
import type { MergeGroupJob } from './job.js';
import { judgeChange } from './judgement.js';
import { mergeGroupSubject } from './run-mark.js';
import type { JobContext, JobResult } from './services.js';
import { verdictOn } from './verdict.js';

/** Judges the queue's own commit, since two sound changes can clash. It has no conversation. */
export async function checkMergeGroup(context: JobContext, { headSha, baseSha }: MergeGroupJob): Promise<JobResult> {
  const link = permalinks(context.github.webUrl, context.repository, headSha);
  const check = await CommitCheck.on(context, headSha);
  const deciding = judgeChange(context, headSha, () => Promise.resolve(baseSha)).then((judgement) => ({
    judgement,
    verdict: verdictOn(judgement, link),
    owesComments: false,
  }));

  const { result, settle } = await deliverVerdict(context, check, mergeGroupSubject(baseSha), deciding);
  await settle();
  return result;
}
