// The bot's sweep, queue and jobs on a simulated clock, beside a fake GitHub that keeps the hourly rate limits.
import { syncBuiltinESMExports } from 'node:module';
import { mock } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Kind, parse, valueFromASTUntyped } from 'graphql';
import { pino } from 'pino';
import { MemoryQueue } from '../../app/bot/queue/memory.js';
import { SweepSchedule } from '../../app/bot/sweep/schedule.js';
import { Sweep } from '../../app/bot/sweep/sweep.js';
import { Metrics } from '../../app/bot/telemetry/metrics.js';
import { createJobHandler } from '../../app/bot/work.js';
import { createGitHub } from '../../app/github/client.js';
import { judge, ParseCache } from '../../lib/engine.js';
import { BASE, sound } from '../../test/support/bot/terraform.js';
import { FakeGitHub } from '../../test/support/github/fake.js';
import { times } from '../terraform.js';

const HOUR_MS = 3_600_000;
const TICK_MS = 100;
const SWEEP_MS = 300_000;
const PULLS_PER_REPOSITORY = 10;
const GIVE_UP_HOURS = 100;

/** As GitHub documents it: a request for each connection of each node that may come, and a point for a hundred. */
function pointsOf({ query, variables = {} }): number {
  const requestsIn = (node, parents: number): number => {
    const argument = (...names) => {
      const value = node.arguments?.find(({ name }) => names.includes(name.value))?.value;
      return value && valueFromASTUntyped(value, variables);
    };
    const size = argument('first', 'last');
    const nodes = parents * (size ?? argument('ids')?.length ?? 1);
    const inner = node.selectionSet?.selections ?? [];
    return inner.reduce((sum, each) => sum + requestsIn(each, nodes), size ? parents : 0);
  };
  const operation = parse(query).definitions.find(({ kind }) => kind === Kind.OPERATION_DEFINITION);
  return Math.max(1, Math.round(requestsIn(operation, 1) / 100));
}

/** Returns what has been used of each limit, hour by hour. */
function keepLimits(fake: FakeGitHub, limit: number) {
  const start = Date.now();
  const hours: { core: number; graphql: number }[] = [];
  fake.intercept = async ({ installation, query, body }, proceed) => {
    fake.calls.length = 0;
    const response = await proceed();
    if (!installation) return response;
    const hour = Math.floor((Date.now() - start) / HOUR_MS);
    const used = (hours[hour] ??= { core: 0, graphql: 0 });
    const spent = query ? (used.graphql += pointsOf(body)) : ++used.core;
    response.headers.set('x-ratelimit-limit', String(limit));
    response.headers.set('x-ratelimit-remaining', String(Math.max(0, limit - spent)));
    response.headers.set('x-ratelimit-reset', String((start + (hour + 1) * HOUR_MS) / 1000));
    return response;
  };
  return hours;
}

/** For the rest of the process. */
export function simulateTime(): void {
  mock.timers.enable({ apis: ['setTimeout', 'setInterval', 'Date'], now: Date.UTC(2026, 0, 1) });
  syncBuiltinESMExports();
}

/** How long an idle installation takes to check its old pull requests, and the most that it uses in an hour. */
export async function simulateBacklog(count: number, limit: number) {
  const start = Date.now();

  const fake = new FakeGitHub();
  const installation = fake.install();
  const repositories = times(Math.ceil(count / PULLS_PER_REPOSITORY), (n) => installation.repository(`r${n}`, BASE));
  const unchecked = times(count, (n) => repositories[n % repositories.length].open(sound(`Change ${n}`)));
  for (const pull of unchecked) pull.updatedAt = new Date(start - 1000 * HOUR_MS);
  const used = keepLimits(fake, limit);

  const log = pino({ level: 'error' });
  const github = createGitHub({ ...fake, log });
  const queue = new MemoryQueue({ concurrency: 200, installationConcurrency: 10, limit: 10_000, backoffMs: 2000, log });
  const metrics = new Metrics(queue);
  const parsed = new ParseCache();
  // HashiCorp's parser would wait on the simulated clock.
  const threads = {
    judgeFor: () => (_, snapshot, options) => judge(snapshot, { ...options, verifiesChangedFiles: false }, parsed),
  };
  const parts = { github, threads, queue, metrics, log };
  queue.work(createJobHandler({ cacheBytes: 64 * 2 ** 20, failureConclusion: 'failure' }, parts));
  const sweeps = new SweepSchedule(new Sweep({ ...parts, patienceMs: 8000, backlogMs: SWEEP_MS }), SWEEP_MS, parts);

  while (unchecked.length > 0) {
    if (Date.now() - start > GIVE_UP_HOURS * HOUR_MS) throw new Error('The backlog is not getting done.');
    mock.timers.tick(TICK_MS);
    await nextTurn();
    while (unchecked.at(-1)?.check?.conclusion === 'success') unchecked.pop();
  }
  const hours = (Date.now() - start) / HOUR_MS;
  sweeps.stop();

  const most = (resource) => Math.max(...used.map((hour) => hour[resource]));
  return { hours, requests: most('core'), points: most('graphql') };
}
