// The bot's own thread, which launch.ts starts.
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort } from 'node:worker_threads';
import type { Logger } from 'pino';
import { type Bot, startBot } from './bot.js';
import { useProxy } from './network.js';
import { withEnvFile } from './options/env-file.js';
import { readOptions } from './options/options.js';
import { OptionsError } from './options/env-reader.js';
import { startSetup } from './setup.js';
import { createLog, withoutSecrets } from './telemetry/log.js';

const ENV_FILE = '.env';

/** For a signal that comes while there is nothing to drain. */
const stopAtOnce = () => process.exit(0);

async function main(): Promise<void> {
  parentPort?.on('message', stopAtOnce);
  const env = withEnvFile({ ...process.env }, ENV_FILE);
  const options = readOptions(env);
  const log = await createLog(options.log);
  // Node's own report would print the error's every property, such as a request's headers and body.
  process.on('uncaughtException', (error) => {
    log.fatal({ err: error }, 'Stopped by an unexpected error');
    process.exit(1);
  });

  for (const warning of options.warnings) log.warn(warning);
  if (options.proxy) await useProxy(options.proxy);
  if (options.mode === 'setup') return startSetup(options, env, ENV_FILE, log);
  stopOnSignal(await startBot(options, new URL('worker.js', import.meta.url), log), options.shutdownMs, log);
}

function stopOnSignal(bot: Bot, graceMs: number, log: Logger): void {
  let isStopping = false;
  const stop = (signal: string) => {
    // A terminal and npm both pass a signal on, so a second one is no sign of impatience.
    if (isStopping) return;
    isStopping = true;
    log.info({ signal }, 'Draining');
    void Promise.race([bot.stop(), sleep(graceMs)]).then(() => {
      log.info('Stopped');
      process.exit(0);
    });
  };
  parentPort?.on('message', stop).off('message', stopAtOnce);
}

try {
  await main();
} catch (error) {
  const reason = error instanceof Error ? error.message : String(error);
  console.error(`poolguard cannot start.\n${withoutSecrets(reason)}`);
  process.exit(error instanceof OptionsError ? 2 : 1);
}
