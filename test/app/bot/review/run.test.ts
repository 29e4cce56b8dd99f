import { describe, expect, it, vi } from 'vitest';
import { MemoryQueue } from '../../../../app/bot/queue/memory.js';
import { isSettled } from '../../../../app/bot/review/run-mark.js';
import { createJobHandler } from '../../../../app/bot/work.js';
import { RetryLater } from '../../../../app/github/errors.js';
import { eventually } from '../../../support/bot/basics.js';
import { bench, judgeByComments } from '../../../support/github/bench.js';
import {
  badGateway,
  readsBlobs,
  refusal,
  savedThenBadGateway,
  secondaryLimit,
  silence,
  when,
  writesCheck,
} from '../../../support/github/faults.js';

const CONFIG = '.github/poolguard.yml';
const FAULTY = { 'main.tf': '# error win\n' };
const SOUND = { 'main.tf': '# sound\n' };
const settled = (pull) => isSettled({ status: pull.check.status, external_id: pull.check.externalId }, pull);
const conclusions = (repository) => repository.runs.map(({ conclusion }) => conclusion);
const manyFaults = { 'main.tf': Array.from({ length: 120 }, (_, n) => `# error pool${n}\n`).join('') };

function commitJob(pull, headSha = pull.head.sha) {
  const { version, installationId, owner, repo } = pull.job();
  return { version, installationId, owner, repo, kind: 'commit', headSha };
}

/** Starts a job, and returns once it has opened its run and is stuck reading. */
async function stuckJob({ fake, review }, pull) {
  fake.intercept = when(readsBlobs, silence);
  const controller = new AbortController();
  const job = review(pull, controller.signal);
  await vi.waitFor(
    () => expect([pull.check?.status, fake.calls.some(readsBlobs)]).toEqual(['in_progress', true]),
    10_000,
  );
  fake.intercept = undefined;
  return { job, controller };
}

describe('the verdict', () => {
  it('fails on a new error, and passes on an old one', async () => {
    const { repository, review } = bench({ 'old.tf': '# error legacy\n' });
    const [faulty, sound] = [repository.open(FAULTY), repository.open(SOUND)];
    expect(await review(faulty)).toMatchObject({ conclusion: 'failure', report: { verdict: 'failed' } });
    await review(sound);

    expect(faulty.check.annotations).toMatchObject([
      {
        path: 'main.tf',
        start_line: 1,
        start_column: 3,
        end_column: 8,
        annotation_level: 'failure',
        title: 'aks-windows-name-length',
      },
    ]);
    expect(sound.check).toMatchObject({
      conclusion: 'success',
      annotations: [],
      summary: expect.stringContaining('`legacy`'),
    });
  });

  it('is against the merge base, not the tip of the base branch', async () => {
    const { repository, review } = bench(FAULTY);
    const pull = repository.open({ 'other.tf': '' });
    repository.commitTo('main', SOUND);
    expect(await review(pull)).toMatchObject({ conclusion: 'success' });
  });

  it('is given anew for a new base branch', async () => {
    const { repository, review } = bench();
    repository.branches.set('staging', repository.commit(repository.resolve('main'), FAULTY));
    const pull = repository.open({ 'other.tf': '' }, { base: 'staging' });
    await review(pull);
    pull.baseRef = 'main';
    expect(settled(pull)).toBe(false);
    await review(pull);
    expect(conclusions(repository)).toEqual(['success', 'failure']);
  });

  it('takes one write when it is quick, and at most ten requests', async () => {
    const { repository, review, fake } = bench({}, { timings: { writeIntervalMs: 20_000 } });
    await review(repository.open(SOUND));
    expect(fake.calls.filter(({ isWrite }) => isWrite)).toHaveLength(1);
    expect(fake.calls.length).toBeLessThanOrEqual(10);
  });

  it('is for the present head, whichever the job names', async () => {
    const { repository, run } = bench();
    const pull = repository.open(FAULTY);
    const late = pull.job();
    pull.push(SOUND);
    await run(late);
    expect([conclusions(repository), pull.check.conclusion, pull.reviews]).toEqual([['success'], 'success', []]);
  });

  it('waits for an API that lags behind the push', async () => {
    const { repository, run, fake } = bench();
    const pull = repository.open(SOUND);
    const before = pull.head;
    pull.push(FAULTY);
    const [job, after] = [pull.job(), pull.head];
    pull.head = before;
    fake.intercept = when(
      ({ query }) => query.includes('pullRequest('),
      (_, proceed) => proceed().finally(() => (pull.head = after)),
      1,
    );
    await run(job);
    expect(repository.runs).toMatchObject([{ sha: after.sha, conclusion: 'failure' }]);
  });

  it('gets no comment once the head has moved on', async () => {
    const { repository, review, services } = bench();
    const pull = repository.open(FAULTY);
    services.judge = (...round) => {
      pull.push(SOUND);
      return judgeByComments(...round);
    };
    await review(pull);
    expect([conclusions(repository), pull.check, pull.reviews]).toEqual([['failure'], undefined, []]);
  });
});

