import { inert } from '../../lib/engine.js';
import { parseCommandLine, type Invocation } from './arguments/parse.js';
import { runAudit } from './commands/audit.js';
import { runCheck } from './commands/check.js';
import { runDoctor } from './commands/doctor.js';
import { runExplain } from './commands/explain.js';
import { runPools } from './commands/pools.js';
import { runVersion } from './commands/version.js';
import { EXIT, Failure, linesOfInternalError, type Result } from './result.js';

/** No `import()` here or below: it makes the bundler wrap every module in a function, which slows each start. */
async function run(invocation: Invocation): Promise<Result> {
  switch (invocation.command) {
    case 'help':
      return { output: invocation.text, exitCode: EXIT.passed };
    case 'version':
      return runVersion();
    case 'check':
      return runCheck(invocation);
    case 'pools':
      return runPools(invocation);
    case 'audit':
      return runAudit(invocation);
    case 'doctor':
      return runDoctor(invocation);
    case 'explain':
      return runExplain(invocation);
  }
}

function fail(error: unknown): void {
  const lines = error instanceof Failure ? error.lines : linesOfInternalError(error);
  // With no standard error left, the exit code is all that can be said.
  process.stderr.on('error', () => undefined).write(lines.map((line) => `poolguard: ${inert(line)}\n`).join(''));
  process.exitCode = EXIT.couldNotRun;
}

async function main(): Promise<void> {
  const { output, exitCode } = await run(parseCommandLine(process.argv.slice(2)));
  process.exitCode = exitCode;
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') fail(new Failure(`The output could not be written: ${error.message}.`));
  });
  // Only once a slow reader has taken all of it. Leaving then spares Node the taking apart of its heap.
  process.stdout.write(output, (error) => {
    if (!error) process.exit();
  });
}

main().catch(fail);
