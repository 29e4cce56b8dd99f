// Stands in for the engine. `options.scope` says how to behave.
import { threadId } from 'node:worker_threads';

export default function run(round) {
  const [behaviour, ms] = round?.options.scope.split(' ') ?? [];
  if (behaviour === 'spin') for (;;);
  if (behaviour === 'grow') for (const hoard = []; ;) hoard.push(new Array(100_000).fill(hoard.length));
  if (behaviour === 'exit') process.exit(1);
  if (behaviour === 'take') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Number(ms));
  return { threadId, environment: { ...process.env } };
}
