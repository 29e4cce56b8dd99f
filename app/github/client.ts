import { setMaxListeners } from 'node:events';

import { Octokit } from '@octokit/rest';
import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import { fieldAt } from './json.js';
import { RateLimiter } from './rate-limiter.js';
import { SignIn } from './sign-in.js';
import { timedFetch } from './timed-fetch.js';
import { DEFAULT_TIMINGS, type Timings } from './timings.js';
import { withinGithubLimits, type ApiCall, type Caller } from './transport.js';

interface GitHubOptions {
  readonly appId: number;
  readonly privateKey: string;
  /** `https://api.github.com`, or `https://HOST/api/v3`. */
  readonly baseUrl: string;
  readonly log: Logger;
  readonly fetch?: typeof fetch | undefined;
  readonly observe?: ((call: ApiCall) => void) | undefined;
  readonly timings?: Partial<Timings> | undefined;
}

/**
 * Its clients time out, retry and keep to the rate limits by themselves. They throw `GitHubError` or `RetryLater`.
 * In GraphQL, what does not exist is null rather than an error.
 */
export interface GitHub {
  readonly appId: number;
  /** Where people see the repositories: `https://github.com`, or `https://HOST`. */
  readonly webUrl: string;
  readonly timings: Timings;
  /** Signed in as the app itself. */
  readonly app: Octokit;
  /** Cheap to call. `signal` ends the reads and waits of the client returned, which then throws its reason. */
  installation(id: number, signal?: AbortSignal, beforeWrite?: Caller['beforeWrite']): Octokit;
  /** What this process knows of an installation's rate limits. */
  limitsOf(installationId: number): Pick<RateLimiter, 'paceMs' | 'content'>;
  /** The app's name in addresses, which is its login in GraphQL. It is asked for once. */
  readonly slug: () => Promise<string>;
}

const MAX_INSTALLATIONS = 5000;

const ignore = (): void => undefined;
/** Octokit would log every request with its body. */
export const SILENT = { debug: ignore, info: ignore, warn: ignore, error: ignore };

export function createGitHub(options: GitHubOptions): GitHub {
  const { appId, privateKey, log, observe } = options;
  const baseUrl = options.baseUrl.replace(/\/+$/, '');
  const timings = { ...DEFAULT_TIMINGS, ...options.timings };
  const signIn = new SignIn({ appId, privateKey });
  const send = timedFetch(options.fetch ?? ((url, init) => fetch(url, init)), timings.timeoutMs);
  const request = { fetch: signIn.watchingClock(send) };
  const client = (caller: Pick<Caller, 'installationId' | 'limiter' | 'token' | 'signal' | 'beforeWrite'>): Octokit =>
    withinGithubLimits(new Octokit({ baseUrl, request, userAgent: 'poolguard', log: SILENT }), {
      ...caller,
      timings,
      observe,
      log: log.child({ installationId: caller.installationId }),
    });
  const appClient = (): Octokit =>
    client({ installationId: undefined, limiter: new RateLimiter(timings), token: signIn.appToken, signal: undefined });

  // Each asks for its token at a pace of its own, so that a refusal or a hang there holds up no other.
  const installations = new LRUCache<number, Pick<Caller, 'limiter' | 'token'>>({
    max: MAX_INSTALLATIONS,
    memoMethod: (id) => ({ limiter: new RateLimiter(timings), token: signIn.installationToken(id, appClient()) }),
  });

  const app = appClient();
  let slug: string | undefined;

  return {
    appId,
    webUrl: webUrlOf(baseUrl),
    timings,
    app,
    limitsOf: (installationId) => installations.memo(installationId).limiter,
    slug: async () => (slug ??= String(fieldAt(await app.request('GET /app'), 'data.slug'))),
    installation(installationId, signal, beforeWrite) {
      // Each waiting request listens to it, and a job has dozens.
      if (signal) setMaxListeners(0, signal);
      return client({ ...installations.memo(installationId), installationId, signal, beforeWrite });
    },
  };
}

export function webUrlOf(baseUrl: string): string {
  const { protocol, host, pathname } = new URL(baseUrl);
  return `${protocol}//${pathname === '/' ? host.replace(/^api\./, '') : host}`;
}
