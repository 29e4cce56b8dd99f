import { ESLint, Linter } from 'eslint';
import { beforeAll, expect, test } from 'vitest';

const eslint = new ESLint();
beforeAll(() => eslint.calculateConfigForFile('lib/index.ts'), 60_000);

/** What the project's restrictions say to some code at a path. The rules that need types would take seconds. */
async function complaints(path, code) {
  const { rules } = await eslint.calculateConfigForFile(path);
  const restrictions = Object.entries(rules).filter(([name]) => name.startsWith('no-restricted-'));
  return new Linter().verify(code, { rules: Object.fromEntries(restrictions) }).map(({ ruleId }) => ruleId);
}

test.each([
  ['lib/hcl/a.ts', "import '../terraform/limits.js'"],
  ['lib/terraform/modules/a.ts', "import '../../pools/model.js'"],
  ['lib/platforms/aks/rules/a.ts', "import '../../../report/report.js'"],
  ['lib/rules/a.ts', "import '../index.js'"],
  ['lib/prose.ts', "import './report/report.js'"],
  ['lib/formats/a.ts', "import '../../app/cli/main.js'"],
  ['app/cli/files/a.ts', "import '../../bot/main.js'"],
  ['lib/report/a.ts', "import 'node:fs'"],
  ['lib/report/a.ts', "import 'dns/promises'"],
  ['lib/report/a.ts', "import { randomUUID } from 'node:crypto'"],
  ['lib/report/a.ts', "import('node:fs')"],
  ['lib/report/a.ts', "lazyPackage('node:fs')"],
  ['lib/new-layer/a.ts', "import 'probot'"],
  ['lib/report/a.ts', 'process.env.HOME'],
  ['lib/report/a.ts', 'globalThis.process'],
  ['lib/report/a.ts', 'fetch(url)'],
  ['lib/report/a.ts', 'Date.now()'],
  ['lib/report/a.ts', 'new Date()'],
  ['lib/report/a.ts', 'Date()'],
])('the linter refuses in %s: %s', async (path, code) => {
  expect(await complaints(path, code)).toContainEqual(expect.stringMatching(/^no-restricted-/));
});

test.each([
  ['lib/report/a.ts', "import '../terraform/limits.js'"],
  ['lib/pools/parts/a.ts', "import '../rules/own.js'"],
  ['lib/index.ts', "import './report/check.js'"],
  ['lib/terraform/a.ts', "import { posix } from 'node:path'; lazyPackage('yaml'); new Date(0)"],
  ['app/cli/a.ts', "import 'node:fs'; Date.now()"],
])('the linter allows in %s: %s', async (path, code) => {
  expect(await complaints(path, code)).toEqual([]);
});
