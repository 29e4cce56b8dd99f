import { generateKeyPairSync, verify } from 'node:crypto';
import nock from 'nock';
import { pino } from 'pino';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { createGitHub } from '../../../app/github/client.js';
import { RetryLater } from '../../../app/github/errors.js';
import { writtenOnce, repeatable } from '../../../app/github/write-policy.js';

const API = 'https://api.github.test';
const REPO = { owner: 'acme', repo: 'infra' };
const REPOSITORY = { id: 1296269, name: 'infra', full_name: 'acme/infra', private: true, default_branch: 'main' };
const SECONDARY = {
  message: 'You have exceeded a secondary rate limit.',
  documentation_url: 'https://docs.github.com/rest',
};
const keys = generateKeyPairSync('rsa', { modulusLength: 2048 });

function client({ baseUrl = API, ...timings } = {}) {
  const calls = [];
  const github = createGitHub({
    appId: 12,
    privateKey: keys.privateKey.export({ type: 'pkcs1', format: 'pem' }),
    baseUrl,
    log: pino({ enabled: false }),
    observe: (call) => calls.push(call),
    timings: { backoffMs: 1, writeIntervalMs: 0, ...timings },
  });
  return { github, calls, octokit: github.installation(1) };
}

const grant = (id = 1, token = `ghs_${id}`, base = API) =>
  nock(base)
    .post(`/app/installations/${id}/access_tokens`)
    .reply(201, {
      token,
      expires_at: '2099-01-01T00:00:00Z',
      permissions: { checks: 'write' },
      repository_selection: 'all',
    });
const read = () => nock(API).get('/repos/acme/infra');
const write = () => nock(API).post('/repos/acme/infra/check-runs');
const create = (octokit, options = {}) =>
  octokit.rest.checks.create({ ...REPO, name: 'poolguard', head_sha: 'abc', ...options });
const spent = (seconds) => ({
  date: 'Tue, 01 Apr 2025 12:00:00 GMT',
  'x-ratelimit-remaining': '0',
  'x-ratelimit-reset': String(Date.UTC(2025, 3, 1, 12) / 1000 + seconds),
});

beforeAll(() => {
  if (!nock.isActive()) nock.activate();
  nock.disableNetConnect();
});
afterEach(() => {
  const unused = nock.pendingMocks();
  nock.abortPendingRequests();
  nock.cleanAll();
  expect(unused).toEqual([]);
});
afterAll(() => {
  nock.enableNetConnect();
  nock.restore();
});

describe('signing in', () => {
  it('signs the app’s requests with its key', async () => {
    nock(API)
      .get('/app')
      .reply(function () {
        const [header, claims, signature] = this.req.headers.authorization.replace('Bearer ', '').split('.');
        const isSigned = verify(
          'sha256',
          Buffer.from(`${header}.${claims}`),
          keys.publicKey,
          Buffer.from(signature, 'base64url'),
        );
        return [200, { id: JSON.parse(Buffer.from(claims, 'base64url').toString()).iss, isSigned }];
      });
    expect((await client().github.app.request('GET /app')).data).toEqual({ id: 12, isSigned: true });
  });

  it('gets one token for each installation, and a new one when it has expired', async () => {
    const { github, octokit } = client();
    grant(1);
    grant(2);
    read().matchHeader('authorization', 'Bearer ghs_1').twice().reply(200, REPOSITORY);
    read().matchHeader('authorization', 'Bearer ghs_2').reply(200, REPOSITORY);
    await Promise.all(
      [octokit, github.installation(1), github.installation(2)].map(({ rest }) => rest.repos.get(REPO)),
    );

    write().matchHeader('authorization', 'Bearer ghs_1').reply(401, { message: 'Bad credentials' });
    grant(1, 'ghs_fresh');
    write().matchHeader('authorization', 'Bearer ghs_fresh').reply(201, { id: 4 });
    expect((await create(octokit)).data).toEqual({ id: 4 });
  });

  it('gives a new token time to reach all of GitHub, rather than asking for another', async () => {
    grant(1, 'ghs_old');
    grant(1, 'ghs_new');
    read().times(3).reply(401, { message: 'Bad credentials' });
    read().matchHeader('authorization', 'Bearer ghs_new').reply(200, REPOSITORY);
    expect((await client().octokit.rest.repos.get(REPO)).data).toEqual(REPOSITORY);
  });

  it.each([-3600, 3600])('dates the app’s token by GitHub’s clock, when that is %i s ahead', async (seconds) => {
    nock(API)
      .get('/app')
      .twice()
      .reply(function () {
        const now = Date.now() / 1000 + seconds;
        const { iat, exp } = JSON.parse(
          Buffer.from(this.req.headers.authorization.split('.')[1], 'base64url').toString(),
        );
        return [iat <= now && now < exp ? 200 : 401, {}, { date: new Date(now * 1000).toUTCString() }];
      });
    expect((await client().github.app.request('GET /app')).status).toBe(200);
  });

  it('gets an installation its token while another’s is rate-limited', async () => {
    const { github, octokit } = client();
    nock(API).post('/app/installations/1/access_tokens').reply(403, SECONDARY, { 'retry-after': '120' });
    await expect(octokit.rest.repos.get(REPO)).rejects.toBeInstanceOf(RetryLater);
    grant(2);
    read().reply(200, REPOSITORY);
    expect((await github.installation(2).rest.repos.get(REPO)).data).toEqual(REPOSITORY);
  });

  it('finds GraphQL and the web pages of either kind of host', async () => {
    grant(1, 'ghs_1', 'https://git.test/api/v3');
    nock('https://git.test')
      .post('/api/graphql')
      .reply(200, { data: { viewer: { login: 'poolguard' } } });
    const { github, octokit } = client({ baseUrl: 'https://git.test/api/v3/' });
    expect(await octokit.graphql('{ viewer { login } }')).toEqual({ viewer: { login: 'poolguard' } });
    expect([github.webUrl, client().github.webUrl]).toEqual(['https://git.test', 'https://github.test']);
  });
});

