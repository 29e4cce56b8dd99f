import type { Logger } from 'pino';
import { Piscina } from 'piscina';
import type { CheckOptions, Outcome, Snapshot } from '../../../lib/engine.js';
import type { Services } from '../review/services.js';
import type { BotOptions } from '../options/options.js';
import { FairSlots } from '../fair-slots.js';
import { YOUNG_GENERATION_MB } from '../tuning.js';

/** One call of the engine. */
export interface Round {
  readonly installationId: number;
  readonly snapshot: Snapshot;
  readonly options: CheckOptions;
}

type Limits = Pick<BotOptions, 'threads' | 'checkTimeMs' | 'checkMemoryMb'> & { readonly longRoundMs?: number };

/** Stopping a round costs its thread and the thread's caches, so one that nobody waits for may still finish. */
const ABANDONED_ROUND_MS = 1000;
/** A round that has had its thread for this long may have to give way. */
const LONG_ROUND_MS = 5000;
const GAVE_WAY = Symbol('gave way');

/** Runs the engine in worker threads, where a check that is too slow or too large harms no other. */
export class CheckThreads {
  readonly #threads: Piscina<Round | undefined, Outcome | undefined>;
  /** Rounds wait here, not in Piscina, so that waiting does not count against the time limit. */
  readonly #turns: FairSlots<string>;
  /** What stops each long round that is running, oldest first. */
  readonly #long = new Set<AbortController>();
  /** Rounds that wait for their first turn. */
  #untried = 0;

  constructor(
    workerFile: URL,
    private readonly limits: Limits,
    log: Logger,
  ) {
    const { threads, checkMemoryMb } = limits;
    this.#turns = new FairSlots(threads, threads);
    this.#threads = new Piscina({
      filename: workerFile.href,
      minThreads: threads,
      maxThreads: threads,
      resourceLimits: { maxOldGenerationSizeMb: checkMemoryMb, maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
      // An idle thread's event loop keeps turning, so V8 collects its garbage.
      atomics: 'disabled',
      // The engine has no use for the App's credentials.
      env: {},
    });
    this.#threads.on('error', (error) => {
      log.error({ err: error }, 'A worker thread failed');
    });
  }

  /** Resolves when every thread has loaded the engine. */
  async warm(): Promise<void> {
    await Promise.all(Array.from({ length: this.limits.threads }, () => this.#threads.run(undefined)));
  }

  /** For one job: all its rounds share one time limit. */
  judgeFor(repository: string): Services['judge'] {
    let leftMs = this.limits.checkTimeMs;
    const inTurn = async (round: Round, signal: AbortSignal, isUntried: boolean): Promise<Outcome> => {
      if (isUntried) this.#untried += 1;
      const turn = this.#turns.take(repository, async () => {
        if (isUntried) this.#untried -= 1;
        signal.throwIfAborted();
        const startedAt = performance.now();
        const outcome = await this.#run(round, leftMs, signal);
        // The next round is not to be timed while the new thread loads the engine.
        if (outcome === GAVE_WAY) await this.#threads.run(undefined);
        else leftMs -= performance.now() - startedAt;
        return outcome;
      });
      this.#makeRoom();
      const outcome = await turn;
      return outcome === GAVE_WAY ? inTurn(round, signal, false) : outcome;
    };
    return (installationId, snapshot, options, signal) =>
      unlessAborted(inTurn({ installationId, snapshot, options }, signal, true), signal);
  }

  close(): Promise<void> {
    return this.#threads.destroy();
  }

  /** Long rounds never keep every thread from one that may be short. The oldest stays, so each of them ends. */
  #makeRoom(): void {
    const { threads } = this.limits;
    if (this.#untried > 0 && threads > 1 && this.#long.size === threads) [...this.#long].at(-1)?.abort(GAVE_WAY);
  }

  async #run(round: Round, leftMs: number, signal: AbortSignal): Promise<Outcome | typeof GAVE_WAY> {
    const stop = new AbortController();
    const stopIn = (ms: number) => setTimeout(stop.abort.bind(stop), Math.max(0, ms));
    const noteLong = () => {
      this.#long.add(stop);
      this.#makeRoom();
    };
    const timers = [stopIn(leftMs), setTimeout(noteLong, this.limits.longRoundMs ?? LONG_ROUND_MS)];
    const abandon = () => timers.push(stopIn(ABANDONED_ROUND_MS));
    signal.addEventListener('abort', abandon);
    try {
      const outcome = await this.#threads.run(round, { signal: stop.signal });
      if (!outcome) throw new Error('The worker thread gave no outcome.');
      return outcome;
    } catch (error) {
      if (stop.signal.reason === GAVE_WAY) return GAVE_WAY;
      const { checkTimeMs, checkMemoryMb } = this.limits;
      if (stop.signal.aborted) throw overLimit(`${checkTimeMs / 1000} s`, 'POOLGUARD_CHECK_SECONDS');
      if (isOutOfMemory(error)) throw overLimit(`${checkMemoryMb} MB of memory`, 'POOLGUARD_CHECK_MEMORY_MB');
      throw error;
    } finally {
      signal.removeEventListener('abort', abandon);
      timers.forEach(clearTimeout);
      this.#long.delete(stop);
    }
  }
}

const overLimit = (limit: string, setting: string): Error =>
  new Error(`Judging this change takes more than ${limit}. Whoever runs poolguard can raise ${setting}.`);

const isOutOfMemory = (error: unknown): boolean =>
  error instanceof Error && 'code' in error && error.code === 'ERR_WORKER_OUT_OF_MEMORY';

async function unlessAborted<T>(result: Promise<T>, signal: AbortSignal): Promise<T> {
  await new Promise<void>((resolve) => {
    const end = () => {
      signal.removeEventListener('abort', end);
      resolve();
    };
    signal.addEventListener('abort', end);
    result.then(end, end);
    if (signal.aborted) end();
  });
  signal.throwIfAborted();
  return result;
}
