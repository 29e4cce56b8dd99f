// For a global install from git, which is how pre-commit installs a hook, npm builds a clone without its dependencies.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (!existsSync(new URL('../node_modules/esbuild', import.meta.url))) {
  execSync('npm ci --no-global --include=dev --ignore-scripts --no-audit --no-fund', { stdio: 'inherit' });
}
