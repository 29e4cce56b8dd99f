import type { Logger } from 'pino';
import { createObjectCache } from '../github/cache.js';
import type { GitHub } from '../github/client.js';
import type { CheckPool } from './isolation/pool.js';
import type { JobHandler, JobQueue } from './queue/queue.js';
import { runJob } from './review/run.js';
import type { Services } from './review/services.js';
import type { BotSettings } from './settings/settings.js';
import { logFor } from './telemetry/log.js';
import type { Metrics } from './telemetry/metrics.js';

interface Parts {
  readonly github: GitHub;
  readonly pool: Pick<CheckPool, 'judgeFor'>;
  readonly queue: JobQueue;
  readonly metrics: Metrics;
  readonly log: Logger;
}

/** What the queue runs for each job: the review, with its services, measured and logged. */
export function createJobHandler(
  { cacheBytes, failureConclusion }: Pick<BotSettings, 'cacheBytes' | 'failureConclusion'>,
  { github, pool, queue, metrics, log }: Parts,
): JobHandler {
  const cache = createObjectCache(cacheBytes);
  return async (job, { signal, queuedAt }) => {
    const services: Services = {
      github,
      cache,
      failureConclusion,
      judge: pool.judgeFor(`${job.owner}/${job.repo}`),
      enqueue: (next) => queue.add(next),
      log: logFor(job, log),
    };
    const result = await runJob(job, services, { signal }).catch((error: unknown) => {
      metrics.countUnfinishedJob(error, signal);
      throw error;
    });
    metrics.countFinishedJob(result, queuedAt);
    services.log.info({ conclusion: result.conclusion, ms: Date.now() - queuedAt }, 'Job done');
    // The check does not wait for GitHub to recover, but nobody should have to re-run it once it has.
    if (result.conclusion && result.isProvisional) throw new Error('GitHub could not be read.');
  };
}
