import type { Terminal } from '../../lib/engine.js';

const PROGRESS_DELAY_MS = 500;
const PROGRESS_INTERVAL_MS = 100;
export const CLEAR_LINE = '\r\u001b[K';

export const isCapable = (stream: NodeJS.WriteStream): boolean => stream.isTTY && process.env.TERM !== 'dumb';

export function standardOutput(): Terminal {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  const wantsColour = FORCE_COLOR ? !['0', 'false'].includes(FORCE_COLOR) : isCapable(process.stdout);
  // A terminal that nothing is attached to has no columns.
  return { hasColour: wantsColour && !NO_COLOR, width: process.stdout.columns || undefined };
}

/** A line on standard error that counts the roots. It appears only on a terminal, and only once a run is slow. */
export class ProgressLine {
  #nextAt = Date.now() + PROGRESS_DELAY_MS;
  #isShown = false;

  readonly update = (done: number, total: number): void => {
    if (Date.now() < this.#nextAt || !isCapable(process.stderr)) return;
    this.#nextAt = Date.now() + PROGRESS_INTERVAL_MS;
    this.#isShown = true;
    process.stderr.write(`${CLEAR_LINE}Checking roots: ${done} of ${total}`);
  };

  clear(): void {
    if (this.#isShown) process.stderr.write(CLEAR_LINE);
  }
}
