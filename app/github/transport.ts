// Sends each of Octokit's requests: signed in, in its turn, and again where that is safe.
import { RequestError } from '@octokit/request-error';
import type { Octokit } from '@octokit/rest';
import type { Logger } from 'pino';
import { meaningOf, withoutErrors, type Answer, type AnswerKind } from './answer.js';
import { GitHubError, RetryLater, TooHeavy } from './errors.js';
import { QueryPolicy } from './query-policy.js';
import type { RateLimiter, RateBudget } from './rate-limiter.js';
import { pause, type Timings } from './timings.js';
import { WritePolicy } from './write-policy.js';

/** One attempt at a request. */
export interface ApiCall {
  /** Undefined for the app's own calls. */
  readonly installationId: number | undefined;
  readonly method: string;
  /** The route's template, such as `/repos/{owner}/{repo}/check-runs`. */
  readonly route: string;
  /** Undefined when no answer came. */
  readonly status: number | undefined;
  readonly durationMs: number;
  readonly rateLimit: { readonly resource: string; readonly remaining: number } | undefined;
}

/** Who the requests come from. */
export interface Caller {
  readonly installationId: number | undefined;
  readonly limiter: RateLimiter;
  readonly token: (isRefresh: boolean) => Promise<string>;
  readonly signal: AbortSignal | undefined;
  /** The last step before each attempt at a write, which it stops by rejecting. */
  readonly beforeWrite?: (() => Promise<void>) | undefined;
  readonly timings: Timings;
  readonly log: Logger;
  readonly observe: ((call: ApiCall) => void) | undefined;
}

const MAX_ATTEMPTS = 6;
const MAX_LIMIT_WAITS = 3;
/**
 * What follows each 401 in turn, with waits in back-offs. A token that has expired needs a new one, but a new one can
 * take five seconds to reach all of GitHub's servers.
 */
const AFTER_UNAUTHORIZED = [
  { wait: 0, isRefresh: true },
  { wait: 2, isRefresh: false },
  { wait: 8, isRefresh: false },
  { wait: 0, isRefresh: true },
];
/** The least time that a doubtful write gets to show up, in back-offs. */
const SAVING_BACKOFFS = 4;
/** Attempts that are slow to fail end sooner, after this many times the time-out: the check has to conclude. */
const PATIENCE = 1.5;
/** A query that fails after this share of the time-out ran into GitHub's own. */
const SLOW_SHARE = 0.75;

type Hook = Parameters<typeof Octokit.prototype.hook.wrap<'request'>>[1];
type Send = Parameters<Hook>[0];
type Options = Parameters<Hook>[1];
type Response = Awaited<ReturnType<Send>>;
type SendResult = { readonly response: Response } | Exclude<AnswerKind, { kind: 'done' }>;

export function withinGithubLimits(octokit: Octokit, caller: Caller): Octokit {
  octokit.hook.wrap('request', (send, options) => new RetryingRequest(send, options, caller).run());
  return octokit;
}

/** One request, from its first attempt to its last. */
class RetryingRequest {
  readonly #resource: RateBudget;
  readonly #route: string;
  readonly #isWrite: boolean;
  readonly #policy: WritePolicy | undefined;
  readonly #query: QueryPolicy['options'];
  readonly #signal: AbortSignal | undefined;
  /** The time that all attempts took, and the last one. */
  #busyMs = 0;
  #lastMs = 0;

  constructor(
    private readonly send: Send,
    private readonly options: Options,
    private readonly caller: Caller,
  ) {
    const { url, method, query, request } = options;
    const isGraphql = typeof query === 'string' && url.endsWith('/graphql');
    this.#resource = isGraphql ? 'graphql' : 'core';
    this.#route = isGraphql ? '/graphql' : routeOf(options);
    // GraphQL is only read. The app's own writes ask for tokens, which may be repeated and need not be spaced out.
    this.#isWrite = !isGraphql && method !== 'GET' && caller.installationId !== undefined;
    const policy: unknown = request.policy;
    this.#policy = policy instanceof WritePolicy ? policy : undefined;
    this.#query = policy instanceof QueryPolicy ? policy.options : {};
    this.#signal = request.signal ?? caller.signal;
  }