describe('configuration', () => {
  it('comes from the default branch, on top of the organisation’s', async () => {
    const { installation, repository, review } = bench();
    installation.repository('.github', { [CONFIG]: 'comments: false\n' });
    const pull = repository.open(FAULTY);
    repository.commitTo('main', { [CONFIG]: 'mode: advisory\n' });
    await review(pull);
    expect([pull.check.conclusion, pull.reviews]).toEqual(['neutral', []]);
  });

  it('cannot loosen what the organisation has locked', async () => {
    const { installation, repository, review } = bench({ [CONFIG]: 'mode: advisory\n' });
    installation.repository('.github', { [CONFIG]: 'mode: enforce\nlocked: { mode: true }\n' });
    const pull = repository.open(FAULTY);
    await review(pull);
    expect(pull.check).toMatchObject({ conclusion: 'failure', title: '1 new error' });
  });

  it.each([true, false])('that is private is quoted only in a private repository (private: %s)', async (isPrivate) => {
    const { installation, repository, review } = bench({}, { isPrivate });
    installation.repository('.github', { [CONFIG]: '\nskunkworks: true\n' });
    const pull = repository.open(SOUND);
    await review(pull);
    expect(pull.check).toMatchObject({ conclusion: 'failure', summary: expect.stringContaining('poolguard.yml:2') });
    expect(pull.check.summary.includes('skunkworks')).toBe(isPrivate);
  });

  it('in the pull request is validated but not applied', async () => {
    const { repository, review } = bench();
    const [loosening, broken] = [
      repository.open({ ...FAULTY, [CONFIG]: 'mode: advisory\n' }),
      repository.open({ [CONFIG]: '\nmdoe: advisory\n' }),
    ];
    await review(loosening);
    await review(broken);
    expect(conclusions(repository)).toEqual(['failure', 'failure']);
    expect(broken.check.annotations).toMatchObject([
      { path: CONFIG, start_line: 2, message: expect.stringContaining('`mode`') },
    ]);
  });

  it.each(['infra', '.github'])('that is broken in %s blocks all but its repair', async (name) => {
    const { installation, review } = bench();
    const repository = installation.repository(name, { [CONFIG]: 'mode: [\n' });
    for (const changes of [SOUND, { [CONFIG]: 'mode: enforce\n' }, { [CONFIG]: null }])
      await review(repository.open(changes));
    expect(conclusions(repository)).toEqual(['failure', 'success', 'success']);
    expect(repository.runs[0].summary).toContain('poolguard.yml');
  });
});

