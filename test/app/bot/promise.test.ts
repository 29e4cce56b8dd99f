// The promise: whatever fails in between, every open pull request's head ends with its newest check run concluded,
// and rightly, with no run unfinished and no comment repeated.
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { pino } from 'pino';
import { expect, test } from 'vitest';
import { MemoryQueue } from '../../../app/bot/queue/memory.js';
import { Sweep } from '../../../app/bot/sweep/sweep.js';
import { jobFor } from '../../../app/bot/webhooks/events.js';
import { createJobHandler } from '../../../app/bot/work.js';
import { createGitHub } from '../../../app/github/client.js';
import { judge } from '../../../lib/check/check.js';
import { ParseCache } from '../../../lib/terraform/files/parse-cache.js';
import { eventually } from '../../support/bot/basics.js';
import { checkRunEvent, pushEvent } from '../../support/bot/payloads.js';
import { BASE, faulty, RULE, sound } from '../../support/bot/terraform.js';
import { FakeGitHub, QUICK } from '../../support/github/fake.js';
import { badGateway, reset, savedThenBadGateway, secondaryLimit } from '../../support/github/faults.js';

const slow = (_, proceed) => sleep(15).then(proceed);
const FAULTS = {
  badGateway,
  savedThenBadGateway,
  reset,
  slow,
  limit: secondaryLimit(0.02),
  longLimit: secondaryLimit(0.08),
};
const log = pino({ level: 'silent' });
const metrics = { countFinishedJob() {}, noteCacheFullness() {}, countUnfinishedJob() {} };
const threads = { judgeFor: () => (_, snapshot, options) => judge(snapshot, options, new ParseCache()) };

/** The bot's parts as `startBot` joins them, without its port and threads, and with short waits. */
function boot(fake) {
  let isKilled = false;
  const inFlight = new Set();
  const fetch = (url, init) => {
    if (isKilled) return Promise.reject(new Error('This process is dead.'));
    const answer = fake.fetch(url, init);
    inFlight.add(answer);
    return answer;
  };
  const github = createGitHub({ ...fake, fetch, log, timings: { ...QUICK, writeIntervalMs: 1, longestWaitMs: 50 } });
  const queue = new MemoryQueue({ concurrency: 4, installationConcurrency: 2, limit: 100, backoffMs: 2, log });
  queue.work(
    createJobHandler({ cacheBytes: 1e6, failureConclusion: 'failure' }, { github, threads, queue, metrics, log }),
  );
  const stopping = new AbortController();
  const sweeper = new Sweep({ github, queue, log, patienceMs: 5 });
  const sweep = () => sweeper.run(stopping.signal);
  return {
    queue,
    sweep,
    firstSweep: sweep(),
    async stop(signal) {
      isKilled = signal === 'SIGKILL';
      stopping.abort();
      await queue.close(isKilled ? 0 : 5);
      // A process takes far longer to start than GitHub takes over a request.
      await Promise.allSettled(inFlight);
    },
  };
}

const pullIndex = fc.nat(3);
const step = fc.record({
  pauseMs: fc.nat(12),
  action: fc.oneof(
    {
      weight: 4,
      arbitrary: fc.record({ kind: fc.constant('push'), pullIndex, isFaulty: fc.boolean(), deliveries: fc.nat(2) }),
    },
    fc.record({ kind: fc.constant('redeliver'), index: fc.nat() }),
    fc.record({ kind: fc.constant('rerun'), pullIndex }),
    {
      weight: 3,
      arbitrary: fc.record({
        kind: fc.constant('fault'),
        name: fc.constantFrom(...Object.keys(FAULTS)),
        onWrite: fc.boolean(),
      }),
    },
    fc.record({ kind: fc.constant('expire tokens') }),
    {
      weight: 2,
      arbitrary: fc.record({ kind: fc.constant('restart'), signal: fc.constantFrom('SIGTERM', 'SIGKILL') }),
    },
  ),
});

async function play(steps) {
  const fake = new FakeGitHub();
  const repositories = [fake.install(), fake.install()].map((installation) => installation.repository('infra', BASE));
  const pulls = [...repositories, ...repositories].map((repository) => repository.open(faulty()));
  const isFaulty = new Map(pulls.map((pull) => [pull, true]));
  const sent = pulls.map(pushEvent);
  const faults = [];
  fake.intercept = (call, proceed) => {
    const index = faults.findIndex(({ onWrite }) => onWrite === call.isWrite);
    return index < 0 ? proceed() : FAULTS[faults.splice(index, 1)[0].name](call, proceed);
  };

  let bot = boot(fake);
  const deliver = ({ event, payload }) => bot.queue.add(jobFor(event, 'delivery', payload));
  for (const delivery of sent) await deliver(delivery);
  for (const [count, { action, pauseMs }] of steps.entries()) {
    await sleep(pauseMs);
    const pull = pulls[action.pullIndex];
    if (action.kind === 'push') {
      pull.push((action.isFaulty ? faulty : sound)(`Push ${count}`));
      isFaulty.set(pull, action.isFaulty);
      sent.push(pushEvent(pull));
      for (let n = 0; n < action.deliveries; n++) await deliver(sent.at(-1));
    }
    if (action.kind === 'redeliver') await deliver(sent[action.index % sent.length]);
    if (action.kind === 'rerun') await deliver(checkRunEvent('rerequested', pull.job()));
    if (action.kind === 'fault') faults.push(action);
    if (action.kind === 'expire tokens') fake.expireTokens();
    if (action.kind === 'restart') bot = await bot.stop(action.signal).then(() => boot(fake));
  }

  const idle = () =>
    eventually(async () => expect(await bot.queue.measure()).toMatchObject({ waiting: 0, running: 0 }));
  await bot.firstSweep.then(idle);
  faults.length = 0;
  await sleep(100);
  await bot.sweep().then(idle);
  expect(await bot.sweep()).toEqual({ jobs: 0, isComplete: true });
  await bot.stop('SIGTERM');

  expect(fake.mistakes).toEqual([]);
  for (const pull of pulls) {
    expect(pull.repository.runsOn(pull.head.sha).filter(({ status }) => status !== 'completed')).toEqual([]);
    const reported = pull.check.annotations.filter(({ title }) => title.includes(RULE));
    const live = pull.comments.filter(({ body }) => body.includes(RULE) && !/\bfixed\b/i.test(body));
    const outcome = [pull.check.conclusion, reported.length, live.length];
    expect(outcome, pull.check.summary).toEqual(isFaulty.get(pull) ? ['failure', 1, 1] : ['success', 0, 0]);
  }
}

test('the promise holds through pushes, lost and repeated deliveries, API faults and restarts', async () => {
  const steps = fc.array(step, { minLength: 25, maxLength: 25 });
  await fc.assert(fc.asyncProperty(steps, play), { seed: 6, numRuns: 6, endOnFailure: true });
});
