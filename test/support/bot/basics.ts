import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { createLog } from '../../../app/bot/telemetry/log.js';

export const PRIVATE_KEY = generateKeyPairSync('rsa', { modulusLength: 2048 })
  .privateKey.export({ type: 'pkcs1', format: 'pem' })
  .toString();
export const WEBHOOK_SECRET = 'a-secret-for-tests';
export const CREDENTIALS = { APP_ID: '7', PRIVATE_KEY, WEBHOOK_SECRET };

export const sha = (digit) => String(digit).repeat(40);

export const pullJob = (number, fields = {}) => ({
  version: 1,
  kind: 'pull-request',
  installationId: 1,
  owner: 'acme',
  repo: 'infra',
  number,
  headSha: sha('a'),
  ...fields,
});

export const eventually = (assertion) => vi.waitFor(assertion, { timeout: 40_000, interval: 20 });

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A concurrent test must give its context, since vitest cannot tell which test is calling. */
export function temporaryFolder(context = { onTestFinished }) {
  const folder = mkdtempSync(join(tmpdir(), 'poolguard-'));
  context.onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The bot's real logger, at its most talkative, and the lines that it wrote. */
export async function recordingLog(settings = {}) {
  const lines = [];
  const log = await createLog(
    { level: 'trace', format: 'json', hasLevelNames: false, messageKey: 'msg', ...settings },
    { write: (line) => lines.push(JSON.parse(line)) },
  );
  return { log, lines };
}
