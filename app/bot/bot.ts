import type { Logger } from 'pino';
import { createGitHub } from '../github/client.js';
import { CheckPool } from './isolation/pool.js';
import { MemoryQueue } from './queue/memory.js';
import type { JobQueue, QueueOptions } from './queue/queue.js';
import { connectRedisQueue } from './queue/redis.js';
import type { BotSettings } from './settings/settings.js';
import { SweepSchedule } from './sweep/schedule.js';
import { Sweep } from './sweep/sweep.js';
import { Metrics } from './telemetry/metrics.js';
import { statusRoutes } from './telemetry/routes.js';
import { RightOfWay } from './webhooks/right-of-way.js';
import { serveRoutes, serveWebhooks } from './webhooks/server.js';
import { createJobHandler } from './work.js';

export interface Bot {
  /** Stops listening and lets the jobs finish. Those that outlast the grace period are interrupted. */
  stop(): Promise<void>;
}

/** The rest of the grace period is for interrupted jobs to close their check runs. */
const SHARE_OF_GRACE_FOR_DRAINING = 0.75;

/** Puts together the parts that the process's role needs. Resolves once it is warm and listening. */
export async function startBot(settings: BotSettings, workerFile: URL, log: Logger): Promise<Bot> {
  const pool = settings.role === 'receiver' ? undefined : new CheckPool(workerFile, settings, log);
  const queue = await openQueue(settings, log);
  const metrics = new Metrics(queue);
  const rightOfWay = new RightOfWay();
  const { appId, privateKey, apiUrl: baseUrl } = settings;
  const github = createGitHub({
    appId,
    privateKey,
    baseUrl,
    log,
    fetch: rightOfWay.fetch,
    observe: metrics.countApiCall,
  });
  await pool?.warm();

  const routes = statusRoutes(queue, metrics);
  const server = await (settings.role === 'worker'
    ? serveRoutes(settings, routes)
    : serveWebhooks(settings, routes, { queue, metrics, log }, rightOfWay.noteArrival));

  let sweeps: SweepSchedule | undefined;
  if (pool) {
    const handleJob = createJobHandler(settings, { github, pool, queue, metrics, log });
    queue.work((job, context) => rightOfWay.lull().then(() => handleJob(job, context)));
    // A process that this one replaces may be draining, with jobs that no queue here knows of.
    const sweep = new Sweep({ github, queue, log, patienceMs: settings.shutdownMs });
    if (settings.sweepIntervalMs > 0)
      sweeps = new SweepSchedule(sweep, settings.sweepIntervalMs, { queue, metrics, log });
  }
  const { host, port, role } = settings;
  log.info({ host, port, role, queue: settings.redisUrl ? 'redis' : 'memory' }, 'Listening');

  return {
    async stop() {
      const drainBy = Date.now() + settings.shutdownMs * SHARE_OF_GRACE_FOR_DRAINING;
      sweeps?.stop();
      await server.close();
      await queue.close(Math.max(0, drainBy - Date.now()));
      await pool?.close();
    },
  };
}

async function openQueue(settings: BotSettings, log: Logger): Promise<JobQueue> {
  const { concurrency, installationConcurrency, queueLimit, redisUrl, leaseMs } = settings;
  const options: QueueOptions = { concurrency, installationConcurrency, limit: queueLimit, backoffMs: 2000, log };
  return redisUrl ? connectRedisQueue({ ...options, url: redisUrl, leaseMs }) : new MemoryQueue(options);
}
