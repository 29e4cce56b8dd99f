// The built bot as one process, beside a fake GitHub with some latency.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { CREDENTIALS, freePort } from '../../test/support/bot/basics.js';
import { deliver, pushEvent } from '../../test/support/bot/payloads.js';
import { FakeGitHub } from '../../test/support/github/fake.js';
import type { Pull } from '../../test/support/github/model.js';

const BOT = fileURLToPath(new URL('../../dist/bot.js', import.meta.url));
const LATENCY_MS = 30;
const POLL_MS = 20;

export async function openStage() {
  const github = new FakeGitHub();
  let requests = 0;
  github.intercept = async (_call, proceed) => {
    requests += 1;
    github.calls.length = 0;
    await sleep(LATENCY_MS);
    return proceed();
  };
  const port = await freePort();
  const server = { APP_ID: String(github.appId), GHE_HOST: await github.listen(), GHE_PROTOCOL: 'http' };
  const own = { HOST: '127.0.0.1', PORT: String(port), LOG_LEVEL: 'error', POOLGUARD_SWEEP_SECONDS: '0' };
  const tuning = Object.entries(process.env).filter(([name]) => /^(POOLGUARD|MALLOC)_/.test(name));
  const env = { ...CREDENTIALS, ...server, ...own, ...Object.fromEntries(tuning) };
  const bot = spawn(process.execPath, [BOT], { cwd: tmpdir(), env, stdio: 'inherit' });
  process.on('exit', () => bot.kill('SIGKILL'));

  async function until(isTrue: () => unknown) {
    while (!(await isTrue())) {
      if (bot.exitCode !== null || bot.signalCode !== null) throw new Error('The bot has stopped.');
      await sleep(POLL_MS);
    }
  }
  const metrics = async () => (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  const megabytes = (name: string) =>
    Math.round(
      Number(new RegExp(`${name}:\\s*(\\d+)`).exec(readFileSync(`/proc/${bot.pid}/status`, 'utf8'))![1]) / 1024,
    );
  await until(() => metrics().catch(() => false));

  return {
    github,
    requests: () => requests,
    /** `own` leaves out the pages of Node's binary, which the kernel drops when it likes. That would hide a climb. */
    memory: () => ({ own: megabytes('RssAnon'), peak: megabytes('VmHWM') }),
    metric: async (name: string) => Number(new RegExp(`^${name} (.+)`, 'm').exec(await metrics())![1]),
    idle: () => until(async () => /^poolguard_queue_age_seconds 0$/m.test(await metrics())),

    /** Delivers a pull request's push. Resolves to the milliseconds until the answer and until the verdict. */
    async check(pull: Pull, conclusion: string) {
      const sentAt = performance.now();
      const status = await deliver(port, pushEvent(pull));
      const answerMs = performance.now() - sentAt;
      if (status !== 200) throw new Error(`A delivery was answered with ${status}.`);
      await until(() => pull.check?.conclusion);
      if (pull.check?.conclusion !== conclusion) throw new Error(`Not a ${conclusion}: ${pull.check?.summary}`);
      return { answerMs, verdictMs: performance.now() - sentAt };
    },

    async close() {
      await Promise.all([once(bot, 'exit'), bot.kill()]);
      github.close();
      if (github.mistakes.length > 0) throw new Error(`An invalid request: ${github.mistakes[0]}`);
    },
  };
}
