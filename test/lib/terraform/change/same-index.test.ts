import { expect, test } from 'vitest';
import { judge } from '../../../../lib/check/check.js';
import { filesFromText } from '../../../../lib/terraform/files/in-memory.js';
import { ParseCache } from '../../../../lib/terraform/files/parse-cache.js';
import { reportOn } from '../../../support/check.js';
import { call, namedByVariable, pool, variable } from '../../../support/terraform.js';

const BASE = {
  'README.md': 'Text',
  'aks/variables.tf': variable('name') + variable('size'),
  'aks/pools.tf': call('m', '../pool', 'name = var.name'),
  'pool/main.tf': namedByVariable('default = "windows1"'),
  'dns/variables.tf': variable('zone'),
  'dns/main.tf': 'resource "azurerm_dns_zone" "main" {}',
  'values/prod.tfvars': 'name = "win"\nsize = 1\nzone = "a"',
};

/** The files that a change has parsed. */
async function parsedFor(changes) {
  const cache = new ParseCache();
  await judge(filesFromText({ ...BASE, ...changes }, BASE).snapshot, {}, cache);
  return [...new Set([...cache.outlines.keys()].map((key) => key.replace(/^\w+:/, '')))].sort();
}

test.each([['README.md'], ['NEW.md']])('a change to %s parses only the module calls', async (path) => {
  expect(await parsedFor({ [path]: 'Other text' })).toEqual(['aks/pools.tf']);
});

test('a change to one root parses no other root', async () => {
  const parsed = await parsedFor({ 'pool/main.tf': namedByVariable() });
  expect(parsed).toEqual(['aks/pools.tf', 'aks/variables.tf', 'pool/main.tf', 'values/prod.tfvars']);
});

test.each([
  ['a root stops calling a module', { 'aks/pools.tf': pool('var.name') }, 'pool'],
  [
    'a module gains a backend',
    { 'pool/main.tf': `${BASE['pool/main.tf']}terraform {\n backend "s3" {\n key = "a"\n}\n}\n` },
    'pool',
  ],
  [
    'another root takes the variables of a var file',
    { 'dns/variables.tf': BASE['aks/variables.tf'] + variable('zone') },
    'aks',
  ],
  ['a var file sets other variables', { 'values/prod.tfvars': 'zone = "a"' }, 'aks'],
])('the base finds its own roots and var files when %s', async (_, changes, root) => {
  const { roots, changes: poolChanges, pools } = await reportOn({ ...BASE, ...changes }, { base: BASE });
  const alone = await reportOn({ ...BASE, ...changes });
  expect(roots).toContain(root);
  expect(pools).toEqual(alone.pools.filter((one) => roots.includes(one.root)));
  expect(poolChanges.filter(({ kind }) => kind === 'altered')).toEqual([]);
});
