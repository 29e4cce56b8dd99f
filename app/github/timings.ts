import { setTimeout as sleep } from 'node:timers/promises';

export interface Timings {
  /** For one request, with its body. GitHub itself gives up after 10 s. */
  readonly timeoutMs: number;
  /** The wait before the first retry, which then doubles. */
  readonly backoffMs: number;
  /** Between two writes of one installation. */
  readonly writeIntervalMs: number;
  /** A rate limit that ends later than this is not waited for. */
  readonly longestWaitMs: number;
}

export const DEFAULT_TIMINGS: Timings = {
  timeoutMs: 12_000,
  backoffMs: 500,
  writeIntervalMs: 1000,
  longestWaitMs: 10_000,
};

/** Waits, or throws the signal's own reason. */
export async function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  await sleep(ms, undefined, { signal }).catch(() => signal?.throwIfAborted());
}
