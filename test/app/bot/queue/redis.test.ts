import { once } from 'node:events';
import { connect as dial, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { Redis } from 'ioredis';
import { expect, test, vi } from 'vitest';
import { connectRedisQueue } from '../../../../app/bot/queue/redis.js';
import { eventually, pullJob, recordingLog, sha } from '../../../support/bot/basics.js';
import { startRedis } from '../../../support/bot/redis.js';

async function connect(context, { url }) {
  const { log, lines } = await recordingLog();
  const options = { concurrency: 4, installationConcurrency: 4, limit: 100, backoffMs: 2, leaseMs: 2000, url, log };
  const queue = await connectRedisQueue(options);
  context.onTestFinished(() => queue.close(0));
  return Object.assign(queue, { lines });
}

const untilAborted = (signal) =>
  new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));

test.concurrent('a push to one process interrupts the job in another, and the two never overlap', async (context) => {
  const redis = await startRedis(context);
  const [receiver, ...workers] = await Promise.all([
    connect(context, redis),
    connect(context, redis),
    connect(context, redis),
  ]);
  const events = [];
  for (const worker of workers) {
    worker.work(async ({ headSha }, { signal }) => {
      events.push(`start ${headSha[0]}`);
      if (headSha === sha('a')) await untilAborted(signal).finally(() => events.push('end a'));
    });
  }
  await receiver.add(pullJob(1));
  await eventually(() => expect(events).toEqual(['start a']));
  await receiver.add(pullJob(1, { previousHeadSha: sha('a'), headSha: sha('b') }));
  await eventually(async () => expect(await receiver.measure()).toMatchObject({ waiting: 0, running: 0 }));
  expect(events).toEqual(['start a', 'end a', 'start b']);
});

test.concurrent('a job that a stopping worker interrupts goes to another', async (context) => {
  const redis = await startRedis(context);
  const [leaving, staying] = await Promise.all([connect(context, redis), connect(context, redis)]);
  const [hang, finish] = [vi.fn((_, { signal }) => untilAborted(signal)), vi.fn(async () => {})];
  leaving.work(hang);
  await leaving.add(pullJob(1));
  await eventually(() => expect(hang).toHaveBeenCalledOnce());
  staying.work(finish);
  await leaving.close(0);
  await eventually(() => expect(finish).toHaveBeenCalledOnce());
});

test.concurrent('refuses jobs while Redis is down, and says when it is back', async (context) => {
  const redis = await startRedis(context);
  await redis.kill();
  const queue = await connect(context, redis);
  const [recovered, handler] = [vi.fn(), vi.fn(async () => {})];
  queue.onRecovery(recovered);
  queue.work(handler);
  await expect(queue.add(pullJob(1))).rejects.toThrow();
  expect(await queue.isReachable()).toBe(false);

  await redis.start();
  await eventually(() => expect(recovered).toHaveBeenCalledOnce());
  await queue.add(pullJob(2));
  await eventually(() => expect(handler.mock.calls.map(([job]) => job.number)).toEqual([2]));
});

test.concurrent('follows a failover, which leaves its connections open to a replica', async (context) => {
  const [old, promoted] = await Promise.all([startRedis(context), startRedis(context)]);
  const portOf = ({ url }) => Number(new URL(url).port);
  let primary = old;
  const endpoint = createServer((client) => pipeline(client, dial(portOf(primary), '127.0.0.1'), client, () => {}));
  await once(endpoint.listen(0, '127.0.0.1'), 'listening');
  context.onTestFinished(() => void endpoint.close());
  const queue = await connect(context, { url: `redis://127.0.0.1:${endpoint.address().port}` });
  const handler = vi.fn(async () => {});
  queue.work(handler);

  const admin = new Redis(old.url);
  await admin.replicaof('127.0.0.1', portOf(promoted)).finally(() => admin.disconnect());
  primary = promoted;
  await eventually(() => queue.add(pullJob(1)));
  await eventually(() => expect(handler).toHaveBeenCalled());
});

test.concurrent.for([
  ['with', true],
  ['without', false],
])('a running job outlives a restart of Redis %s its data', async ([, persists], context) => {
  const redis = await startRedis(context, { persists });
  const queue = await connect(context, redis);
  const handler = vi.fn(async () => {}).mockImplementationOnce((_, { signal }) => untilAborted(signal));
  queue.work(handler);
  await queue.add(pullJob(1));
  await eventually(() => expect(handler).toHaveBeenCalledOnce());
  await redis.kill();
  await eventually(() => expect(handler.mock.calls[0][1].signal.aborted).toBe(true));
  await redis.start();
  await eventually(() => expect(handler).toHaveBeenCalledTimes(2));
  await eventually(async () => expect(await queue.measure()).toEqual({ waiting: 0, running: 0, oldestMs: 0 }));
});

test.concurrent('a job of another version is never run, and does not stay for ever', async (context) => {
  const redis = await startRedis(context);
  const queue = await connect(context, redis);
  const handler = vi.fn(async () => {});
  queue.work(handler);
  await queue.add(pullJob(1, { version: 2 }));
  await eventually(async () => expect(await queue.measure()).toEqual({ waiting: 0, running: 0, oldestMs: 0 }));
  expect(handler).not.toHaveBeenCalled();
  expect(queue.lines.at(-1).err.message).toBe('The job has version 2; this release reads 1.');

  const client = new Redis(redis.url);
  context.onTestFinished(() => client.disconnect());
  expect(await client.keys('poolguard:[ib]*')).toEqual([]);
});
