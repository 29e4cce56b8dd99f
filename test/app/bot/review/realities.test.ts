// Ways of the real GitHub that are easy to overlook, and those that its documentation leaves open.
import { describe, expect, it } from 'vitest';
import { attemptJob, isBackingOff, NO_RETRIES } from '../../../../app/bot/queue/attempt.js';
import { isSettled } from '../../../../app/bot/review/run-mark.js';
import { createJobHandler } from '../../../../app/bot/work.js';
import { bench, judgeByComments } from '../../../support/github/bench.js';
import {
  badGateway,
  postsReview,
  readsBlobs,
  refusal,
  tooHeavy,
  when,
  withheld,
} from '../../../support/github/faults.js';

const CONFIG = '.github/poolguard.yml';
const FAULTY = { 'main.tf': '# error win\n' };
const SOUND = { 'main.tf': '# sound\n' };
const README = { 'README.md': '# Changed\n' };
const settled = (pull) => isSettled({ status: pull.check.status, external_id: pull.check.externalId }, pull);
const readsPull = ({ query }) => query.includes('pullRequest(');
const isOverview = ({ query }) => query.includes('change:');

describe('a merge-queue entry behind a faulty one', () => {
  function queued() {
    const setting = bench();
    const { repository } = setting;
    const first = repository.open(FAULTY);
    first.enqueue(FAULTY);
    return { ...setting, first, job: repository.open(README).enqueue(README, first) };
  }

  it('fails too', async () => {
    const { run, job } = queued();
    expect(await run(job)).toMatchObject({ conclusion: 'failure', report: { verdict: 'failed' } });
  });

  it('fails as a re-run or a job of an earlier release, which name no branch', async () => {
    const { run, job } = queued();
    expect(await run({ ...job, baseRef: undefined })).toMatchObject({ report: { verdict: 'failed' } });
  });

  it('passes once that one is on the branch', async () => {
    const { run, job, repository, first } = queued();
    repository.branches.set('main', first.queued);
    expect(await run(job)).toMatchObject({ conclusion: 'success' });
  });
});

describe.each([422, 500])('when compare answers %i', (status) => {
  const givingUp = (call, proceed) => {
    if (isOverview(call)) return tooHeavy(call, proceed);
    return call.path.includes('/compare/') ? refusal(status, 'This diff is taking too long')(call, proceed) : proceed();
  };

  it('the merge base is worked out from the commits, past their first page', async () => {
    const { repository, review, fake } = bench(FAULTY);
    fake.intercept = givingUp;
    const pull = repository.open(README);
    for (let n = 0; n < 110; n++) pull.push({});
    repository.commitTo('main', SOUND);
    expect(await review(pull)).toMatchObject({ conclusion: 'success' });
  });

  it('and GraphQL has no comparison either, the check stays open to another try', async () => {
    const { repository, review, fake } = bench();
    const noComparison = withheld('NOT_FOUND', 'repository', 'ref', 'compare');
    fake.intercept = (call, proceed) => (call.query.includes('ref(') ? noComparison : givingUp)(call, proceed);
    const pull = repository.open(README);
    expect(await review(pull)).toMatchObject({ isProvisional: true });
    expect(settled(pull)).toBe(false);
  });

  it('it is the newest of the base branch’s commits that were merged in', async () => {
    const { repository, review, fake } = bench();
    fake.intercept = givingUp;
    const pull = repository.open(README);
    for (const changes of [{ 'a.tf': '# error a\n' }, { 'b.tf': '# error b\n' }]) {
      const merged = repository.commitTo('main', changes);
      pull.moveTo(Object.assign(repository.commit(pull.head, changes), { merged }));
    }
    repository.commitTo('main', { 'a.tf': null, 'b.tf': null });
    expect(await review(pull)).toMatchObject({ conclusion: 'success' });
  });
});

