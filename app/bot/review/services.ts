import type { Logger } from 'pino';
import type { CheckOptions, Outcome } from '../../../lib/report/options.js';
import type { Report } from '../../../lib/report/report.js';
import type { Snapshot } from '../../../lib/terraform/files/snapshot.js';
import type { ObjectCache } from '../../github/cache.js';
import type { GitHub } from '../../github/client.js';
import type { Repository } from '../../github/repository.js';
import type { Job } from './job.js';
import type { Conclusion } from './verdict.js';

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

/** What the steps of one job share. */
export interface JobContext extends Services {
  readonly job: Job;
  readonly signal: AbortSignal;
  /** The job's repository, on a client that stops with `signal`. */
  readonly repository: Repository;
}

export type JobResult =
  /** `report` is missing when poolguard could not judge. `concludedAt` is when the verdict was out, in epoch ms. */
  | { readonly conclusion: Conclusion; readonly report: Report | undefined; readonly concludedAt: number }
  /** There was no check to conclude: the pull request is closed, the repository is out of reach, or other jobs do it. */
  | { readonly conclusion: undefined; readonly report?: undefined };
