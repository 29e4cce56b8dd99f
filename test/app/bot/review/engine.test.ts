// Whole jobs with the real engine.
import { expect, it } from 'vitest';
import { judge } from '../../../../lib/check/check.js';
import { ParseCache } from '../../../../lib/terraform/files/parse-cache.js';
import { bench } from '../../../support/github/bench.js';
import { readsBlobs } from '../../../support/github/faults.js';

const CONFIG = '.github/poolguard.yml';
const RULE = 'aks-windows-name-length';

// The copy stands for the passage to a worker thread.
const withEngine = (files, options) =>
  bench(files, {
    ...options,
    judge: (_, snapshot, settings) => judge(structuredClone(snapshot), settings, new ParseCache()),
  });

const pool = (name, above = '') => `resource "azurerm_kubernetes_cluster_node_pool" "windows" {
  ${above}
  name    = ${name}
  os_type = "Windows"
}
`;
const call = (source, name) => ({ 'main.tf': `module "pool" {\n  ${source}\n  name = "${name}"\n}\n` });

// Other rules may have their say too.
const annotations = ({ check }) => check.annotations.filter(({ title }) => title === RULE);
const comments = (pull, ...rules) =>
  pull.comments.filter(({ body }) => [RULE, ...rules].some((rule) => body.includes(rule)));

function withModule(files, options) {
  const setting = withEngine(files, options);
  const module = setting.installation.repository('pools', {
    'aks/main.tf': `variable "name" {}\nmodule "inner" {\n  source = "../inner"\n  name = var.name\n}\n`,
    'inner/main.tf': `variable "name" {}\n${pool('var.name')}`,
  });
  module.tags.set('v1.4.0', module.resolve('main'));
  return setting;
}

const GIT_SOURCE = 'source = "git::https://github.test/acme/pools.git//aks?ref=v1.4.0"';
const MAPPING = 'modules: [{ source: registry.acme.test/acme/pools/azurerm, repository: acme/pools, folder: aks }]\n';

it.each([
  GIT_SOURCE,
  'source = "git@github.test:acme/pools.git//aks?ref=v1.4.0"',
  'source = "git::ssh://git@github.test:2222/acme/pools.git//aks?ref=v1.4.0"',
  'source = "registry.acme.test/acme/pools/azurerm"\n  version = "~> 1.0"',
])('reports a fault in a company module on the caller’s line: %s', async (source) => {
  const { repository, review } = withModule({ ...call(source, 'win'), [CONFIG]: MAPPING });
  const pull = repository.open(call(source, 'windows1'));
  await review(pull);
  expect(annotations(pull)).toMatchObject([{ path: 'main.tf', title: RULE }]);
  expect(comments(pull)).toMatchObject([{ path: 'main.tf', line: source.split('\n').length + 2 }]);
});

it('reads a private module that a pull request starts to use only if the organisation allows it', async () => {
  const { installation, repository, review } = withModule({ [CONFIG]: 'allowed-modules: [acme/pools]\n' });
  const [before, after] = [1, 2].map(() => repository.open(call(GIT_SOURCE, 'windows1')));
  await review(before);
  expect(before.check).toMatchObject({
    conclusion: 'success',
    summary: expect.stringMatching(/Not checked[^]*may not be read/),
  });

  installation.repository('.github', { [CONFIG]: 'allowed-modules: [acme/pools]\n' });
  await review(after);
  expect(annotations(after)).toMatchObject([{ title: RULE }]);
});

it('lets nothing in a repository silence a locked rule', async () => {
  const { installation, repository, review } = withEngine({ [CONFIG]: `rules: { ${RULE}: off }\nignore: ['**']\n` });
  installation.repository('.github', { [CONFIG]: `locked: { rules: [${RULE}] }\n` });
  const pull = repository.open({ 'live/main.tf': pool('"windows1"', `# poolguard:ignore ${RULE} -- please`) });
  await review(pull);
  expect(pull.check.conclusion).toBe('failure');
  expect(comments(pull)).toHaveLength(1);
});

it('offers a suppression comment only while the rule is not locked', async () => {
  const { installation, repository, review } = withEngine();
  const organisation = installation.repository('.github', { 'README.md': '' });
  const pull = repository.open({ 'live/main.tf': pool('"windows1"') });
  for (const [config, isOffered] of [
    ['{}', true],
    [`locked: { rules: [${RULE}] }`, false],
    ['{}', true],
  ]) {
    organisation.commitTo('main', { [CONFIG]: config });
    await review(pull);
    expect(comments(pull).map(({ body }) => body.includes('poolguard:ignore'))).toEqual([isOffered]);
  }
});

it('comments on the file behind a symlink, not on the link', async () => {
  const { repository, review } = withEngine();
  const pull = repository.open({
    'common/pool.txt': pool('"windows1"'),
    'live/pool.tf': { symlink: '../common/pool.txt' },
  });
  await review(pull);
  expect(comments(pull)).toMatchObject([{ path: 'common/pool.txt', line: 3 }]);
});

it('does not call a finding fixed while a syntax error hides it', async () => {
  const { repository, review } = withEngine();
  const pull = repository.open({ 'main.tf': pool('"windows1"') });
  const fixedAfter = async (text) => {
    pull.push({ 'main.tf': text });
    await review(pull);
    return comments(pull, 'terraform-syntax').map(({ body }) => body.includes('**Fixed**'));
  };
  await review(pull);
  expect(await fixedAfter(`${pool('"windows1"')}locals {\n  a = = 1\n}\n`)).toEqual([false, false]);
  expect(await fixedAfter(pool('"windows1"'))).toEqual([false, true]);
});

it('fetches one tree and the changed file at a second push', async () => {
  const roots = Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`stacks/${n}/main.tf`, pool(`"w${n}"`)]));
  const { repository, review, callsOf } = withEngine(roots);
  const pull = repository.open({ 'stacks/3/main.tf': pool('"win"') });
  await review(pull);
  pull.push({ 'stacks/4/main.tf': pool('"win4"') });
  const calls = await callsOf(() => review(pull));

  expect(calls.filter(({ path }) => path.includes('/git/trees/'))).toHaveLength(1);
  expect(calls.filter(readsBlobs).map(({ query }) => query.split('object(').length - 1)).toEqual([1]);
});