describe('a read', () => {
  it('is tried again after a 5xx or a reset, and each attempt is observed', async () => {
    const { octokit, calls } = client();
    grant();
    read().reply(502, '<html>Bad Gateway</html>');
    read().replyWithError(Object.assign(new Error('read ECONNRESET'), { code: 'ECONNRESET' }));
    read().reply(200, REPOSITORY, { 'x-ratelimit-remaining': '4987' });

    expect((await octokit.rest.repos.get(REPO)).data).toEqual(REPOSITORY);
    expect(calls.slice(1)).toMatchObject([
      { installationId: 1, method: 'GET', route: '/repos/{owner}/{repo}', status: 502 },
      { status: undefined },
      { status: 200, rateLimit: { resource: 'core', remaining: 4987 } },
    ]);
  });

  it('is tried again when a page comes in place of the JSON', async () => {
    grant();
    read().reply(200, '<html>Down for maintenance</html>', { 'content-type': 'text/html' });
    read().reply(200, REPOSITORY);
    expect((await client().octokit.rest.repos.get(REPO)).data).toEqual(REPOSITORY);
  });

  it('is given up after six attempts, and a refused one at once', async () => {
    const { octokit } = client();
    grant();
    read().times(6).reply(503, '<html>Unicorn</html>');
    await expect(octokit.rest.repos.get(REPO)).rejects.toThrow('GitHub answered 503 to GET /repos/{owner}/{repo}.');
    read().reply(404, { message: 'Not Found' });
    await expect(octokit.rest.repos.get(REPO)).rejects.toMatchObject({ status: 404 });
  });

  it.each([
    ['answer', (request) => request.delay(60_000)],
    ['body', (request) => request.delayBody(60_000)],
  ])('times out when its %s does not come', async (_, slow) => {
    const { octokit } = client({ timeoutMs: 200 });
    grant().persist();
    slow(read()).reply(200, REPOSITORY).persist();
    await expect(octokit.rest.repos.get(REPO)).rejects.toThrow('It took more than 0.2 s');
  });

  it('ends with the reason of an abort', async () => {
    const controller = new AbortController();
    const { github } = client();
    grant();
    const scope = read().delay(60_000).reply(200, REPOSITORY);
    const reading = github.installation(1, controller.signal).rest.repos.get(REPO);
    await vi.waitFor(() => scope.done(), 10_000);
    controller.abort('superseded');
    await expect(reading).rejects.toBe('superseded');
  });

  it('of further pages is observed under the route, not the address', async () => {
    const { octokit, calls } = client();
    grant();
    const link = `<${API}/repositories/1296269/pulls/7/files?page=2>; rel="next"`;
    nock(API)
      .get('/repos/acme/infra/pulls/7/files')
      .reply(200, [{ filename: 'a.tf' }], { link });
    nock(API)
      .get('/repositories/1296269/pulls/7/files?page=2')
      .reply(200, [{ filename: 'b.tf' }]);
    expect(await octokit.paginate(octokit.rest.pulls.listFiles, { ...REPO, pull_number: 7 })).toHaveLength(2);
    expect(new Set(calls.slice(1).map(({ route }) => route))).toEqual(
      new Set(['/repos/{owner}/{repo}/pulls/{id}/files']),
    );
  });
});

