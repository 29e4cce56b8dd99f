import { Octokit } from '@octokit/rest';
import { expect, test } from 'vitest';
import { PRIVATE_KEY, recordingLog } from '../../../support/bot/basics.js';

test('an Octokit error is logged without its request and response', async () => {
  const { log, lines } = await recordingLog();
  const fetch = async () => Response.json({ message: 'Validation Failed', content: 'answered-text' }, { status: 422 });
  const octokit = new Octokit({
    auth: 'plain-token',
    request: { fetch },
    log: { debug() {}, info() {}, warn() {}, error() {} },
  });
  await octokit
    .request('POST /markdown', { text: 'sent-text' })
    .catch((error) => log.error(new Error('Failed', { cause: error })));
  expect(lines[0].err.cause).toEqual({ type: 'HttpError', message: 'Validation Failed', status: 422 });
  expect(JSON.stringify(lines)).not.toMatch(/plain-token|sent-text|answered-text/);
});

test.for([
  ['token ghs_0123456789abcdefghijABCDEFGHIJ012345 expired', 'token [redacted] expired'],
  ['Bearer eyJhbGciOiJSUzI1NiJ9.eyJpc3MiOjd9.c2lnbmF0dXJl', 'Bearer [redacted]'],
  ['no route to redis://default:hunter2@cache:6379', 'no route to redis://[redacted]@cache:6379'],
  [`bad key "${PRIVATE_KEY}"`, 'bad key "[redacted]'],
  ['at file:///app/node_modules/@octokit/request/index.js', 'at file:///app/node_modules/@octokit/request/index.js'],
])('a secret in a message is struck out, case %#', async ([message, logged]) => {
  const { log, lines } = await recordingLog();
  log.info(message);
  expect(lines[0].msg).toBe(logged);
});

test("follows Probot's settings for the level's name and the message's key", async () => {
  const { log, lines } = await recordingLog({ hasLevelNames: true, messageKey: 'message' });
  log.warn('Careful');
  expect(lines).toMatchObject([{ level: 'warn', message: 'Careful' }]);
});
