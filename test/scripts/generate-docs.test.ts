import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { scratch } from '../app/cli/scratch.js';

const generate = (...args) =>
  spawnSync(process.execPath, ['--import', 'tsx', 'scripts/generate-docs.ts', ...args], { encoding: 'utf8' });

it('names stale and left-over pages with --check, and mends them without', () => {
  const folder = scratch({ 'docs/rules/README.md': 'old', 'docs/rules/retired.md': 'old' });
  const stale = generate('--check', folder.top);
  expect(stale.status).toBe(1);
  expect(stale.stderr).toMatch(/poolguard\.schema\.json.*README\.md.*retired\.md/s);

  generate(folder.top);
  expect(existsSync(folder.path('docs/rules/retired.md'))).toBe(false);
  expect(generate('--check', folder.top).status).toBe(0);
});