describe('two pull requests on one commit', () => {
  function shared() {
    const setting = bench();
    const { repository } = setting;
    repository.branches.set('staging', repository.commit(repository.resolve('main'), FAULTY));
    const sound = repository.open({ 'other.tf': '' }, { base: 'staging' });
    return { ...setting, sound, openFaulty: () => repository.open({}, { head: sound.head }) };
  }

  it('share the worse verdict, and each has only its own comments', async () => {
    const { review, sound, openFaulty, repository } = shared();
    const faulty = openFaulty();
    await review(faulty);
    await review(sound);

    expect(conclusions(repository)).toEqual(['failure']);
    expect(sound.check.summary).toMatch(/## #2, into `main`[^]*## #1, into `staging`/);
    expect([sound.comments.length, faulty.comments.length, settled(sound), settled(faulty)]).toEqual([
      0,
      1,
      true,
      true,
    ]);
  });

  it('agree when their jobs run at once', async () => {
    const { review, sound, openFaulty, repository } = shared();
    const faulty = openFaulty();
    await Promise.all([review(faulty), review(sound)]);
    expect(new Set(conclusions(repository))).toEqual(new Set(['failure']));
    expect(faulty.check.annotations).toHaveLength(1);
  });

  it('are noticed when the second opens in the middle of a job', async () => {
    const { review, sound, openFaulty, services } = shared();
    services.judge = (...round) => {
      services.judge = judgeByComments;
      if (sound.repository.pulls.length === 1) openFaulty();
      return judgeByComments(...round);
    };
    await review(sound);
    expect(sound.check.conclusion).toBe('failure');
  });

  it('are noticed behind a hundred newer pull requests', async () => {
    const { review, sound, openFaulty, repository } = shared();
    await review(openFaulty());
    for (let n = 0; n < 100; n++) repository.open(SOUND);
    await review(sound);
    expect(sound.check.conclusion).toBe('failure');
  });

  it.each([
    ['closes', (pull) => (pull.isOpen = false)],
    ['moves on', (pull) => pull.push(SOUND)],
  ])('part when one %s', async (_, leave) => {
    const { review, run, enqueued, sound, openFaulty } = shared();
    const faulty = openFaulty();
    await review(faulty);
    leave(faulty);
    await review(faulty);
    expect(enqueued).toMatchObject([{ kind: 'pull-request', number: sound.number }]);
    await run(enqueued[0]);
    expect(sound.check.conclusion).toBe('success');
  });
});

describe('a re-run', () => {
  it('is handed to the pull request’s own job, which makes a new run and no new comment', async () => {
    const { repository, review, run, enqueued, callsOf } = bench();
    const pull = repository.open(FAULTY);
    await review(pull);
    expect((await callsOf(() => run(commitJob(pull)))).filter(({ isWrite }) => isWrite)).toEqual([]);
    await run(enqueued[0]);
    expect([conclusions(repository), pull.comments.length]).toEqual([['failure', 'failure'], 1]);
  });

  it('finds the base of a merge group, which is judged on its own commit', async () => {
    const { repository, run, enqueued } = bench();
    const pull = repository.open(SOUND);
    const group = repository.commit(pull.base, FAULTY);
    await run({ ...commitJob(pull, group.sha), kind: 'merge-group', baseSha: pull.base.sha });
    await run(commitJob(pull, group.sha));
    await run(enqueued[0]);
    expect(repository.runsOn(group.sha).map(({ title }) => title)).toEqual(['1 new error', '1 new error']);
    expect(pull.reviews).toEqual([]);
  });

  it('of a commit that is no head asks for nothing', async () => {
    const { repository, run, enqueued } = bench();
    const pull = repository.open(FAULTY);
    await run(commitJob(pull, pull.base.sha));
    expect([enqueued, repository.runs]).toEqual([[], []]);
  });
});

describe('a failure of our own', () => {
  it.each([
    ['failure', {}, 'failure'],
    ['neutral', {}, 'neutral'],
    ['failure', { [CONFIG]: 'mode: advisory\n' }, 'neutral'],
  ])('concludes with its cause (setting %s, files %j)', async (failureConclusion, files, conclusion) => {
    const { repository, review, fake } = bench(files, { failureConclusion });
    fake.intercept = when(({ path }) => path.includes('/git/trees/'), badGateway);
    const pull = repository.open(SOUND);
    expect(await review(pull)).toMatchObject({ conclusion, report: undefined, isProvisional: true });
    expect(pull.check).toMatchObject({ conclusion, summary: expect.stringMatching(/GitHub answered 502[^]*Re-run/) });
  });

  it('gives way to a verdict once GitHub is back, with no re-run', async () => {
    const { repository, services, fake } = bench();
    const { github, log, judge } = services;
    const queue = new MemoryQueue({ concurrency: 1, installationConcurrency: 1, limit: 2, backoffMs: 1, log });
    const metrics = {
      countFinishedJob: () => (fake.intercept = undefined),
      noteCacheFullness() {},
      countUnfinishedJob() {},
    };
    const parts = { github, threads: { judgeFor: () => judge }, queue, metrics, log };
    queue.work(createJobHandler({ cacheBytes: 1e6, failureConclusion: 'failure' }, parts));
    fake.intercept = when(readsBlobs, badGateway);
    await queue.add(repository.open(SOUND).job());
    await eventually(() => expect(repository.runs.map((run) => run.conclusion)).toEqual(['failure', 'success']));
    await queue.close(1000);
  });

  it('is none when a comparison has no second page', async () => {
    const { repository, review, fake } = bench();
    fake.intercept = when(({ url }) => url.searchParams.get('page') === '2', refusal(404, 'Not Found'));
    expect(await review(repository.open(SOUND))).toMatchObject({ conclusion: 'success' });
  });

  it('does not take a finding for fixed', async () => {
    const { repository, review, services } = bench();
    const pull = repository.open(FAULTY);
    await review(pull);
    pull.push(SOUND);
    services.judge = () => Promise.reject(new Error('It took too long.'));
    expect(await review(pull)).toMatchObject({ isProvisional: false });
    expect(pull.check.summary).toContain('It took too long.');
    expect(pull.comments[0].body).not.toContain('Fixed');
  });

  it('concludes even if nothing can be read, and is left for the sweep', async () => {
    const { repository, review, fake } = bench();
    fake.intercept = when(({ installation, isWrite }) => installation && !isWrite, badGateway);
    const pull = repository.open(SOUND);
    await review(pull);
    expect([pull.check.conclusion, settled(pull)]).toEqual(['failure', false]);
  });

  it('is thrown when the check cannot be written', async () => {
    const { repository, review, fake } = bench();
    fake.intercept = when(writesCheck, badGateway);
    await expect(review(repository.open(SOUND))).rejects.toThrow('502');
  });

  it('logs nothing that was read or sent', async () => {
    const { repository, review, fake, logged } = bench();
    fake.intercept = when(({ path }) => path.endsWith('/reviews'), refusal(422, 'Unprocessable Entity'));
    await review(repository.open({ 'main.tf': '# error hushhush\n' }));
    expect(logged.join()).toContain('422');
    expect(logged.join()).not.toMatch(/hushhush|ghs_/);
  });
});

describe('trouble at GitHub', () => {
  it('doubles no run or annotation when every write is saved but answered with 502', async () => {
    const { repository, review, fake } = bench();
    const seen = new Set();
    const isFirstTry = (call) =>
      writesCheck(call) && !seen.has(JSON.stringify(call.body)) && seen.add(JSON.stringify(call.body));
    fake.intercept = when(isFirstTry, savedThenBadGateway);
    const pull = repository.open(manyFaults);
    await review(pull);
    expect([conclusions(repository), pull.check.annotations.length, settled(pull)]).toEqual([['failure'], 120, true]);
  });

  it('goes on with the annotations where an earlier job stopped', async () => {
    const { repository, review, fake } = bench();
    fake.intercept = when(({ body }) => body?.output?.annotations?.length === 20, badGateway);
    const pull = repository.open(manyFaults);
    await expect(review(pull)).rejects.toThrow('502');
    fake.intercept = undefined;
    await review(pull);
    expect(pull.check.annotations.map(({ start_line }) => start_line)).toEqual(
      Array.from({ length: 120 }, (_, n) => n + 1),
    );
  });

  it('parks the job for a long rate limit', async () => {
    const { repository, review, fake } = bench();
    fake.intercept = when(readsBlobs, secondaryLimit(600));
    await expect(review(repository.open(SOUND))).rejects.toBeInstanceOf(RetryLater);
    expect(conclusions(repository).filter(Boolean)).toEqual([]);
  });

  it('outlives its token', async () => {
    const { repository, review, fake, services } = bench();
    services.judge = (...round) => {
      fake.expireTokens();
      return judgeByComments(...round);
    };
    const pull = repository.open(FAULTY);
    await review(pull);
    expect([pull.check.title, pull.comments.length]).toEqual(['1 new error', 1]);
  });

  const losses = [
    ['the app is suspended', ({ installation }) => (installation.isSuspended = true)],
    ['the app is removed', ({ fake }) => (fake.installations.pop(), fake.expireTokens())],
    ['the repository is deleted', ({ installation }) => installation.repositories.clear()],
  ];

  it.each(losses)('ends quietly when %s before the job', async (_, lose) => {
    const setting = bench();
    const pull = setting.repository.open(FAULTY);
    lose(setting);
    expect(await setting.review(pull)).toEqual({ conclusion: undefined });
  });

  it.each(losses)('ends quietly when %s during the job', async (_, lose) => {
    const setting = bench();
    setting.services.judge = (...round) => {
      lose(setting);
      return judgeByComments(...round);
    };
    expect(await setting.review(setting.repository.open(FAULTY))).toEqual({ conclusion: undefined });
  });
});

describe('an interrupted job', () => {
  it('cancels its run on an abort, and throws the reason', async () => {
    const setting = bench();
    const pull = setting.repository.open(FAULTY);
    const { job, controller } = await stuckJob(setting, pull);
    const reason = new Error('Superseded');
    controller.abort(reason);

    await expect(job).rejects.toBe(reason);
    expect([pull.check.conclusion, settled(pull), pull.reviews]).toEqual(['cancelled', false, []]);
    await setting.review(pull);
    expect(conclusions(setting.repository)).toEqual(['cancelled', 'failure']);
  });

  it('is not taken for settled when the abort falls after a verdict whose answer was lost', async () => {
    const { repository, review, fake, services } = bench();
    const pull = repository.open(SOUND);
    const controller = new AbortController();
    services.judge = (...round) => vi.waitUntil(() => pull.check, 10_000).then(() => judgeByComments(...round));
    const lose = (call, proceed) => savedThenBadGateway(call, proceed).finally(() => controller.abort('stopping'));
    fake.intercept = when(({ body }) => body?.conclusion, lose, 1);

    await expect(review(pull, controller.signal)).rejects.toBe('stopping');
    expect([pull.check.conclusion, settled(pull)]).toEqual(['cancelled', false]);
  });

  /** The run of a process that was killed. */
  async function abandon(setting, pull) {
    const { job, controller } = await stuckJob(setting, pull);
    setting.fake.intercept = refusal(400, 'Gone');
    controller.abort();
    await job.catch(() => undefined);
    setting.fake.intercept = undefined;
  }

  it('has its run adopted by the next', async () => {
    const setting = bench();
    const pull = setting.repository.open(FAULTY);
    await abandon(setting, pull);
    await setting.review(pull);
    expect(conclusions(setting.repository)).toEqual(['failure']);
  });

  it('has its run ended by the job of a later push', async () => {
    const setting = bench();
    const pull = setting.repository.open(FAULTY);
    await abandon(setting, pull);
    pull.push(SOUND);
    await setting.review(pull);
    expect(conclusions(setting.repository)).toEqual(['cancelled', 'success']);
  });

  it('has its run ended by another pull request on the commit, which leaves other apps’ runs alone', async () => {
    const setting = bench();
    const { repository } = setting;
    const closed = repository.open(SOUND);
    await abandon(setting, closed);
    closed.isOpen = false;
    repository.runs.unshift({ ...closed.check, id: 1, appId: 7 });
    await setting.review(repository.open({}, { head: closed.head }));
    expect(conclusions(repository)).toEqual([undefined, 'success', 'success']);
  });
});
