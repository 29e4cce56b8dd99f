import type { Value } from '../terraform/values/value.js';

/** A value that was looked at, with the argument that it was read as. */
export interface Read {
  /** Few reads are ever named, and through a mapping that takes work. */
  readonly spelling: string | undefined | (() => string | undefined);
  readonly raw: Value;
}

export const nameOfRead = ({ spelling }: Read): string | undefined =>
  typeof spelling === 'function' ? spelling() : spelling;

// The engine is synchronous, so one watcher at a time is enough.
let watcher: Read[] | undefined;

export function noteRead(read: Read): void {
  watcher?.push(read);
}

/**
 * Runs a rule or a derivation, and tells which settings it looked at. That is how the engine knows, without
 * help from the rule, what a finding rests on, whether it may be printed, and what stayed unknown.
 */
export function watchReads<T>(run: () => T): { result: T; reads: readonly Read[] } {
  const outer = watcher;
  const reads: Read[] = (watcher = []);
  try {
    return { result: run(), reads: reads.length > 1 ? [...new Set(reads)] : reads };
  } finally {
    watcher = outer;
  }
}

/** Runs a look-up that no finding rests on, so that what it leaves unknown is not listed. */
export function quietly<T>(run: () => T): T {
  const outer = watcher;
  watcher = undefined;
  try {
    return run();
  } finally {
    watcher = outer;
  }
}
