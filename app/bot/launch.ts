// The bot's entry point. It runs the bot in a thread, since only a new thread's heap can be sized from inside Node.
import { Worker } from 'node:worker_threads';
import { tuneForLongRun, YOUNG_GENERATION_MB } from './tuning.js';

tuneForLongRun();
const bot = new Worker(new URL('bot-main.js', import.meta.url), {
  resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
});
// Threads get no signals.
const passOn = (signal: string) => {
  bot.postMessage(signal);
};
process.on('SIGTERM', passOn).on('SIGINT', passOn);
bot.on('exit', (code) => (process.exitCode = code));
