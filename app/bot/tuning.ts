// Nothing here limits what a thread keeps alive: only its garbage, and what V8's compilers leave behind.
import { setFlagsFromString } from 'node:v8';
import { isNode20 } from '../node-version.js';

/** For a thread's new objects. A busy one would take 32 MB for them on Node 20, and over 100 MB on Node 24. */
export const YOUNG_GENERATION_MB = 12;

/** Holds for every thread of the process. */
export function tuneForLongRun(): void {
  // V8 would let a heap grow to four times what is in use before it collects the garbage.
  setFlagsFromString('--heap-growing-percent=30');
  // To optimise HashiCorp's parser takes 30 MB that malloc does not give back, and saves no time.
  setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering');
  // Code that runs once in a check would go on being optimised for thousands of them, which takes more than it gains.
  setFlagsFromString(isNode20 ? '--interrupt-budget=2000000' : '--no-maglev --invocation-count-for-turbofan=30000');
  // Node 20 puts up with ever more half-empty pages, so memory creeps up. On Node 24 this would only raise the peak.
  if (isNode20) setFlagsFromString('--compact-on-every-full-gc');
}
