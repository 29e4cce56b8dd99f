import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { RightOfWay } from '../../../../app/bot/webhooks/right-of-way.js';

/** One arrival in each turn of the event loop, as from a backlog of connections. Resolves to how many a job waited for. */
async function arrivalsBeforeJob(count) {
  const rightOfWay = new RightOfWay();
  let [arrivals, isLetThrough] = [0, false];
  const job = rightOfWay.lull().then(() => (isLetThrough = true));
  for (; arrivals < count && !isLetThrough; arrivals++) {
    rightOfWay.noteArrival();
    await nextTurn();
  }
  await job;
  return arrivals;
}

test('a job waits until a burst of deliveries is in', async () => {
  expect(await arrivalsBeforeJob(2000)).toBe(2000);
});

test('a stream of requests that never ends does not stop the jobs', async () => {
  expect(await arrivalsBeforeJob(Infinity)).toBeGreaterThan(1);
});
