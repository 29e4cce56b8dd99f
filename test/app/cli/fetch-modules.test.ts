// Every host is a folder: git's configuration rewrites the URLs, and allows no other protocol.
import { createHash, randomBytes } from 'node:crypto';
import { readdirSync, renameSync } from 'node:fs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { analyse } from '../../../app/cli/analyse.js';
import { parseCommandLine } from '../../../app/cli/arguments/parse.js';
import { gitAddressOf } from '../../../app/cli/files/clone-address.js';
import { ModuleCache } from '../../../app/cli/files/module-cache.js';
import { call, inFolder, pool, variable } from '../../support/terraform.js';
import { repository, scratch } from './scratch.js';

const URL = 'https://git.example.com/team/infra/aks.git';
const ALIASES = [URL, 'git@git.example.com:acme/aks.git', 'https://github.com/acme/terraform-azurerm-aks-pool.git'];

const suffixed = (suffix) => variable('name') + pool(`"\${var.name}${suffix}"`);
const calling = (source, more = '') => ({ 'main.tf': call('aks', source, `name = "win"\n  ${more}`) });
const unit = (source) => ({
  'live/terragrunt.hcl': `terraform {\n  source = "${source}"\n}\ninputs = { name = "win" }\n`,
});
const reasons = ({ unchecked }) => unchecked.map(({ reason }) => reason).join('\n');
const names = ({ pools }) => pools.map(({ name }) => name);
const run = async ({ top }, ...flags) => (await analyse(parseCommandLine(['check', top, ...flags]))).report;

afterEach(() => vi.unstubAllEnvs());

function served() {
  const module = repository({ 'pool/main.tf': suffixed('a') });
  module.git('tag', '--annotate', '--message', 'First', 'v1.0.0');
  const first = module.git('rev-parse', 'HEAD').trim();
  module.commit({ 'pool/main.tf': suffixed('dows22') });
  module.git('tag', 'v2.0.0');
  module.commit({ 'pool/main.tf': suffixed('c') });
  const home = scratch({
    config: `[url "${module.top}"]\n${ALIASES.map((alias) => `insteadOf = ${alias}\n`).join('')}`,
  });
  vi.stubEnv('GIT_CONFIG_GLOBAL', home.path('config'));
  vi.stubEnv('GIT_ALLOW_PROTOCOL', 'file');
  vi.stubEnv('POOLGUARD_CACHE_DIR', home.path('cache'));
  return { module, home, first, withdraw: () => renameSync(module.path('.git'), module.path('gone')) };
}

describe('--fetch-modules', () => {
  it('reads a tag, a branch, a commit and the default branch', async () => {
    const { first } = served();
    const queries = ['?ref=v1.0.0', '?ref=main', `?ref=${first}`, `?ref=${first.slice(0, 8)}`, ''];
    const text = queries.map((query, at) => call(`m${at}`, `git::${URL}//pool${query}`, 'name = "win"')).join('');
    expect(names(await run(scratch({ 'main.tf': text }), '--fetch-modules'))).toEqual([
      'wina',
      'winc',
      'wina',
      'wina',
      'winc',
    ]);
  });

  it("reads a public registry's module at the newest tag that is allowed", async () => {
    served();
    const folder = scratch(calling('acme/aks-pool/azurerm//pool', 'version = "~> 1.0"'));
    expect(names(await run(folder, '--fetch-modules'))).toEqual(['wina']);
  });

  it("reads a mapped address from the host of the repository's origin", async () => {
    served();
    const source = 'tf.example.com/acme/aks/azurerm';
    const config = `modules: [{ source: ${source}, repository: acme/aks, folder: pool }]`;
    const repo = repository({ ...calling(source, 'version = "1.0.0"'), '.github/poolguard.yml': config });
    repo.git('remote', 'add', 'origin', 'git@git.example.com:acme/live.git');
    expect(names(await run(repo, '--fetch-modules'))).toEqual(['wina']);
  });

  it('reads base and head apart, so that a bump is judged', async () => {
    served();
    const repo = repository(calling(`git::${URL}//pool?ref=v1.0.0`));
    repo.write(calling(`git::${URL}//pool?ref=v2.0.0`));
    const report = await run(repo, '--base', 'HEAD', '--fetch-modules');
    expect(report).toMatchObject({ verdict: 'failed', changes: [{ kind: 'replaced' }], unchecked: [] });
  });

  it('takes a release from the cache, and a branch from where it is now', async () => {
    const { module, withdraw } = served();
    const [pinned, moving] = ['v1.0.0', 'main'].map((ref) => scratch(calling(`git::${URL}//pool?ref=${ref}`)));
    for (const folder of [pinned, moving]) await run(folder, '--fetch-modules');
    module.commit({ 'pool/main.tf': suffixed('d') });
    expect(names(await run(moving, '--fetch-modules'))).toEqual(['wind']);
    withdraw();
    expect(names(await run(pinned, '--fetch-modules'))).toEqual(['wina']);
    const report = await run(moving, '--fetch-modules');
    expect(report).toMatchObject({ verdict: 'passed', pools: [] });
    expect(reasons(report)).toContain('git could not fetch it');
  });

  it.each(['v9.0.0', '--depth=1', 'main:refs/heads/x', 'abcdef0'])('finds no ref %s', async (ref) => {
    const { home } = served();
    expect(reasons(await run(scratch(calling(`git::${URL}?ref=${ref}`)), '--fetch-modules'))).toContain('has no ref');
    expect(readdirSync(home.path('cache/modules'))).toEqual([]);
  });

  it.each([
    'git::ext::helper',
    'git::file:///srv/aks.git',
    'git::/srv/aks.git',
    'git::../aks',
    'git::--version',
    'git::ssh://-V/aks.git',
    'git::ssh://-V@git.example.com/aks.git',
    'git@git.example.com:-V',
    'git::https://git.example.com/team/../aks.git',
    'git::https://git.example.com/team/%2e%2e/aks.git',
    'git::https://git.example.com/a b.git',
    'https://git.example.com/aks.zip',
    'hg::https://git.example.com/aks',
  ])('gives git nothing of %s', (source) => {
    expect(gitAddressOf(source)).toBeUndefined();
  });

  it.each([
    [{ seconds: 60, bytes: 2 ** 16 }, 'larger than'],
    [{ seconds: 0, bytes: Infinity }, 'took more than'],
  ])('gives up past the limits %j, and keeps nothing', async (limits, reason) => {
    const { module, home } = served();
    module.commit({ large: randomBytes(2 ** 17) });
    const cache = new ModuleCache(home.path('small'), limits);
    await expect(cache.cloneOf(gitAddressOf(`git::${URL}`))).rejects.toThrow(reason);
    expect(readdirSync(home.path('small'))).toEqual([]);
  });
});

