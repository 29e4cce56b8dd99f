import type { Logger } from 'pino';
import type { Probot } from 'probot';
import type { JobQueue } from '../queue/queue.js';
import { logFor } from '../telemetry/log.js';
import type { Metrics } from '../telemetry/metrics.js';
import { EVENTS, jobFor } from './events.js';

export interface Receiver {
  readonly queue: Pick<JobQueue, 'add'>;
  readonly metrics: Metrics;
  readonly log: Logger;
}

/** The Probot app. It only queues, since Probot answers a delivery when its handlers are done. */
export function handleWebhooks(app: Probot, { queue, metrics, log }: Receiver): void {
  app.on([...EVENTS], async ({ name, id, payload }) => {
    const job = jobFor(name, id, payload);
    if (!job) return;
    try {
      await queue.add(job);
    } catch (error) {
      metrics.countDelivery(name, 'refused');
      logFor(job, log).error({ err: error }, 'Delivery refused');
      // GitHub then lists the delivery as failed, where the sweep and the App's owner can find it.
      throw Object.assign(new Error('The job could not be queued.'), { status: 503 });
    }
    metrics.countDelivery(name, 'queued');
    logFor(job, log).info({ trigger: `${name}.${payload.action}` }, 'Job queued');
  });
}
