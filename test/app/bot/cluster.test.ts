import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { eventually } from '../../support/bot/basics.js';
import { deliver, pushEvent } from '../../support/bot/payloads.js';
import { startBotOn } from '../../support/bot/process.js';
import { startRedis } from '../../support/bot/redis.js';
import { BASE, faulty, sound } from '../../support/bot/terraform.js';
import { FakeGitHub } from '../../support/github/fake.js';
import { postsReview, readsBlobs, silence, when } from '../../support/github/faults.js';

async function startServices(context) {
  const redis = await startRedis(context);
  const github = new FakeGitHub();
  await github.listen();
  onTestFinished(() => github.close());
  return { redis, github, repository: github.install().repository('infra', BASE) };
}

test('a receiver and two workers conclude every check, though one is killed in mid-job and Redis restarts', async (context) => {
  const { redis, github, repository } = await startServices(context);
  const start = (role, variables = {}) =>
    startBotOn(context, github, {
      REDIS_URL: redis.url,
      POOLGUARD_ROLE: role,
      POOLGUARD_LEASE_SECONDS: '2',
      POOLGUARD_SHUTDOWN_SECONDS: '1',
      ...variables,
    });

  const [receiver, doomed] = await Promise.all([start('receiver'), start('worker', { POOLGUARD_SWEEP_SECONDS: '0' })]);
  github.intercept = when(readsBlobs, silence);
  const first = repository.open(faulty());
  expect(await deliver(doomed.port, pushEvent(first))).toBe(404);
  expect(await deliver(receiver.port, pushEvent(first), { id: 'first' })).toBe(200);
  await eventually(() => expect(github.calls.some(readsBlobs)).toBe(true));

  const survivor = await start('worker');
  await eventually(() => expect(survivor.output).toContain('"jobs":0,"isComplete":true'));
  await doomed.stop('SIGKILL');
  github.intercept = undefined;
  await eventually(() => expect(survivor.output).toMatch(/"delivery":"first".*Job done/));

  await redis.kill();
  await eventually(async () => expect((await receiver.get('/readyz')).status).toBe(503));
  const refused = repository.open(sound());
  expect(await deliver(receiver.port, pushEvent(refused))).toBe(503);

  await redis.start();
  await eventually(async () => expect((await receiver.get('/readyz')).status).toBe(200));
  const last = repository.open(sound('Last'));
  expect(await deliver(receiver.port, pushEvent(last))).toBe(200);

  const conclusions = () => [first, refused, last].map((pull) => pull.check?.conclusion);
  await eventually(() => expect(conclusions()).toEqual(['failure', 'success', 'success']));
  expect(await Promise.all([receiver.stop('SIGTERM'), survivor.stop('SIGTERM')])).toEqual([0, 0]);
  expect(repository.runs.filter(({ status }) => status !== 'completed')).toEqual([]);
  expect(first.comments).toHaveLength(1);
  expect(github.mistakes).toEqual([]);
});

test('a worker that stood still past its lease writes nothing more for its jobs', async (context) => {
  const { redis, github, repository } = await startServices(context);
  const variables = { REDIS_URL: redis.url, POOLGUARD_LEASE_SECONDS: '3', POOLGUARD_SWEEP_SECONDS: '0' };
  const frozen = await startBotOn(context, github, variables);
  const pulls = ['a', 'b', 'c'].map((note) => repository.open(faulty(note)));

  // Writes are a second apart, so the other reviews are then waiting for their turn.
  const freezing = new Promise((resolve) => {
    github.intercept = when(postsReview, (_, proceed) => (resolve(sleep(500)), proceed()), 1);
  });
  for (const pull of pulls) await deliver(frozen.port, pushEvent(pull));
  await freezing;
  frozen.signal('SIGSTOP');

  const other = await startBotOn(context, github, variables);
  const emptied = (bot) =>
    eventually(async () => expect(await (await bot.get('/metrics')).text()).toContain('queue_age_seconds 0\n'));
  await emptied(other);
  const { length } = github.calls;
  frozen.signal('SIGCONT');
  await eventually(() => expect(frozen.output).toContain('lost track'));
  expect(await frozen.stop('SIGTERM')).toBe(0);
  await emptied(other);

  expect(github.calls.slice(length).filter(({ isWrite }) => isWrite)).toEqual([]);
  expect(pulls.map(({ reviews, check }) => [reviews.length, check.conclusion])).toEqual(Array(3).fill([1, 'failure']));
}, 120_000);