describe('the advice for a module that is not read', () => {
  const SOURCE = `git::${URL}//pool?ref=v1.0.0`;
  const hash = (text) => createHash('sha1').update(text).digest('base64url');
  const manifest = (Dir) => JSON.stringify({ Modules: [{ Key: 'aks', Source: SOURCE, Dir }] });

  /** What `terragrunt init` leaves. */
  const download = (url, query, files) =>
    inFolder(`live/.terragrunt-cache/${hash('/elsewhere/live')}/${hash(url)}`, {
      '.terragrunt-source-version': hash(query),
      ...files,
    });

  it.each([
    ['a call', calling(SOURCE)],
    ['a unit', unit(SOURCE)],
    ['a unit from the registry', unit('tfr:///acme/aks-pool/azurerm//pool?version=1.0.0')],
  ])('names the flag that settles %s, without which nothing is fetched', async (_, files) => {
    const { home } = served();
    const folder = scratch(files);
    const [, flag] = /add `(.*?)`/.exec(reasons(await run(folder)));
    expect(readdirSync(home.top)).toEqual(['config']);
    expect(await run(folder, flag)).toMatchObject({ pools: [{ name: 'wina' }], unchecked: [] });
  });

  it('names no flag for a source that git cannot fetch', async () => {
    expect(reasons(await run(scratch(calling('tf.example.com/acme/aks/azurerm'))))).toMatch(
      /not installed: run `terraform init/,
    );
  });

  it.each([
    [SOURCE, `git::${URL}`, 'ref=v1.0.0'],
    ['git@git.example.com:acme/aks.git//pool?ref=a/b', 'git::ssh://git@git.example.com/acme/aks.git', 'ref=a%2Fb'],
    ['tfr:///acme/aks/azurerm//pool?version=1.0.0', 'tfr:///acme/aks/azurerm', 'version=1.0.0'],
  ])("names Terragrunt for the unit of %s, and reads that source's download alone", async (source, url, query) => {
    const folder = scratch({
      ...unit(source),
      ...download('git::https://git.example.com/old.git', query, { 'pool/main.tf': suffixed('z') }),
    });
    folder.write(download(url, 'ref=v0', { 'pool/main.tf': suffixed('y') }));
    expect(reasons(await run(folder))).toContain("`terragrunt init -backend=false` in the unit's folder");
    const generated = `# Generated by Terragrunt. Sig: x\n${pool('"stale"', { label: 'stale' })}`;
    folder.write(download(url, query, { 'pool/main.tf': suffixed('a'), 'pool/more.tf': generated }));
    expect(await run(folder)).toMatchObject({ pools: [{ name: 'wina' }], unchecked: [] });
  });

  it("names Terragrunt for a call in a unit's module, and reads the copy in its cache", async () => {
    const folder = scratch({ ...unit('../modules//stack'), ...inFolder('modules/stack', calling(SOURCE)) });
    expect(reasons(await run(folder))).toContain('terragrunt init');
    const copies = { 'modules.json': manifest('.terraform/modules/aks/pool'), 'aks/pool/main.tf': suffixed('a') };
    folder.write(download('file:///elsewhere/modules', '', inFolder('stack/.terraform/modules', copies)));
    expect(names(await run(folder))).toEqual(['wina']);
  });

  it.each([true, false])('is settled by a copy in TF_DATA_DIR (inside the root: %s)', async (isInside) => {
    const folder = scratch(calling(SOURCE));
    const holder = isInside ? folder : scratch();
    const data = isInside ? 'data' : holder.path('data');
    const copies = { 'modules.json': manifest(`${data}/modules/aks/pool`), 'aks/pool/main.tf': suffixed('a') };
    holder.write(inFolder('data/modules', copies));
    vi.stubEnv('TF_DATA_DIR', data);
    expect(await run(folder)).toMatchObject({ roots: ['.'], pools: [{ name: 'wina' }] });
  });
});
