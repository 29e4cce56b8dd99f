import { expect, it } from 'vitest';
import { jobKey, parseJob } from '../../../../app/bot/review/job.js';

const base = {
  version: 1,
  installationId: 7,
  owner: 'Acme',
  repo: 'infra',
  headSha: 'a'.repeat(40),
  deliveryId: 'd-1',
};
const pull = { ...base, kind: 'pull-request', number: 3, previousHeadSha: 'b'.repeat(40), isRerun: true };
const commit = { ...base, kind: 'commit' };
const group = { ...base, kind: 'merge-group', baseSha: 'c'.repeat(40) };

it.each([pull, commit, group])('reads a stored $kind job, and only its own fields', (job) => {
  expect(parseJob({ ...job, token: 'secret' })).toEqual(job);
});

it.each([
  [null, 'version'],
  [{ ...pull, version: 2 }, 'version 2'],
  [{ ...pull, kind: 'push' }, 'kind'],
  [{ ...pull, number: '3' }, 'number'],
  [{ ...pull, repo: 'a/b' }, 'repo'],
  [{ ...group, baseSha: 'main' }, 'baseSha'],
])('names what is wrong with a job: %#', (data, field) => {
  expect(() => parseJob(data)).toThrow(field);
});

it('gives a pull request one key over all its pushes, and everything else its own', () => {
  expect(jobKey({ ...pull, owner: 'acme', headSha: 'd'.repeat(40), isRerun: false })).toBe(jobKey(pull));
  const others = [{ ...pull, number: 4 }, { ...pull, installationId: 8 }, commit, group];
  expect(new Set([pull, ...others].map(jobKey)).size).toBe(5);
});
