export const EXIT = { passed: 0, failed: 1, couldNotRun: 2 } as const;

/** What a command that ran to its end has to say. */
export interface Result {
  readonly output: string;
  readonly exitCode: typeof EXIT.passed | typeof EXIT.failed;
}

/** The command could not run, for causes that the user can mend. Each is one line, shown without a stack. */
export class Failure extends Error {
  override readonly name = 'Failure';
  readonly lines: readonly string[];

  constructor(...lines: string[]) {
    super(lines.join('\n'));
    this.lines = lines;
  }
}

/** For anything thrown that is no `Failure`. */
export function linesOfInternalError(error: unknown): string[] {
  const cause = error instanceof Error ? (error.stack ?? error.message) : String(error);
  return `Internal error, please report it: ${cause}`.split('\n');
}
