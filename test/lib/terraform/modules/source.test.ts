import { expect, test } from 'vitest';
import { parseSource, printableSource } from '../../../../lib/terraform/modules/source.js';

const git = (ref, folder = '.') => ({ kind: 'git', host: 'github.com', owner: 'acme', repository: 'aks', ref, folder });

test.each([
  ['../modules/aks', { kind: 'local' }],
  ['Azure/aks/azurerm//v4', { kind: 'registry', address: 'azure/aks/azurerm', folder: 'v4' }],
  ['registry.terraform.io/Azure/aks/azurerm', { kind: 'registry', address: 'azure/aks/azurerm', folder: '.' }],
  ['app.terraform.io/acme/aks/azurerm', { kind: 'registry', address: 'app.terraform.io/acme/aks/azurerm' }],
  [
    'tfr:///acme/aks/azurerm//modules/pool?version=1.2.0',
    { address: 'acme/aks/azurerm', folder: 'modules/pool', version: '1.2.0' },
  ],
  ['github.com/acme/aks', git(undefined)],
  ['github.com/acme/aks/modules/pool?ref=v1', git('v1', 'modules/pool')],
  ['github.com/acme/aks//modules/pool?ref=v1', git('v1', 'modules/pool')],
  ['git::https://github.com/acme/aks.git//pool?depth=1&ref=feature/x', git('feature/x', 'pool')],
  ['git::https://github.com/acme/aks.git?ref=v1//pool', git('v1', 'pool')],
  ['git::ssh://git@github.com/acme/aks.git//.?ref=v1', git('v1')],
  ['git@github.com:acme/aks.git?ref=v1', git('v1')],
  ['git::git@github.com:acme/aks//pool', git(undefined, 'pool')],
  ['https://example.com/aks.zip', { kind: 'other' }],
  ['s3::https://bucket.example.com/aks.zip', { kind: 'other' }],
])('reads %s', (source, expected) => {
  expect(parseSource(source)).toMatchObject(expected);
});

test('credentials in a source are not printed', () => {
  expect(printableSource('git::https://bot:hunter2@example.com/a/b.git?sshkey=c2VjcmV0&ref=v1')).toBe(
    'git::https://example.com/a/b.git?ref=v1',
  );
});
