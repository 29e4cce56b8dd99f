import { expect, test, vi } from 'vitest';
import { judge } from '../../../../lib/check/check.js';
import { filesFromText } from '../../../../lib/terraform/files/in-memory.js';
import { ParseCache } from '../../../../lib/terraform/files/parse-cache.js';
import { call, namedByVariable, pool, variable } from '../../../support/terraform.js';

const FIRST = {
  'a/main.tf': variable('name') + call('m', '../m', 'name = var.name'),
  'a/prod.tfvars': 'name = "win"',
  'b/main.tf': pool('"b"'),
  'm/main.tf': namedByVariable(),
};

/** The report, and the paths that were read and parsed for it. */
async function watched(files, base, cache) {
  const { snapshot } = filesFromText(files, base);
  const [get, set] = [vi.spyOn(snapshot.contents, 'get'), vi.spyOn(cache.files, 'set')];
  const { report } = await judge(snapshot, {}, cache);
  const ids = new Set(get.mock.calls.flat());
  const parsed = set.mock.calls.map(([, { source }]) => source.path).sort();
  set.mockRestore();
  return { report, parsed, read: [...snapshot.head].filter(([, { id }]) => ids.has(id)).map(([path]) => path) };
}

test('a second push reads and parses only the changed file, and reports as a first would', async () => {
  const cache = new ParseCache();
  const first = await watched({ ...FIRST, 'a/prod.tfvars': 'name = "win2"' }, FIRST, cache);
  expect(first.read).toEqual(Object.keys(FIRST));

  const edited = { ...FIRST, 'a/prod.tfvars': 'name = "windows1"' };
  const second = await watched(edited, FIRST, cache);
  expect(second).toMatchObject({ read: ['a/prod.tfvars'], parsed: ['a/prod.tfvars'], report: { verdict: 'failed' } });
  expect(second.report).toEqual((await watched(edited, FIRST, new ParseCache())).report);
});

test('a check of a whole repository keeps only the trees of modules, which a later root may call', async () => {
  const cache = new ParseCache();
  const all = Object.keys(FIRST);
  expect(await watched(FIRST, undefined, cache)).toMatchObject({ read: all, parsed: all });
  expect([...cache.files.values()].map(({ source }) => source.path)).toEqual(['m/main.tf']);

  const edited = { ...FIRST, 'a/prod.tfvars': 'name = "windows1"' };
  const second = await watched(edited, undefined, cache);
  expect(second.read).not.toContain('m/main.tf');
  expect(second.report).toMatchObject({ verdict: 'failed' });
  expect(second.report).toEqual((await watched(edited, undefined, new ParseCache())).report);
});

test('a file that moves with the same content is reported at its new path', async () => {
  const cache = new ParseCache();
  await watched({ 'old.tf': pool('"windows1"') }, undefined, cache);
  const { report } = await watched({ 'new.tf': pool('"windows1"') }, undefined, cache);
  expect(report.findings).toMatchObject([{ file: 'new.tf' }]);
});
