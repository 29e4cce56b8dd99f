// The bot's entry point. It runs the bot in a thread, since only a new thread's heap can be sized from inside Node.
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { HEAP_GROWTH_PERCENT, YOUNG_GENERATION_MB } from './heap.js';

setFlagsFromString(`--heap-growing-percent=${HEAP_GROWTH_PERCENT}`);
// To optimise HashiCorp's parser takes 30 MB that malloc never gives back, and more time than it saves.
setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering');

const bot = new Worker(new URL('bot-main.js', import.meta.url), {
  resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
});
// Threads get no signals.
const passOn = (signal: string) => {
  bot.postMessage(signal);
};
process.on('SIGTERM', passOn).on('SIGINT', passOn);
bot.on('exit', (code) => (process.exitCode = code));
