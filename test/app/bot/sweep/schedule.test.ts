import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { MemoryQueue } from '../../../../app/bot/queue/memory.js';
import { SweepSchedule } from '../../../../app/bot/sweep/schedule.js';

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

/** Processes on one queue, and the seconds at which any of them swept. */
function schedules(count, completeness = []) {
  const claims = new MemoryQueue({});
  const [seconds, listeners] = [[], []];
  const queue = { claim: (name, ms) => claims.claim(name, ms), onRecovery: (listener) => listeners.push(listener) };
  const sweep = {
    run: async () => (
      seconds.push(Math.floor(Date.now() / 1000)),
      { jobs: 0, isComplete: completeness.shift() ?? true }
    ),
  };
  const parts = { queue, metrics: { countSweep() {} }, log: { info() {} } };
  const all = Array.from({ length: count }, () => new SweepSchedule(sweep, 300_000, parts));
  return { all, seconds, recover: () => listeners.forEach((listener) => listener()) };
}

test('three processes share one sweep at the start, at each interval and after an outage, until they stop', async () => {
  const { all, seconds, recover } = schedules(3);
  await vi.advanceTimersByTimeAsync(700_000);
  recover();
  await vi.advanceTimersByTimeAsync(1000);
  for (const schedule of all) schedule.stop();
  await vi.advanceTimersByTimeAsync(900_000);
  expect(seconds).toEqual([0, 300, 600, 700]);
});

test('an incomplete sweep is repeated sooner, but ever less soon', async () => {
  const { seconds } = schedules(1, [false, false, false, false, false]);
  await vi.advanceTimersByTimeAsync(1_001_000);
  expect(seconds).toEqual([0, 10, 40, 130, 400, 700, 1000]);
});
