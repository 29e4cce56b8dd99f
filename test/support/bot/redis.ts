import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { freePort, temporaryFolder } from './basics.js';

const program = ['valkey-server', 'redis-server'].find((name) => spawnSync(name, ['--version']).status === 0);
const MISSING = 'Neither valkey-server nor redis-server is on PATH.';

/** Starts a server for this test alone. Without one to start, the test is skipped, except in CI. */
export async function startRedis({ skip, onTestFinished }, { persists = false } = {}) {
  if (!program && process.env.CI === 'true') throw new Error(MISSING);
  if (!program) skip(MISSING);

  const port = await freePort();
  const storage = ['--dir', temporaryFolder({ onTestFinished }), '--save', '', '--appendonly', persists ? 'yes' : 'no'];
  let child;
  const redis = {
    url: `redis://127.0.0.1:${port}`,
    async start() {
      child = spawn(program, ['--bind', '127.0.0.1', '--port', String(port), ...storage]);
      let output = '';
      await new Promise((resolve, reject) => {
        child.stdout.on('data', (text) => (output += text).includes('Ready to accept') && resolve());
        child.on('exit', () => reject(new Error(`${program} did not start:\n${output}`)));
      });
    },
    async kill() {
      if (child.exitCode === null && child.signalCode === null)
        await Promise.all([once(child, 'exit'), child.kill('SIGKILL')]);
    },
  };
  onTestFinished(redis.kill);
  await redis.start();
  return redis;
}