describe('a write with a doubtful answer', () => {
  it('is not sent again blindly', async () => {
    grant();
    write().reply(502);
    await expect(create(client().octokit)).rejects.toMatchObject({ status: 502 });
  });

  it.each([
    ['at once', 0, 1],
    ['a moment later', 1, 1],
    ['after a second attempt', 2, 2],
  ])('is sent again only until it is found: %s', async (_, misses, attempts) => {
    grant();
    write().times(attempts).reply(502);
    let looks = 0;
    const findSaved = async () => (looks++ < misses ? undefined : { id: 4 });
    expect((await create(client().octokit, writtenOnce('verdict', findSaved))).data).toEqual({ id: 4 });
  });

  it('is heard out in spite of an abort', async () => {
    const controller = new AbortController();
    grant();
    write().reply(201, () => (controller.abort(), { id: 4 }));
    expect((await create(client().github.installation(1, controller.signal))).data).toEqual({ id: 4 });
  });
});

describe('the pace', () => {
  it('of writes holds up no read and no other installation', async () => {
    const { github, octokit } = client({ writeIntervalMs: 3_600_000 });
    const controller = new AbortController();
    grant(1);
    grant(2);
    write().twice().reply(201, { id: 4 });
    nock(API)
      .post('/graphql')
      .twice()
      .reply(200, { data: { ok: true } });

    await create(octokit);
    const waiting = create(github.installation(1, controller.signal));
    await Promise.all([octokit.graphql('{ ok }'), octokit.graphql('query { ok }'), create(github.installation(2))]);
    controller.abort('superseded');
    await expect(waiting).rejects.toBe('superseded');
  });

  it('orders waiting writes by priority', async () => {
    const { octokit } = client({ writeIntervalMs: 150 });
    const order = [];
    grant();
    read().reply(200, REPOSITORY);
    await octokit.rest.repos.get(REPO);
    write()
      .times(4)
      .reply(201, (_, body) => ({ id: order.push(body.name) }));
    await Promise.all(
      ['progress', 'bookkeeping', 'extra', 'verdict'].map((name) => create(octokit, { name, ...repeatable(name) })),
    );
    expect(order).toEqual(['progress', 'verdict', 'extra', 'bookkeeping']);
  });
});

describe('a rate limit', () => {
  it('is waited out when it is short, even for a write', async () => {
    grant();
    const times = [];
    write().reply(403, () => (times.push(Date.now()), SECONDARY), { 'retry-after': '0.2' });
    write().reply(201, () => (times.push(Date.now()), { id: 4 }));
    await create(client().octokit);
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(200);
  });

  it.each([
    [403, SECONDARY, { 'retry-after': '120' }, 120],
    [429, SECONDARY, {}, 60],
    [403, { message: 'API rate limit exceeded for installation ID 1.' }, spent(1800), 1801],
  ])('that is long stops this installation’s requests, and no other’s: %#', async (status, body, headers, seconds) => {
    const { github, octokit } = client();
    grant(1);
    grant(2);
    read().reply(status, body, headers);
    const error = await octokit.rest.repos.get(REPO).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(RetryLater);
    expect(error.delayMs).toBeLessThanOrEqual(seconds * 1000);
    expect(error.delayMs).toBeGreaterThan(seconds * 900);

    read().reply(200, REPOSITORY);
    await expect(create(octokit)).rejects.toBeInstanceOf(RetryLater);
    await github.installation(2).rest.repos.get(REPO);
  });

  it('of GraphQL comes with status 200, and leaves REST open', async () => {
    const { octokit } = client();
    grant();
    nock(API)
      .post('/graphql')
      .reply(200, { errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }] }, spent(900));
    read().reply(200, REPOSITORY);
    await expect(octokit.graphql('{ ok }')).rejects.toBeInstanceOf(RetryLater);
    await octokit.rest.repos.get(REPO);
  });
});

describe('GraphQL', () => {
  const answer = (body) => nock(API).post('/graphql').reply(200, body);

  it('gives null for what is not found', async () => {
    grant();
    answer({
      data: { repository: null },
      errors: [{ type: 'NOT_FOUND', path: ['repository'], message: 'Could not resolve' }],
    });
    expect(await client().octokit.graphql('{ repository }')).toEqual({ repository: null });
  });

  it('takes no partial data for an answer', async () => {
    const { octokit } = client();
    grant();
    answer({ data: { config: null }, errors: [{ message: 'Something went wrong while executing your query.' }] });
    answer({ data: { config: 'found' } });
    expect(await octokit.graphql('{ config }')).toEqual({ config: 'found' });

    answer({
      data: { config: null },
      errors: [{ type: 'FORBIDDEN', message: 'Resource not accessible by integration' }],
    });
    await expect(octokit.graphql('{ config }')).rejects.toMatchObject({ status: 403 });
  });
});
