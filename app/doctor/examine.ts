// The steps in their order. One that fails stops only those that cannot do without it.
import { readFileSync } from 'node:fs';
import { pino } from 'pino';
import { useProxy } from '../bot/network.js';
import type { EnvVars } from '../bot/options/env-reader.js';
import type { DoctorInvocation } from '../cli/arguments/doctor.js';
import { createGitHub } from '../github/client.js';
import { accessIn, examineAppAccess } from './access.js';
import { failedRequest, skipped, type Diagnosis } from './diagnosis.js';
import { Clock, examineKey } from './identity.js';
import { examinePullRequest } from './pull-request.js';
import { examineRedis } from './redis.js';
import { examineConfig, examineInstallation } from './repository.js';
import { examineSettings } from './settings.js';
import { examineDeliveries, examineWebhook } from './webhook.js';

export type Step = readonly [name: string, diagnoses: readonly Diagnosis[]];

/** From dist/, where the bundle is. */
const MANIFEST = new URL('../app.yml', import.meta.url);
const WORKER = new URL('worker.js', import.meta.url);

/** Somebody is waiting, so retries follow each other sooner than the bot's. */
const timings = { backoffMs: 50 };

const refuseWrite = () => Promise.reject(new Error('doctor writes nothing.'));
const orFailure = (step: Promise<Diagnosis[]>) => step.catch((error: unknown) => [failedRequest(error)]);
const restNeeds = (what: string): Step => ['The rest', [skipped(`It needs ${what}.`)]];

export async function* examine(env: EnvVars, name: DoctorInvocation['repository']): AsyncGenerator<Step> {
  const { options, diagnoses } = examineSettings(env);
  yield ['Settings', diagnoses];
  if (!options) {
    yield restNeeds('valid settings');
    return;
  }
  yield ['Redis', await examineRedis(options)];

  if (options.proxy) await useProxy(options.proxy);
  const { appId, privateKey, apiUrl: baseUrl } = options;
  const [clock, log] = [new Clock(), pino({ level: 'silent' })];
  const github = createGitHub({ appId, privateKey, baseUrl, log, timings, fetch: clock.fetch });
  const { diagnosis, access } = await examineKey(github, options);
  yield ['Key', [diagnosis]];
  yield ['Clock', [clock.examine()]];
  if (!access) {
    yield restNeeds('to sign in to GitHub');
    return;
  }

  const asked = accessIn(readFileSync(MANIFEST, 'utf8'));
  yield ['App', examineAppAccess(access, asked)];
  yield ['Webhook', await orFailure(examineWebhook(github, options))];
  yield ['Deliveries', await orFailure(examineDeliveries(github))];
  if (!name) {
    yield ['Installation', [skipped('Add `--repo OWNER/NAME` to try a repository.')]];
    return;
  }

  const { id: installationId, diagnoses: installation } = await examineInstallation(github, name, asked);
  yield ['Installation', installation];
  if (installationId === undefined) {
    yield restNeeds('a working installation');
    return;
  }
  const octokit = github.installation(installationId, undefined, refuseWrite);
  const repository = { ...name, octokit, appSlug: github.slug };
  yield ['Config', await orFailure(examineConfig(repository))];
  const trial = { github, options, installationId, repository, workerFile: WORKER, log };
  yield ['Pull request', await orFailure(examinePullRequest(trial))];
}
