import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const TIMED_OUT = 124;

// Node reads extra certificates at every start, which would flatter any ratio to `node -e 0`.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: '' };

/** Wall and CPU seconds and peak megabytes of one run, children included. Bash times to the millisecond. */
function once({ command, cwd, succeeds }, limit) {
  const folder = mkdtempSync(join(tmpdir(), 'poolguard-measure-'));
  const script = 'TIMEFORMAT="%3R %3U %3S"; { time "$@" >/dev/null 2>"$0/errors"; } 2>"$0/times"';
  const measured = ['timeout', String(limit), 'bash', '-c', script, folder, ...command];
  try {
    const { status, error } = spawnSync('time', ['-q', '-f', '%M', '-o', join(folder, 'memory'), ...measured], {
      cwd,
      env,
    });
    if (error) throw new Error(`GNU time is needed on PATH: ${error.message}`);
    const read = (name) => readFileSync(join(folder, name), 'utf8').trim();
    if (status === TIMED_OUT) return { problem: `over ${limit} s` };
    if (!succeeds.includes(status)) return { problem: `exit ${status}: ${read('errors').split('\n')[0].slice(0, 60)}` };
    const [wall, user, system] = read('times').split(' ').map(Number);
    return { wall, cpu: user + system, megabytes: Number(read('memory')) / 1024 };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The run with the median CPU time of each program. They take turns, so that all meet the same machine. */
export function measure(programs, { runs, slow, limit }) {
  const results = programs.map(() => []);
  for (let round = 0; round < runs; round++) {
    for (const [index, program] of programs.entries()) {
      const [first] = results[index];
      // One run of a slow program tells its cost to within a fifth, which is enough unless a ratio is near its target.
      if (!first || first.wall < slow) results[index].push(once(program, limit));
    }
  }
  return results.map((all) => all.find(({ problem }) => problem) ?? all.sort((a, b) => a.cpu - b.cpu)[all.length >> 1]);
}
