// The job that a pull request, a merge-queue entry or a delivery would have had.
import { type Job, JOB_VERSION } from '../review/job.js';
import { isSettled } from '../review/run-mark.js';
import { isReview, type Delivery } from './deliveries.js';
import type { OpenPull, ListedRun } from './listing.js';

/** A job that may have been lost, and how to tell from the newest run on its head that it was not. */
export interface PossiblyLostJob {
  readonly job: Job;
  readonly isAnsweredBy: (run: ListedRun) => boolean;
}

export function possiblyLostJobOf(pull: OpenPull, installationId: number): PossiblyLostJob {
  const { owner, repo, number, headSha } = pull;
  return {
    job: { version: JOB_VERSION, kind: 'pull-request', installationId, owner, repo, number, headSha },
    isAnsweredBy: (run) => isSettled(run, pull),
  };
}

export function possiblyLostJobOfEntry(pull: OpenPull, installationId: number): PossiblyLostJob | undefined {
  const { owner, repo, baseRef, queueEntry } = pull;
  return (
    queueEntry && {
      job: { version: JOB_VERSION, kind: 'merge-group', installationId, owner, repo, baseRef, ...queueEntry },
      isAnsweredBy: (run) => isSettled(run),
    }
  );
}

export function possiblyLostJobOfDelivery(job: Job, delivery: Delivery): PossiblyLostJob {
  const isLater = (run: ListedRun) => Date.parse(run.started_at ?? '') > Date.parse(delivery.delivered_at);
  return { job, isAnsweredBy: job.kind === 'commit' || isReview(delivery) ? isLater : (run) => isSettled(run) };
}
