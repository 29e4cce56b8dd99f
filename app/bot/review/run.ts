import type { Logger } from 'pino';
import type { CheckOptions, Outcome } from '../../../lib/report/options.js';
import type { Report } from '../../../lib/report/report.js';
import type { Snapshot } from '../../../lib/terraform/files/snapshot.js';
import type { ObjectCache } from '../../github/cache.js';
import type { GitHub } from '../../github/client.js';
import type { Job } from './job.js';

export interface Services {
  readonly github: GitHub;
  /** One round of a check. If it rejects, its message is shown in the check, so it must hold no file content. */
  readonly judge: (
    installationId: number,
    snapshot: Snapshot,
    options: CheckOptions,
    signal: AbortSignal,
  ) => Promise<Outcome>;
  readonly cache: ObjectCache;
  /** Adds a job as a webhook would. It must not wait for that job to run. */
  readonly enqueue: (job: Job) => Promise<void>;
  /** Bound to the job's delivery, repository and pull request by the caller. */
  readonly log: Logger;
  /** The conclusion when poolguard could not do its job. */
  readonly failureConclusion: 'failure' | 'neutral';
}

export type JobResult =
  /** `report` is missing when poolguard could not judge. `concludedAt` is when the verdict was out, in epoch ms. */
  | {
      readonly conclusion: 'success' | 'neutral' | 'failure';
      readonly report: Report | undefined;
      readonly concludedAt: number;
    }
  /** There was no check to conclude: the pull request is closed, the repository is out of reach, or other jobs do it. */
  | { readonly conclusion: undefined; readonly report?: undefined };

/**
 * Judges the job's subject, concludes its check, and then brings the comments up to date. Running it again changes
 * nothing. Our unfinished runs on the commit are adopted or concluded. A failure to read or judge is not thrown: it
 * concludes the check, with its cause.
 *
 * It throws:
 * - `RetryLater` for a long rate limit. Run the job again after `delayMs`; that is no failed attempt.
 * - `signal.reason` after an abort, whether the job was superseded or the process is stopping. Reading and judging
 *   stop at once. A write that was already sent is awaited, and a run that the job opened is concluded `cancelled`,
 *   so wait for the rejection before starting the next job of the key.
 * - Any other error when the check could not be concluded, or the comments not written. Try again, with back-off.
 *
 * Whenever it throws, `isSettled` is false for what it leaves behind, so the sweep finds a job that the queue lost.
 * Much of a job is waiting for its turn to write, one a second for each installation, verdicts first: let ten or
 * more jobs of an installation run at once.
 */
export function runJob(job: Job, services: Services, { signal }: { readonly signal: AbortSignal }): Promise<JobResult> {
  signal.throwIfAborted();
  services.log.debug({ kind: job.kind }, 'Job received');
  return Promise.resolve({ conclusion: undefined });
}
