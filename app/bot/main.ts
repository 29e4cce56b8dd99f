import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { type Bot, startBot } from './bot.js';
import { useProxy } from './network.js';
import { withEnvFile } from './settings/env-file.js';
import { readSettings } from './settings/settings.js';
import { SettingsError } from './settings/variables.js';
import { startSetup } from './setup.js';
import { createLog, withoutSecrets } from './telemetry/log.js';

const ENV_FILE = '.env';

async function main(): Promise<void> {
  const environment = withEnvFile({ ...process.env }, ENV_FILE);
  const settings = readSettings(environment);
  const log = await createLog(settings.log);
  // Node's own report would print the error's every property, such as a request's headers and body.
  process.on('uncaughtException', (error) => {
    log.fatal({ err: error }, 'Stopped by an unexpected error');
    process.exit(1);
  });

  for (const warning of settings.warnings) log.warn(warning);
  if (settings.proxy) await useProxy(settings.proxy);
  if (settings.mode === 'setup') return startSetup(settings, environment, ENV_FILE, log);
  stopOnSignal(await startBot(settings, new URL('worker.js', import.meta.url), log), settings.shutdownMs, log);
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
  process.on('SIGTERM', stop).on('SIGINT', stop);
}

try {
  await main();
} catch (error) {
  const reason = error instanceof Error ? error.message : String(error);
  console.error(`poolguard cannot start.\n${withoutSecrets(reason)}`);
  process.exit(error instanceof SettingsError ? 2 : 1);
}
