// The built bot, as a process.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CREDENTIALS, eventually, PRIVATE_KEY, temporaryFolder, WEBHOOK_SECRET } from '../../support/bot/basics.js';
import { deliver, pushEvent } from '../../support/bot/payloads.js';
import { spawnBot, startBotOn } from '../../support/bot/process.js';
import { BASE, faulty, RULE } from '../../support/bot/terraform.js';
import { FakeGitHub } from '../../support/github/fake.js';
import { readsBlobs, when } from '../../support/github/faults.js';

async function listen(context, server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.onTestFinished(() => server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

test.concurrent('a half-set App stops start-up with a message that names the setting', async (context) => {
  const bot = await spawnBot(context, { APP_ID: '7', PRIVATE_KEY });
  expect(await bot.exit).toBe(2);
  expect(bot.output).toBe('poolguard cannot start.\nWEBHOOK_SECRET is not set.\n');
});

test.concurrent('with no credentials it registers an App, which the next start uses', async (context) => {
  const folder = temporaryFolder(context);
  copyFileSync('app.yml', join(folder, 'app.yml'));
  const app = {
    id: 7,
    pem: PRIVATE_KEY,
    webhook_secret: WEBHOOK_SECRET,
    client_id: 'id',
    client_secret: 'oauth-secret',
    html_url: '/apps/p',
  };
  const github = createServer(({ url }, response) => {
    response.writeHead(url === '/api/v3/app-manifests/one-time-code/conversions' ? 201 : 404, {
      'content-type': 'application/json',
    });
    response.end(JSON.stringify(app));
  });
  const variables = { GHE_HOST: await listen(context, github), GHE_PROTOCOL: 'http', POOLGUARD_SWEEP_SECONDS: '0' };

  const setup = await (
    await spawnBot(context, { ...variables, POOLGUARD_WEBHOOK_URL: 'https://bot.test/hooks' }, folder)
  ).listening();
  const page = await (await setup.get('/probot')).text();
  expect(page).toContain('"hook_attributes":{"url":"https://bot.test/hooks"}');
  expect(page).toMatch(/"public":false.*"contents":"read"/);
  const answer = await setup.get('/probot/setup?code=one-time-code', { redirect: 'manual' });
  expect(answer.headers.get('location')).toBe('/apps/p/installations/new');
  await setup.stop('SIGTERM');
  expect(setup.output).not.toMatch(/one-time-code|smee/i);
  expect(readFileSync(join(folder, '.env'), 'utf8')).not.toMatch(/oauth-secret|WEBHOOK_PROXY_URL/);

  const bot = await (await spawnBot(context, { ...variables, REDIS_URL: '' }, folder)).listening();
  expect(await deliver(bot.port, { event: 'ping', payload: { hook_id: 1 } })).toBe(200);
  expect((await bot.get('/probot')).status).toBe(404);
});

test.concurrent(
  'without an address for webhooks, the manifest has one that GitHub takes and nobody owns',
  async (context) => {
    const setup = await (await spawnBot(context, {})).listening();
    const page = await (await setup.get('/probot')).text();
    expect(page).toContain('"hook_attributes":{"url":"https://poolguard.invalid/api/github/webhooks"}');
    expect(setup.output).toContain('POOLGUARD_WEBHOOK_URL');
  },
);

test.concurrent(
  'answers before the job is done, finishes it after SIGTERM, and logs no secret or content',
  async (context) => {
    const github = new FakeGitHub();
    await github.listen();
    context.onTestFinished(() => github.close());
    const bot = await startBotOn(context, github, {
      LOG_LEVEL: 'trace',
      POOLGUARD_SWEEP_SECONDS: '0',
      POOLGUARD_SHUTDOWN_SECONDS: '50',
    });
    const draining = () => eventually(() => expect(bot.output).toContain('Draining'));
    github.intercept = when(readsBlobs, (_, proceed) => draining().then(proceed));

    const pull = github.install().repository('infra', BASE).open(faulty('private-words'));
    expect(await deliver(bot.port, pushEvent(pull), { id: 'd-1' })).toBe(200);
    expect(await bot.stop('SIGTERM')).toBe(0);
    expect(pull.check.conclusion).toBe('failure');
    expect(pull.comments).toMatchObject([{ body: expect.stringContaining(RULE) }]);

    const lines = bot.output
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(lines).toContainEqual(
      expect.objectContaining({ msg: 'Job done', delivery: 'd-1', repository: 'org1/infra', pullRequest: 1 }),
    );
    for (const secret of ['private-words', 'windows2022', 'redacted', CREDENTIALS.WEBHOOK_SECRET])
      expect(bot.output).not.toContain(secret);
  },
);

test.concurrent(
  'reaches an Enterprise Server with a private CA through a proxy, and counts its work',
  async (context) => {
    const [key, cert] = ['key.pem', 'ca.pem'].map((name) => join(temporaryFolder(context), name));
    const subject = ['-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1'];
    execFileSync(
      'openssl',
      ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...subject],
      {
        stdio: 'pipe',
      },
    );
    const github = new FakeGitHub();
    const server = createTlsServer({ key: readFileSync(key), cert: readFileSync(cert) }, github.listener);
    const host = await listen(context, server);
    github.baseUrl = `https://${host}/api/v3`;

    const tunnels = [];
    let connections = 0;
    server.on('connection', () => connections++);
    const proxy = createServer().on('connect', ({ url, headers }, client) => {
      tunnels.push(`${url} ${headers['proxy-authorization']}`);
      const upstream = connect(server.address().port, '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
      client.on('error', () => upstream.destroy()).pipe(upstream);
      upstream.on('error', () => client.destroy()).pipe(client);
    });
    const HTTPS_PROXY = `http://user:pass@${await listen(context, proxy)}`;

    const [distrustful, bot] = await Promise.all([
      startBotOn(context, github, { HTTPS_PROXY }),
      startBotOn(context, github, { HTTPS_PROXY, NODE_EXTRA_CA_CERTS: cert, POOLGUARD_SWEEP_SECONDS: '0' }),
    ]);
    await eventually(() => expect(distrustful.output).toContain('A request to GitHub failed'));
    await distrustful.stop('SIGKILL');
    expect(github.calls).toEqual([]);

    const pull = github.install().repository('infra', BASE).open(faulty());
    await deliver(bot.port, pushEvent(pull));
    await eventually(() => expect(bot.output).toContain('Job done'));
    expect(pull.check.conclusion).toBe('failure');
    expect(tunnels).toEqual(Array(connections).fill(`${host} Basic ${btoa('user:pass')}`));

    const metrics = await (await bot.get('/metrics')).text();
    expect(metrics).toContain('poolguard_conclusions_total{conclusion="failure",judged="true"} 1');
    expect(metrics).toContain(`poolguard_findings_total{rule="${RULE}",severity="error"} 1`);
    expect(metrics).toContain('poolguard_verdict_seconds_count 1');
    expect(metrics).toContain(
      'poolguard_api_requests_total{method="POST",route="/repos/{owner}/{repo}/check-runs",status="201"} 1',
    );
    expect(metrics).not.toContain('infra');
    const manual = readFileSync('docs/operating.md', 'utf8');
    expect(metrics.match(/(?<=# TYPE )poolguard_\w+/g).filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
  },
);
