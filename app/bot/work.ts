import type { Logger } from 'pino';
import { createObjectCache } from '../github/cache.js';
import type { GitHub } from '../github/client.js';
import type { CheckThreads } from './isolation/threads.js';
import type { JobHandler, JobQueue } from './queue/queue.js';
import { runJob } from './review/run.js';
import type { Services } from './review/services.js';
import type { BotOptions } from './options/options.js';
import { logFor } from './telemetry/log.js';
import type { Metrics } from './telemetry/metrics.js';

interface JobHandlerParts {
  readonly github: GitHub;
  readonly threads: Pick<CheckThreads, 'judgeFor'>;
  readonly queue: JobQueue;
  readonly metrics: Metrics;
  readonly log: Logger;
}

/** What the queue runs for each job: the review, with its services, measured and logged. */
export function createJobHandler(
  { cacheBytes, failureConclusion }: Pick<BotOptions, 'cacheBytes' | 'failureConclusion'>,
  { github, threads, queue, metrics, log }: JobHandlerParts,
): JobHandler {
  const cache = createObjectCache(cacheBytes);
  return async (job, { signal, queuedAt, beforeWrite }) => {
    const services: Services = {
      github: { ...github, installation: (id, until) => github.installation(id, until, beforeWrite) },
      cache,
      failureConclusion,
      judge: threads.judgeFor(`${job.owner}/${job.repo}`),
      enqueue: (next) => queue.add(next),
      countOverride: metrics.countOverride,
      log: logFor(job, log),
    };
    const result = await runJob(job, services, { signal }).catch((error: unknown) => {
      metrics.countUnfinishedJob(error, signal);
      throw error;
    });
    metrics.countFinishedJob(result, queuedAt);
    metrics.noteCacheFullness(cache.fullness());
    services.log.info({ conclusion: result.conclusion, ms: Date.now() - queuedAt }, 'Job done');
    // The check does not wait for GitHub to recover, but nobody should have to re-run it once it has.
    if (result.conclusion && result.isProvisional) throw new Error('GitHub could not be read.');
    if (result.conclusion && result.postponed) throw result.postponed;
  };
}
