import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { RetryLater } from '../../github/errors.js';
import type { ApiCall } from '../../github/transport.js';
import type { JobQueue } from '../queue/queue.js';
import type { JobResult } from '../review/services.js';

/** No label holds a name from a repository. docs/operating.md lists the metrics. */
export class Metrics {
  readonly #registry = new Registry();

  readonly #deliveries = this.#counter('deliveries_total', 'Deliveries that asked for a job.', ['event', 'result']);
  readonly #jobs = this.#counter('jobs_total', 'Attempts at a job, by how they ended.', ['result']);
  readonly #conclusions = this.#counter('conclusions_total', 'Checks concluded.', ['conclusion', 'judged']);
  readonly #findings = this.#counter('findings_total', 'New findings in checks.', ['rule', 'severity']);
  readonly #overrides = this.#counter('overrides_total', 'Reviews that let a check through.', ['level', 'subject']);
  readonly #apiCalls = this.#counter('api_requests_total', 'Requests to GitHub.', ['method', 'route', 'status']);
  readonly #sweeps = this.#counter('sweeps_total', 'Sweeps, by how they ended.', ['result']);
  readonly #recoveries = this.#counter('sweep_jobs_total', 'Jobs that a sweep queued.', []);
  readonly #rateLimit = this.#gauge('rate_limit_remaining', 'As GitHub last reported.', ['installation', 'resource']);
  readonly #queueUp = this.#gauge('queue_up', '1 when the queue answers.', []);
  readonly #queueDepth = this.#gauge('queue_depth', 'Jobs in the queue.', ['state']);
  readonly #queueAge = this.#gauge('queue_age_seconds', 'Age of the oldest unfinished job.', []);
  readonly #cacheFullness = this.#gauge('cache_full_ratio', 'The share of POOLGUARD_CACHE_MB in use.', []);
  readonly #verdictTime = new Histogram({
    name: 'poolguard_verdict_seconds',
    help: 'From the queueing of a job to the conclusion of its check.',
    buckets: [0.5, 1, 2, 5, 10, 20, 30, 60, 120, 300, 900, 3600],
    registers: [this.#registry],
  });

  constructor(private readonly queue: Pick<JobQueue, 'measure'>) {
    collectDefaultMetrics({ register: this.#registry });
  }

  countDelivery(event: string, result: 'queued' | 'refused'): void {
    this.#deliveries.inc({ event, result });
  }

  readonly countApiCall = ({ installationId, method, route, status, rateLimit }: ApiCall): void => {
    this.#apiCalls.inc({ method, route, status: status ?? 'none' });
    if (!rateLimit) return;
    this.#rateLimit.set({ installation: installationId ?? 'app', resource: rateLimit.resource }, rateLimit.remaining);
  };

  readonly countOverride = (level: string, subject: string): void => {
    this.#overrides.inc({ level, subject });
  };

  countFinishedJob(result: JobResult, queuedAt: number): void {
    this.#jobs.inc({ result: 'done' });
    if (!result.conclusion) return;
    this.#conclusions.inc({ conclusion: result.conclusion, judged: String(result.report !== undefined) });
    this.#verdictTime.observe(Math.max(0, result.concludedAt - queuedAt) / 1000);
    for (const finding of result.report?.findings ?? []) {
      if (finding.new) this.#findings.inc({ rule: finding.rule, severity: finding.severity });
    }
  }

  countUnfinishedJob(error: unknown, signal: AbortSignal): void {
    if (signal.aborted) this.#jobs.inc({ result: 'interrupted' });
    else this.#jobs.inc({ result: error instanceof RetryLater ? 'parked' : 'failed' });
  }

  noteCacheFullness(share: number): void {
    this.#cacheFullness.set(share);
  }

  countSweep(result: 'done' | 'failed', jobs: number): void {
    this.#sweeps.inc({ result });
    this.#recoveries.inc(jobs);
  }

  async render(): Promise<{ readonly contentType: string; readonly text: string }> {
    // The other metrics matter most when Redis is down.
    const size = await this.queue.measure().catch(() => undefined);
    this.#queueUp.set(size ? 1 : 0);
    if (size) {
      for (const state of ['waiting', 'running'] as const) this.#queueDepth.set({ state }, size[state]);
      this.#queueAge.set(size.oldestMs / 1000);
    }
    return { contentType: this.#registry.contentType, text: await this.#registry.metrics() };
  }

  #counter<const Label extends string>(name: string, help: string, labelNames: readonly Label[]): Counter<Label> {
    return new Counter({ name: `poolguard_${name}`, help, labelNames, registers: [this.#registry] });
  }

  #gauge<const Label extends string>(name: string, help: string, labelNames: readonly Label[]): Gauge<Label> {
    return new Gauge({ name: `poolguard_${name}`, help, labelNames, registers: [this.#registry] });
  }
}
