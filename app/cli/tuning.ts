import { setFlagsFromString } from 'node:v8';

/** Below this many files the heap stays small by itself. */
const LARGE_REPOSITORY = 400;

/** Suits V8, whose defaults are made for servers, to a run of a second or two. */
export function tuneForShortRun(files: number): void {
  // Optimising code that is warm for a moment is a third of the CPU time. Later versions lack this flag.
  if (process.versions.v8.startsWith('11.')) setFlagsFromString('--interrupt-budget=2000000');
  if (files < LARGE_REPOSITORY) return;
  // On a machine with much memory, garbage would pile up to several times what a check keeps alive.
  setFlagsFromString('--heap-growing-percent=25');
}