it('compare is asked once for a head that had its base branch merged in', async () => {
  const { repository, review, fake } = bench();
  const pull = repository.open(README);
  const merged = repository.commitTo('main', FAULTY);
  pull.moveTo(Object.assign(repository.commit(pull.head, FAULTY), { merged }));
  repository.commitTo('main', SOUND);
  await review(pull);
  pull.push({ 'other.md': '' });
  await review(pull);
  expect(repository.runs.map(({ conclusion }) => conclusion)).toEqual(['success', 'success']);
  expect(fake.calls.filter(({ path }) => path.includes('/compare/'))).toHaveLength(1);
});

describe('a partial GraphQL answer', () => {
  it.each([
    ['about the pull request, three times', when(readsPull, tooHeavy, 3)],
    ['for every full page of the conversation', when(({ query }) => query.includes('reviews(first: 100'), tooHeavy)],
    ['for every query of several files', when(({ query }) => query.includes('b1:'), tooHeavy)],
    ['for one file, once', when(readsBlobs, tooHeavy, 2)],
  ])('%s gives the true verdict', async (_, intercept) => {
    const { repository, review, fake } = bench({ 'other.tf': '' });
    fake.intercept = intercept;
    const pull = repository.open(FAULTY);
    await review(pull);
    expect([pull.check.title, pull.comments.length]).toEqual(['1 new error', 1]);
  });
});

describe('advisory mode', () => {
  it('holds when the pull request cannot be read', async () => {
    const { repository, review, fake } = bench({ [CONFIG]: 'mode: advisory\n' });
    fake.intercept = when(readsPull, tooHeavy);
    expect(await review(repository.open(FAULTY))).toMatchObject({ conclusion: 'neutral', isProvisional: true });
  });

  it.each([
    ['advisory', 'neutral'],
    ['enforce', 'failure'],
  ])('is as last seen when the configuration cannot be read: %s', async (mode, conclusion) => {
    const { repository, review, fake } = bench({ [CONFIG]: `mode: ${mode}\n` });
    await review(repository.open(SOUND));
    fake.intercept = when(({ query }) => query !== '', badGateway);
    expect(await review(repository.open(SOUND))).toMatchObject({ conclusion, report: undefined });
  });
});

describe('a check that could not be judged', () => {
  it('stays open to the sweep through an outage, in one run, and then gets its verdict', async () => {
    const { repository, review, fake } = bench();
    const pull = repository.open(SOUND);
    fake.intercept = when(readsBlobs, badGateway);
    await review(pull);
    await expect(review(pull)).rejects.toThrow('502');
    expect([repository.runs.length, settled(pull)]).toEqual([1, false]);
    fake.intercept = undefined;
    await review(pull);
    expect([pull.check.conclusion, settled(pull)]).toEqual(['success', true]);
  });

  it('is settled when another try would end the same', async () => {
    const { repository, review } = bench({}, { judge: () => Promise.reject(new Error('It took too long.')) });
    const pull = repository.open(SOUND);
    await review(pull);
    expect([pull.check.conclusion, settled(pull)]).toEqual(['failure', true]);
  });
});

