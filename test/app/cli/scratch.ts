import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

const IDENTITY = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];

/** A folder that lasts for one test. */
export function scratch(files = {}) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), 'poolguard-')));
  onTestFinished(() => rmSync(top, { recursive: true, force: true }));
  const folder = {
    top,
    path: (file) => join(top, file),
    write(more) {
      for (const [file, content] of Object.entries(more)) {
        mkdirSync(dirname(join(top, file)), { recursive: true });
        writeFileSync(join(top, file), content);
      }
    },
    git: (...args) => execFileSync('git', ['-C', top, ...IDENTITY, ...args], { encoding: 'utf8', stdio: 'pipe' }),
    commit(more = {}) {
      folder.write(more);
      folder.git('add', '--all');
      folder.git('commit', '--allow-empty', '--message', 'Change');
    },
  };
  folder.write(files);
  return folder;
}

/** A repository with these files in one commit on `main`. */
export function repository(files, ...initOptions) {
  const folder = scratch(files);
  folder.git('init', '--initial-branch=main', ...initOptions);
  folder.commit();
  return folder;
}
