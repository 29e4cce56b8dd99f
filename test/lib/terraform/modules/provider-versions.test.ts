import { expect, test } from 'vitest';
import { lockFile, reportOn } from '../../../support/check.js';
import { call, pool } from '../../../support/terraform.js';

const requires = (version, name = 'azurerm') =>
  `terraform {\n required_providers {\n ${name} = { source = "hashicorp/azurerm", version = "${version}" }\n }\n}\n`;

// One rule holds for this release alone.
const isExactly276 = async (files) =>
  (await reportOn({ 'main.tf': pool('"win"'), ...files })).findings.some(
    ({ rule }) => rule === 'aks-windows-os-sku-default',
  );

test.each([
  ['the lock file', { ...lockFile('hashicorp/azurerm', '2.76.0'), 'v.tf': requires('~> 2.70') }, true],
  [
    'a lock file that the constraints exclude',
    { ...lockFile('hashicorp/azurerm', '2.76.0'), 'v.tf': requires('~> 3.0') },
    false,
  ],
  ['a range without a lock', { 'v.tf': requires('~> 2.76') }, false],
  ['a pin under another local name', { 'v.tf': requires('2.76.0', 'azure') }, true],
  ['the old place for a constraint', { 'v.tf': 'provider "azurerm" {\n version = "=2.76.0"\n}\n' }, true],
  ['all modules together', { 'v.tf': requires('>= 2.76') + call('m', './m'), 'm/v.tf': requires('<= 2.76.0') }, true],
  ['an override file', { 'v.tf': requires('~> 3.0'), 'override.tf': requires('2.76.0') }, true],
])('the version by %s', async (_, files, expected) => {
  expect(await isExactly276(files)).toBe(expected);
});