  async run(): Promise<Response> {
    const { limiter, timings, log } = this.caller;
    const counts = { limited: 0, unauthorized: 0, refused: 0, failed: 0 };

    for (let isRefresh = false; ;) {
      const attempt = await this.#attempt(isRefresh);
      if ('response' in attempt) return attempt.response;
      const count = ++counts[attempt.kind];
      isRefresh = false;

      if (attempt.kind === 'limited') {
        log.warn({ route: this.#route, waitMs: limiter.waitMs(this.#resource) }, 'Rate limited by GitHub');
        if (count > MAX_LIMIT_WAITS) throw new RetryLater(limiter.waitMs(this.#resource) + timings.longestWaitMs);
        continue;
      }

      const error = new GitHubError(this.#describe(attempt.status, attempt.detail), attempt.status);
      if (attempt.kind === 'failed') {
        const isTooHeavy = attempt.isTooHeavy === true || this.#lastMs > timings.timeoutMs * SLOW_SHARE;
        if (isTooHeavy && this.#query.fallsBack) throw new TooHeavy(error.message, error.status);
        if (this.#query.fallsBack === 'always') throw error;
        const saved = await this.#recover(error, count);
        if (saved !== undefined) return { status: 200, url: this.options.url, headers: {}, data: saved };
        continue;
      }

      const next = attempt.kind === 'unauthorized' ? AFTER_UNAUTHORIZED[count - 1] : undefined;
      if (!next) throw error;
      await pause(timings.backoffMs * next.wait, this.#signal);
      isRefresh = next.isRefresh;
    }
  }

  /** Waits for the next attempt, or throws if there is none. Resolves to the write, if it was saved after all. */
  async #recover(error: GitHubError, count: number): Promise<unknown> {
    const { timings, log } = this.caller;
    const findSaved = this.#policy?.findSaved;
    const isLast = count === MAX_ATTEMPTS || this.#busyMs > timings.timeoutMs * PATIENCE;
    if ((this.#isWrite && !this.#policy) || (isLast && !findSaved)) throw error;
    log.info({ route: this.#route, status: error.status, attempt: count }, 'A request to GitHub failed');

    if (!isLast) await pause(timings.backoffMs * 2 ** (count - 1) * (0.5 + Math.random() / 2), this.#signal);

    const saved = findSaved && (await this.#lookTwice(findSaved));
    if (saved === undefined && isLast) throw error;
    return saved;
  }

  /** GitHub can go on to save a write after a fault, and the longer it took over it, the later. */
  async #lookTwice(findSaved: () => Promise<unknown>): Promise<unknown> {
    const saved = await findSaved();
    if (saved !== undefined) return saved;
    await pause(Math.max(this.caller.timings.backoffMs * SAVING_BACKOFFS, this.#lastMs / 2), this.#signal);
    return findSaved();
  }

  async #attempt(isRefresh: boolean): Promise<SendResult> {
    const { limiter, token } = this.caller;
    const signal = this.#signal;
    if (!this.#isWrite)
      return limiter.read(this.#resource, signal, async () => this.#send(await token(isRefresh), signal));

    await limiter.turn(this.#resource, this.#policy?.priority ?? 'extra', signal);
    const credential = await token(isRefresh);
    await this.caller.beforeWrite?.();
    signal?.throwIfAborted();
    // A write is never broken off, or nobody would know whether it was saved.
    return this.#send(credential, undefined);
  }

  async #send(token: string, signal: AbortSignal | undefined): Promise<SendResult> {
    // Octokit's inner hooks are bound to this very object, and share its members with other requests.
    const { options } = this;
    options.headers = { ...options.headers, authorization: `Bearer ${token}` };
    options.request = { ...options.request, signal };

    const startedAt = performance.now();
    let response: Response | undefined;
    let detail = '';
    try {
      response = await this.send(options);
    } catch (error) {
      signal?.throwIfAborted();
      if (!(error instanceof RequestError)) throw error;
      response = error.response;
      detail = error.message;
    }
    this.#observe(response, performance.now() - startedAt);
    if (!response) return { kind: 'failed', status: undefined, detail };

    const isGraphql = this.#resource === 'graphql';
    const meaning = meaningOf(response, isGraphql, this.#query.mayBeForbidden);
    this.#tellLimiter(response, meaning);
    if (meaning.kind !== 'done') return meaning;
    return { response: isGraphql ? { ...response, data: withoutErrors(response.data) } : response };
  }

  /** A secondary limit that a comment meets stops comments alone. If it is a wider one, the next request learns so. */
  #tellLimiter(answer: Answer, meaning: AnswerKind): void {
    const { limiter } = this.caller;
    const isComment = this.#policy?.priority === 'comment';
    const isCreation = this.#isWrite && this.options.method === 'POST';
    const kind = isComment ? 'review' : 'check-run';
    const isLimited = meaning.kind === 'limited';
    limiter.note(this.#resource, answer, isLimited && !isComment);

    if (meaning.kind === 'done' && isCreation) limiter.content.accepted(kind);
    if (isLimited && (isComment || (isCreation && meaning.isAboutContent)))
      limiter.content.refused(kind, Number(answer.headers['retry-after']) * 1000 || undefined);
  }

  #observe(answer: Answer | undefined, durationMs: number): void {
    this.#busyMs += durationMs;
    this.#lastMs = durationMs;
    const remaining = Number(answer?.headers['x-ratelimit-remaining']);
    this.caller.observe?.({
      installationId: this.caller.installationId,
      method: this.options.method,
      route: this.#route,
      status: answer?.status,
      durationMs,
      rateLimit: Number.isNaN(remaining) ? undefined : { resource: this.#resource, remaining },
    });
  }

  #describe(status: number | undefined, detail: string): string {
    const request = `${this.options.method} ${this.#route}`;
    const what = status === undefined ? `GitHub did not answer ${request}` : `GitHub answered ${status} to ${request}`;
    return detail === '' ? `${what}.` : `${what}: ${detail.replace(/\.$/, '')}.`;
  }
}

/** Pagination asks by whole addresses, which would make a route of every repository and page. */
function routeOf({ url, baseUrl }: Options): string {
  if (!url.startsWith(baseUrl)) return url;
  const [path = ''] = url.slice(baseUrl.length).split('?', 1);
  return path
    .replace(/^\/(repos\/[^/]+\/[^/]+|repositories\/\d+)/, '/repos/{owner}/{repo}')
    .replace(/\/(\d+|[0-9a-f]{40,64})(?=\/|$)/g, '/{id}');
}
