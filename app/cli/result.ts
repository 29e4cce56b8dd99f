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
