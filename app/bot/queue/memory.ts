import { type Job, jobKey } from '../review/job.js';
import { FairSlots } from '../fair-slots.js';
import { attemptJob, isBackingOff, NO_RETRIES, type RetryCounts, STOPPING, SUPERSEDED } from './attempt.js';
import { mergeJobs, supersedes } from './merge.js';
import {
  installationLimit,
  type JobHandler,
  type JobQueue,
  QueueFull,
  type QueueOptions,
  type QueueSize,
} from './queue.js';

interface JobRequest {
  readonly job: Job;
  readonly queuedAt: number;
}

/** All that the queue holds for one key. */
interface QueuedJob {
  readonly key: string;
  /** Waiting, parked or running. */
  current: JobRequest;
  /** What arrived while `current` was running. */
  following?: JobRequest | undefined;
  retries: RetryCounts;
  running?: AbortController | undefined;
  parked?: NodeJS.Timeout | undefined;
}

const merge = (older: JobRequest | undefined, newer: JobRequest): JobRequest =>
  older ? { job: mergeJobs(older.job, newer.job), queuedAt: older.queuedAt } : newer;

/** The default queue. It dies with its process: the sweep finds what it held. */
export class MemoryQueue implements JobQueue {
  readonly #entries = new Map<string, QueuedJob>();
  readonly #sizes = new Map<number, number>();
  readonly #claims = new Map<string, number>();
  readonly #slots: FairSlots<number>;
  /** Of the jobs that are running or waiting for a turn. */
  readonly #attempts = new Set<Promise<void>>();
  #handler: JobHandler | undefined;
  #isClosed = false;

  constructor(private readonly options: QueueOptions) {
    this.#slots = new FairSlots(options.concurrency, options.installationConcurrency);
  }

  add(job: Job): Promise<void> {
    if (this.#isClosed) return Promise.reject(new Error(STOPPING));
    const key = jobKey(job);
    const request = { job, queuedAt: Date.now() };
    const entry = this.#entries.get(key);
    if (entry?.running) {
      entry.following = merge(entry.following, request);
      if (supersedes(job, entry.current.job)) entry.running.abort(new Error(SUPERSEDED));
    } else if (entry) {
      entry.current = merge(entry.current, request);
      if (entry.parked && isBackingOff(entry.retries)) this.#wake(entry);
    } else {
      if (!this.#hasRoomFor(job)) return Promise.reject(new QueueFull());
      this.#insert({ key, current: request, retries: NO_RETRIES });
    }
    return Promise.resolve();
  }

  has(key: string): Promise<boolean> {
    return Promise.resolve(this.#entries.has(key));
  }

  work(handler: JobHandler): void {
    this.#handler = handler;
    for (const entry of this.#entries.values()) this.#schedule(entry);
  }

  claim(name: string, ms: number): Promise<boolean> {
    const isFree = (this.#claims.get(name) ?? 0) <= Date.now();
    if (isFree) this.#claims.set(name, Date.now() + ms);
    return Promise.resolve(isFree);
  }

  onRecovery(): void {
    // It has no outages.
  }

  isReachable(): Promise<boolean> {
    return Promise.resolve(!this.#isClosed);
  }

  measure(): Promise<QueueSize> {
    const entries = [...this.#entries.values()];
    const running = entries.filter((entry) => entry.running).length;
    const oldestMs = entries.reduce((oldest, { current }) => Math.max(oldest, Date.now() - current.queuedAt), 0);
    return Promise.resolve({ waiting: entries.length - running, running, oldestMs });
  }

  /** Waiting jobs are run too, since no other process can take them. */
  async close(drainMs: number): Promise<void> {
    const deadline = setTimeout(() => {
      this.#shut();
    }, drainMs);
    while (this.#attempts.size > 0) await Promise.all(this.#attempts);
    clearTimeout(deadline);
    this.#shut();
    if (this.#entries.size > 0) this.options.log.warn({ jobs: this.#entries.size }, 'Jobs left for the next sweep');
  }

  #shut(): void {
    this.#isClosed = true;
    for (const { running, parked } of this.#entries.values()) {
      running?.abort(new Error(STOPPING));
      clearTimeout(parked);
    }
  }

  #hasRoomFor({ installationId }: Job): boolean {
    const own = this.#sizes.get(installationId) ?? 0;
    return this.#entries.size < this.options.limit && own < installationLimit(this.options);
  }

  #insert(entry: QueuedJob): void {
    this.#entries.set(entry.key, entry);
    this.#resize(entry, 1);
    this.#schedule(entry);
  }

  #remove(entry: QueuedJob): void {
    this.#entries.delete(entry.key);
    this.#resize(entry, -1);
  }

  #resize({ current: { job } }: QueuedJob, change: 1 | -1): void {
    const size = (this.#sizes.get(job.installationId) ?? 0) + change;
    if (size === 0) this.#sizes.delete(job.installationId);
    else this.#sizes.set(job.installationId, size);
  }

  #schedule(entry: QueuedJob): void {
    const handler = this.#handler;
    if (!handler) return;
    const turn = this.#slots.take(entry.current.job.installationId, () => this.#run(entry, handler));
    this.#attempts.add(turn);
    void turn.then(() => this.#attempts.delete(turn));
  }

  async #run(entry: QueuedJob, handler: JobHandler): Promise<void> {
    if (this.#isClosed) return;
    const { key, current, retries } = entry;
    entry.running = new AbortController();
    const context = { signal: entry.running.signal, queuedAt: current.queuedAt };
    const result = await attemptJob(handler, current.job, context, retries, this.options);
    const { following } = entry;
    entry.running = entry.following = undefined;

    if (result.next === 'remove') {
      this.#remove(entry);
      if (following) this.#insert({ key, current: following, retries: NO_RETRIES });
      return;
    }
    if (following) entry.current = merge(current, following);
    if (result.next === 'retry')
      this.#park(entry, following && isBackingOff(result.retries) ? 0 : result.delayMs, result.retries);
    else this.#schedule(entry);
  }

  #park(entry: QueuedJob, delayMs: number, retries: RetryCounts): void {
    entry.retries = retries;
    entry.parked = setTimeout(() => {
      this.#wake(entry);
    }, delayMs);
  }

  #wake(entry: QueuedJob): void {
    clearTimeout(entry.parked);
    entry.parked = undefined;
    this.#schedule(entry);
  }
}
