import { Octokit } from '@octokit/rest';
import type { Logger } from 'pino';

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

export interface GitHubOptions {
  readonly appId: number;
  readonly privateKey: string;
  /** `https://api.github.com`, or `https://HOST/api/v3`. */
  readonly baseUrl: string;
  readonly log: Logger;
  readonly fetch?: typeof fetch | undefined;
  readonly observe?: ((call: ApiCall) => void) | undefined;
}

export interface GitHub {
  readonly appId: number;
  /** Where people see the repositories: `https://github.com`, or `https://HOST`. */
  readonly webUrl: string;
  /** Signed in as the app itself. */
  readonly app: Octokit;
  /** Cheap to call. `signal` ends every request and wait of the client returned, which then throws its reason. */
  installation(id: number, signal?: AbortSignal): Octokit;
}

/** A rate limit lasts too long to wait for. Nothing was done: try again after `delayMs`. */
export class RetryLater extends Error {
  constructor(readonly delayMs: number) {
    super(`GitHub's rate limit ends in ${Math.ceil(delayMs / 1000)} s.`);
  }
}

export function createGitHub({ appId, baseUrl }: GitHubOptions): GitHub {
  return { appId, webUrl: baseUrl, app: new Octokit({ baseUrl }), installation: () => new Octokit({ baseUrl }) };
}
