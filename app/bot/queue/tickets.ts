import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from '../review/job.js';
import { attemptJob, isBackingOff, type RetryCounts, STOPPING, SUPERSEDED } from './attempt.js';
import { type InboxKey, type Inbox, parseRequest } from './inbox.js';
import { mergeJobs, supersedes } from './merge.js';
import type { JobHandler, QueueOptions } from './queue.js';
import { inTime } from './timeout.js';

/** What BullMQ holds: the right to run the requests of one key. A stored format. */
export interface Ticket extends InboxKey {
  /** Tickets in Redis have it under this key. */
  readonly setbacks: RetryCounts;
}

/** A worker's hold on a ticket. */
interface Lease {
  /** Aborted when BullMQ has noticed that the ticket may be another worker's. */
  readonly lost: AbortSignal | undefined;
  /** Resolves to whether the ticket was still ours. */
  readonly renew: () => Promise<boolean>;
}

/** The ticket is not spent: it goes back into the queue. */
interface Deferral {
  readonly delayMs: number;
  readonly retries: RetryCounts;
}

const WATCH_MS = 250;
/** For each job that a busy installation has queued, so that putting them back costs the same at any depth. */
const DEFER_MS = 50;
const LOST = 'The queue lost track of this job.';

/** Redis has restarted without its data, and so without the ticket. */
const isForgotten = (taken: readonly string[], present: readonly string[]) =>
  !taken.some((request) => present.includes(request));

/** Runs the tickets that BullMQ hands to this process. */
export class TicketRunner {
  readonly #running = new Map<AbortController, InboxKey>();
  #isStopping = false;

  constructor(
    private readonly inbox: Inbox,
    private readonly handler: JobHandler,
    private readonly requeue: (job: Job) => Promise<void>,
    private readonly options: QueueOptions & { readonly leaseMs: number },
  ) {}

  async run(ticket: Ticket, lease: Lease): Promise<Deferral | undefined> {
    const { setbacks: retries, installationId } = ticket;
    if (this.#isStopping) return { delayMs: 0, retries };
    const siblings = [...this.#running.values()].filter((other) => other.installationId === installationId);
    if (siblings.length >= this.options.installationConcurrency) {
      return { delayMs: DEFER_MS * (1 + Math.random() * (await this.inbox.backlog(ticket))), retries };
    }

    const controller = new AbortController();
    lease.lost?.addEventListener('abort', () => {
      controller.abort(new Error(LOST));
    });
    this.#running.set(controller, ticket);
    try {
      return await this.#runRequests(ticket, lease, controller);
    } finally {
      this.#running.delete(controller);
    }
  }

  interruptAll(): void {
    this.#isStopping = true;
    for (const controller of this.#running.keys()) controller.abort(new Error(STOPPING));
  }

  async #runRequests(ticket: Ticket, lease: Lease, controller: AbortController): Promise<Deferral | undefined> {
    const requests = await this.#insist(() => this.inbox.read(ticket));
    const parsed = requests.map(parseRequest);
    if (!parsed[0]) return undefined;
    const job = parsed.map((request) => request.job).reduce(mergeJobs);

    const beforeWrite = () => this.#confirm(lease, controller);
    const context = { signal: controller.signal, queuedAt: parsed[0].queuedAt, beforeWrite };
    void this.#watch(ticket, job, requests, controller);
    const result = await attemptJob(this.handler, job, context, ticket.setbacks, this.options);
    if (result.next === 'remove') {
      await this.#insist(() => this.inbox.remove(ticket, requests));
      return undefined;
    }
    const present = await this.#insist(() => this.inbox.read(ticket));
    if (isForgotten(requests, present)) {
      await this.requeue(job);
      return undefined;
    }
    if (result.next === 'interrupted') return { delayMs: 0, retries: ticket.setbacks };
    const isAskedAgain = present.at(-1) !== requests.at(-1);
    return isAskedAgain && isBackingOff(result.retries) ? { ...result, delayMs: 0 } : result;
  }

  /** Waits out an outage or a failover. To fail here would be to run a finished job again. */
  async #insist<T>(ask: () => Promise<T>): Promise<T> {
    for (let isFirst = true; ; isFirst = false) {
      try {
        return await ask();
      } catch (error) {
        if (this.#isStopping) throw error;
        if (isFirst) this.options.log.warn({ err: error }, 'A job is waiting for Redis');
        await sleep(WATCH_MS);
      }
    }
  }

  /** A process that stood still does not know it, and may meanwhile have lost even a lease that was just renewed. */
  async #confirm(lease: Lease, controller: AbortController): Promise<void> {
    const patienceMs = this.options.leaseMs / 2;
    const askedAt = Date.now();
    const isOurs = await inTime(lease.renew(), patienceMs).catch(() => false);
    if (isOurs && Date.now() - askedAt < patienceMs) return;
    controller.abort(new Error(LOST));
    throw new Error(LOST);
  }

  /** Polling, unlike a subscription, misses nothing over a reconnection. */
  async #watch(inboxKey: InboxKey, job: Job, taken: readonly string[], controller: AbortController): Promise<void> {
    let heardAt = Date.now();
    for (;;) {
      await sleep(WATCH_MS);
      if (!this.#running.has(controller) || controller.signal.aborted) return;
      try {
        const requests = await this.inbox.read(inboxKey);
        heardAt = Date.now();
        const added = requests.filter((request) => !taken.includes(request));
        const isSuperseded = added.some((request) => supersedes(parseRequest(request).job, job));
        if (isSuperseded) controller.abort(new Error(SUPERSEDED));
        else if (isForgotten(taken, requests)) controller.abort(new Error(LOST));
      } catch {
        // The lease is renewed at half time, so it may now run out, and another worker take the key.
        if (Date.now() - heardAt > this.options.leaseMs / 2) controller.abort(new Error(LOST));
      }
    }
  }
}
