// Signs in to GitHub for an audit: with a token, or as the App.
import { Octokit } from '@octokit/rest';
import { pino, type Logger } from 'pino';
import { code } from '../../lib/engine.js';
import { useProxy } from '../bot/network.js';
import { readPrivateKey } from '../bot/options/credentials.js';
import { withEnvFile } from '../bot/options/env-file.js';
import { EnvReader, type EnvVars } from '../bot/options/env-reader.js';
import { readApiUrl, readProxy } from '../bot/options/options.js';
import { Failure } from '../cli/result.js';
import { createGitHub, SILENT, webUrlOf } from '../github/client.js';
import { hasStatus } from '../github/errors.js';
import { RateLimiter } from '../github/rate-limiter.js';
import { timedFetch } from '../github/timed-fetch.js';
import { DEFAULT_TIMINGS } from '../github/timings.js';
import { withinGithubLimits } from '../github/transport.js';

export interface Connection {
  readonly octokit: Octokit;
  readonly webUrl: string;
  /** Only for the App, whose hourly budget the checks need too. */
  readonly sharedLimits?: Pick<RateLimiter, 'paceMs'> | undefined;
}

/** No check waits for an audit, so it sits out even the hourly limit. */
const timings = { ...DEFAULT_TIMINGS, longestWaitMs: 65 * 60 * 1000 };

/** The client warns of nothing but a rate limit. */
function waitsToldTo(onWait: (ms: number) => void): Logger {
  const write = (line: string) => {
    onWait((JSON.parse(line) as { waitMs?: number }).waitMs ?? 0);
  };
  return pino({ level: 'warn' }, { write });
}

function withToken(token: string, baseUrl: string, log: Logger): Connection {
  const request = { fetch: timedFetch(fetch, timings.timeoutMs) };
  const octokit = withinGithubLimits(new Octokit({ baseUrl, request, userAgent: 'poolguard', log: SILENT }), {
    installationId: undefined,
    limiter: new RateLimiter(timings),
    token: () => Promise.resolve(token),
    signal: undefined,
    observe: undefined,
    timings,
    log,
  });
  return { octokit, webUrl: webUrlOf(baseUrl) };
}

async function asApp(owner: string, options: Parameters<typeof createGitHub>[0]): Promise<Connection> {
  const github = createGitHub(options);
  const { apps } = github.app.rest;
  try {
    const { data } = await apps.getOrgInstallation({ org: owner }).catch((error: unknown) => {
      if (hasStatus(error, 404)) return apps.getUserInstallation({ username: owner });
      throw error;
    });
    return { octokit: github.installation(data.id), webUrl: github.webUrl, sharedLimits: github.limitsOf(data.id) };
  } catch (error) {
    throw hasStatus(error, 404) ? new Failure(`The App is not installed on ${code(owner)}.`) : error;
  }
}

export async function connect(owner: string, env: EnvVars, onWait: (ms: number) => void): Promise<Connection> {
  // A .env file in somebody's checkout must not be able to send the token to a host of its choice.
  const variables = new EnvReader(env.GITHUB_TOKEN ? env : withEnvFile(env, '.env'));
  const [token, baseUrl, proxy] = [variables.text('GITHUB_TOKEN'), readApiUrl(variables), readProxy(variables)];
  const appId = token ? undefined : variables.integer('APP_ID', 1, Number.MAX_SAFE_INTEGER);
  const privateKey = appId && readPrivateKey(variables);
  variables.throwProblems();

  if (proxy) await useProxy(proxy);
  const log = waitsToldTo(onWait);
  if (token) return withToken(token, baseUrl, log);
  if (appId && privateKey) return asApp(owner, { appId, privateKey, baseUrl, log, timings });
  throw new Failure("`--org` needs GITHUB_TOKEN, or the App's APP_ID with PRIVATE_KEY or PRIVATE_KEY_PATH.");
}