describe('the limit on creating content', () => {
  it('holds up no verdict, and comments leave GitHub alone while it lasts', async () => {
    const { repository, review, fake } = bench();
    fake.intercept = when(postsReview, refusal(403, 'A secondary rate limit has blocked you from content creation.'));
    const pulls = [repository.open(FAULTY), repository.open(FAULTY), repository.open(SOUND)];
    for (const pull of pulls) await review(pull);
    expect(pulls.map((pull) => [pull.check.conclusion, settled(pull)])).toEqual([
      ['failure', false],
      ['failure', false],
      ['success', true],
    ]);
    expect(fake.calls.filter(postsReview)).toHaveLength(1);
  });

  it('is kept to, by a wait that the next push ends', async () => {
    const { repository, installation, services, fake } = bench();
    const { github, log } = services;
    for (let n = 0; n < 400; n++) github.limitsOf(installation.id).content.accepted('review');
    const metrics = { countFinishedJob() {}, noteCacheFullness() {}, countUnfinishedJob() {} };
    const parts = { github, threads: { judgeFor: () => judgeByComments }, metrics, log };
    const handler = createJobHandler({ cacheBytes: 1e6, failureConclusion: 'failure' }, parts);
    const pull = repository.open(FAULTY);
    const context = { signal: new AbortController().signal, queuedAt: Date.now() };

    const { delayMs, retries } = await attemptJob(handler, pull.job(), context, NO_RETRIES, { backoffMs: 1, log });
    expect([pull.check.conclusion, fake.calls.filter(postsReview), isBackingOff(retries)]).toEqual([
      'failure',
      [],
      true,
    ]);
    expect(delayMs).toBe(600_000);
  });
});

it.each([
  ['PRIVATE', false],
  ['INTERNAL', true],
])('an internal repository quotes a %s organisation file: %s', async (visibility, isQuoted) => {
  const { installation, repository, review } = bench({}, { visibility: 'INTERNAL' });
  installation.repository('.github', { [CONFIG]: 'skunkworks: true\n' }, { visibility });
  const pull = repository.open(SOUND);
  await review(pull);
  expect([pull.check.conclusion, pull.check.summary.includes('skunkworks')]).toEqual(['failure', isQuoted]);
});

describe('whichever way GitHub settles it', () => {
  it('knows its own comments, and no other bot’s, when it is not their viewer', async () => {
    const { repository, review } = bench();
    const counts = [];
    for (const login of ['poolguard', 'copycat']) {
      const pull = repository.open(FAULTY);
      await review(pull);
      for (const post of [...pull.reviews, ...pull.comments])
        Object.assign(post, { isOurs: false, author: { __typename: 'Bot', login } });
      pull.push(README);
      await review(pull);
      counts.push(pull.comments.length);
    }
    expect(counts).toEqual([1, 2]);
  });

  it.each([
    ['refused', refusal(422, 'Validation Failed')],
    ['ignored', (call, proceed) => (delete call.body.external_id, proceed())],
    [
      'taken to reopen the run',
      (call, proceed) => {
        const [run] = [...call.installation.repositories.values()][0].runs;
        Object.assign(run, { status: 'queued', conclusion: undefined, title: undefined });
        return proceed();
      },
    ],
  ])('keeps its verdict when an update without a conclusion is %s', async (_, fault) => {
    const { repository, review, fake } = bench();
    fake.intercept = when(({ method, body }) => method === 'PATCH' && !body.conclusion, fault);
    const pull = repository.open({ 'main.tf': Array.from({ length: 60 }, (_, n) => `# error pool${n}\n`).join('') });
    await review(pull);
    expect(pull.check).toMatchObject({ conclusion: 'failure', title: '60 new errors', annotations: { length: 60 } });
    expect(settled(pull)).toBe(true);
  });

  it.each([
    ['outside the installation is no failure', ['shared'], 'success'],
    ['whose file cannot be read is one', ['shared', 'config'], 'failure'],
  ])('a forbidden `.github` repository %s', async (_, path, conclusion) => {
    const { installation, repository, review, fake } = bench();
    installation.repository('.github');
    fake.intercept = when(({ query }) => query.includes('shared:'), withheld('FORBIDDEN', ...path));
    expect(await review(repository.open(SOUND))).toMatchObject({ conclusion });
  });

  it('finds the merge base when GraphQL cannot compare a commit', async () => {
    const { repository, review, fake } = bench(FAULTY);
    fake.intercept = when(isOverview, withheld('NOT_FOUND', 'own', 'change', 'baseRef', 'compare'));
    const pull = repository.open(README);
    repository.commitTo('main', SOUND);
    expect(await review(pull)).toMatchObject({ conclusion: 'success' });
  });
});
