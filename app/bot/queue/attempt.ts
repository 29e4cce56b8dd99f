import { CommentsPostponed, RetryLater } from '../../github/errors.js';
import type { Job } from '../review/job.js';
import { logFor } from '../telemetry/log.js';
import type { AttemptContext, JobHandler, QueueOptions } from './queue.js';

/** How often a job has been put back. */
export interface RetryCounts {
  readonly failures: number;
  readonly parks: number;
}

export type Attempt =
  /** Done, or given up: the sweep then finds what it left. */
  | { readonly next: 'remove' }
  | { readonly next: 'retry'; readonly delayMs: number; readonly retries: RetryCounts }
  | { readonly next: 'interrupted' };

export const NO_RETRIES: RetryCounts = { failures: 0, parks: 0 };

/** A new request for its key ends the wait of a job that failed, but not of one that met a rate limit. */
export const isBackingOff = ({ failures, parks }: RetryCounts): boolean => failures > 0 && parks === 0;

export const SUPERSEDED = 'A newer push superseded this job.';
export const STOPPING = 'poolguard is stopping.';

const MAX_ATTEMPTS = 5;
/** A rate limit lasts up to an hour. */
const MAX_PARKS = 20;

/** Runs a job once, and says what its queue must do next. Never rejects. */
export async function attemptJob(
  handler: JobHandler,
  job: Job,
  context: AttemptContext,
  { failures, parks }: RetryCounts,
  options: QueueOptions,
): Promise<Attempt> {
  try {
    await handler(job, context);
    return { next: 'remove' };
  } catch (error) {
    const log = logFor(job, options.log);
    if (context.signal.aborted) {
      log.info({ reason: String(context.signal.reason) }, 'Job interrupted');
      return { next: 'interrupted' };
    }
    if (error instanceof RetryLater && parks < MAX_PARKS) {
      log.warn({ delayMs: error.delayMs }, 'Job parked for a rate limit');
      return { next: 'retry', delayMs: error.delayMs, retries: { failures, parks: parks + 1 } };
    }
    if (error instanceof RetryLater || failures + 1 >= MAX_ATTEMPTS) {
      log.error({ err: error }, 'Job given up');
      return { next: 'remove' };
    }
    const backoffMs = Math.round(options.backoffMs * 3 ** failures * (0.75 + Math.random() / 2));
    const delayMs = error instanceof CommentsPostponed ? Math.max(error.delayMs, backoffMs) : backoffMs;
    log.warn({ err: error, delayMs }, 'Job failed, and will be retried');
    return { next: 'retry', delayMs, retries: { failures: failures + 1, parks } };
  }
}
