import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { withoutMessage } from '../../../../app/bot/isolation/engine-error.js';
import { CheckPool } from '../../../../app/bot/isolation/pool.js';
import { recordingLog } from '../../../support/bot/basics.js';

async function openPool(limits = {}) {
  const workerFile = new URL('misbehaving-worker.js', import.meta.url);
  const pool = new CheckPool(
    workerFile,
    { threads: 1, checkTimeMs: 50_000, checkMemoryMb: 64, ...limits },
    (await recordingLog()).log,
  );
  onTestFinished(() => pool.close());
  await pool.warm();
  return pool;
}

const round = (judge, scope, signal = new AbortController().signal) => judge(1, {}, { scope }, signal);

test.for([
  ['grow', /more than 64 MB of memory.*POOLGUARD_CHECK_MEMORY_MB/],
  ['exit', /worker exited/],
])('a check told to %s fails alone, and the next one runs', async ([behaviour, message]) => {
  const pool = await openPool();
  await expect(round(pool.judgeFor('a'), behaviour)).rejects.toThrow(message);
  expect(await round(pool.judgeFor('a'), 'answer')).toHaveProperty('threadId');
});

test("a job's rounds share one time limit", async () => {
  const judge = (await openPool({ checkTimeMs: 900 })).judgeFor('a');
  const rounds = async () => {
    for (let count = 0; count < 4; count++) await round(judge, 'take 300');
  };
  await expect(rounds()).rejects.toThrow(/more than 0.9 s.*POOLGUARD_CHECK_SECONDS/);
});

test('one repository cannot take every thread, and an abort frees the one it took', async () => {
  const pool = await openPool({ threads: 2 });
  const stop = new AbortController();
  const endless = Promise.allSettled([1, 2, 3].map(() => round(pool.judgeFor('huge'), 'spin', stop.signal)));
  expect(await round(pool.judgeFor('small'), 'answer')).toHaveProperty('threadId');

  stop.abort('superseded');
  expect((await endless).map(({ reason }) => reason)).toEqual(['superseded', 'superseded', 'superseded']);
  expect(await round(pool.judgeFor('huge'), 'answer')).toHaveProperty('threadId');
});

test('a short round that is aborted does not cost its thread', async () => {
  const pool = await openPool();
  const { threadId } = await round(pool.judgeFor('a'), 'answer');
  const stop = new AbortController();
  const aborted = round(pool.judgeFor('a'), 'take 50', stop.signal);
  await sleep(0);
  stop.abort('superseded');
  await expect(aborted).rejects.toBe('superseded');
  expect(await round(pool.judgeFor('a'), 'answer')).toEqual({ threadId, environment: {} });
});

test("an engine bug's message, which may quote a file, does not leave the thread", () => {
  const { message, stack } = withoutMessage(new RangeError('cannot use\n    at password = "hunter2"'));
  expect(message).toContain('RangeError');
  expect(stack).toContain('pool.test.ts');
  expect(message + stack).not.toContain('hunter2');
});
