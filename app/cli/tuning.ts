import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { isNode20 } from '../node-version.js';

/**
 * V8 first collects its whole heap at about 20 MB, when nearly all of that is in use, and the limit cannot be set once
 * Node runs. But each collection sets the next limit, so one of the heap at its smallest puts it past most checks.
 * The flags go back to V8's defaults, since the program's code cache holds only under those.
 */
export function postponeFullCollection(): void {
  setFlagsFromString('--expose-gc --heap-growing-percent=1000');
  runInNewContext('globalThis.gc?.()');
  setFlagsFromString('--no-expose-gc --heap-growing-percent=0');
}

/**
 * Suits V8, whose defaults are made for servers, to a run of a second or two. The flags are the same for every check,
 * since the code caches of the packages that load afterwards hold only under the flags that they were made with.
 */
export function tuneForShortRun(): void {
  // On a machine with much memory, garbage would pile up to several times what a check keeps alive.
  setFlagsFromString('--heap-growing-percent=75');
  // Optimising code that is warm for a moment is up to a third of the CPU time.
  setFlagsFromString(
    isNode20
      ? '--interrupt-budget=700000 --no-turbo-inlining --no-parallel-scavenge'
      : '--invocation-count-for-maglev=5000 --invocation-count-for-turbofan=50000',
  );
  // Node 20 stops at 32 MB for new objects, which saves a tenth of the CPU time. Later versions go far beyond.
  if (!isNode20) setFlagsFromString('--semi-space-growth-factor=1');
}

/** An audit is one large check after another, for which memory counts more than time. */
export function tuneForAudit(): void {
  tuneForShortRun();
  setFlagsFromString('--heap-growing-percent=25 --semi-space-growth-factor=1');
}
