import { expect, test } from 'vitest';
import { check } from '../../../../lib/check/check.js';
import { filesFromText } from '../../../../lib/terraform/files/in-memory.js';
import { call, namedByVariable, pool } from '../../../support/terraform.js';

/** A content that starts with `->` is a symlink. */
function checkLinked(head, base) {
  const targets = (files) =>
    files && Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace(/^->/, '')]));
  const files = filesFromText(targets(head), targets(base));
  for (const [tree, written] of [
    [files.snapshot.head, head],
    [files.snapshot.base, base ?? {}],
  ]) {
    for (const path of Object.keys(written).filter((one) => written[one].startsWith('->')))
      tree.set(path, { ...tree.get(path), kind: 'symlink' });
  }
  return check(files);
}

test('a linked file is read in each root, and reported where it really is', async () => {
  const base = {
    'common/pool.tf': namedByVariable(),
    'prod/pool.tf': '->../common/pool.tf',
    'prod/terraform.tfvars': 'name = "win"',
  };
  const head = { ...base, 'common/pool.tf': namedByVariable().replace('var.name', '"${var.name}pool"') };
  const [finding] = (await checkLinked(head, base)).findings;
  expect(finding).toMatchObject({ root: 'prod', file: 'common/pool.tf', line: 5, blocks: true });
});

test('a linked folder is a module', async () => {
  const report = await checkLinked({
    'live/main.tf': call('m', './lib/pool', 'name = "win"'),
    'live/lib': '->../common',
    'common/pool/main.tf': namedByVariable(),
  });
  expect(report.pools).toMatchObject([{ root: 'live', name: 'win' }]);
});

test.each(['../../outside.tf', '/etc/passwd', 'link.tf', '.git/config'])(
  'a link to %s is listed and not followed',
  async (target) => {
    const report = await checkLinked({
      'link.tf': `->${target}`,
      '.git/config': pool('"windows1"'),
      'main.tf': pool('"win"', { label: 'own' }),
    });
    expect(report).toMatchObject({ findings: [], pools: [{ name: 'win' }], unchecked: [{ file: 'link.tf' }] });
  },
);

test('a change to the target of a linked var file affects the root that has the link', async () => {
  const base = {
    'live/main.tf': namedByVariable(),
    'live/prod.tfvars': '->../values.txt',
    'values.txt': 'name = "win"',
  };
  const report = await checkLinked({ ...base, 'values.txt': 'name = "windows1"' }, base);
  expect(report).toMatchObject({ roots: ['live'], verdict: 'failed' });
});

test("no fix is offered in another root's file", async () => {
  const { findings } = await checkLinked({
    'a/pool.tf': '->../b/pool.tf',
    'a/terraform.tfvars': 'os = "Windows"',
    'b/pool.tf': `variable "os" {}\n${pool('"app"', { os: 'var.os', more: 'mode = "System"' })}`,
    'b/terraform.tfvars': 'os = "Linux"',
  });
  expect(findings.filter(({ rule }) => rule === 'aks-windows-system-pool')).toMatchObject([
    { root: 'a', fix: undefined },
  ]);
});

test.each([
  ['is named as shared', 'shared', namedByVariable('default = "a"'), {}, ['prod']],
  ['cannot run without values', 'stack', namedByVariable(), {}, ['prod']],
  ['can run on its defaults', 'stack', namedByVariable('default = "a"'), {}, ['prod', 'stack']],
  ['is named for a stage', 'dev', namedByVariable(), {}, ['dev', 'prod']],
  ['has a var file', 'shared', namedByVariable(), { 'shared/envs/a.tfvars': 'name = "a"' }, ['prod', 'shared']],
  ['has a file of its own', 'shared', namedByVariable(), { 'shared/own.tf': '' }, ['prod', 'shared']],
])('the roots, where a folder whose files are linked %s', async (_, folder, text, more, roots) => {
  const files = { [`${folder}/pool.tf`]: text, 'prod/pool.tf': `->../${folder}/pool.tf`, ...more };
  expect((await checkLinked({ ...files, 'prod/terraform.tfvars': 'name = "win"' })).roots).toEqual(roots);
});

test('a file that was a link on the base is read through it there', async () => {
  const base = { 'common/pool.tf': pool('"windows1"'), 'prod/pool.tf': '->../common/pool.tf' };
  const { findings } = await checkLinked({ ...base, 'prod/pool.tf': `# Copied\n${pool('"windows1"')}` }, base);
  expect(findings.filter(({ root }) => root === 'prod')).toMatchObject([{ file: 'prod/pool.tf', new: false }]);
});

test('a module that is copied in place of its link keeps its old faults old', async () => {
  const live = { 'live/main.tf': call('m', './lib', 'name = "windows1"') };
  const base = { ...live, 'live/lib': '->../common', 'common/main.tf': namedByVariable() };
  const { findings } = await checkLinked({ ...live, 'live/lib/main.tf': namedByVariable() }, base);
  expect(findings).toMatchObject([{ root: 'live', blocks: false }]);
});
