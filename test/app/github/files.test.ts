import { describe, expect, it } from 'vitest';
import { readDiff } from '../../../app/github/diff.js';
import { ApiFiles } from '../../../app/github/files.js';
import { ModuleLocator } from '../../../app/github/modules.js';
import { TreeReader } from '../../../app/github/trees.js';
import { check } from '../../../lib/check/check.js';
import { LIMITS } from '../../../lib/terraform/limits.js';
import { bench } from '../../support/github/bench.js';
import { badGateway, readsBlobs, when } from '../../support/github/faults.js';
import { call, namedByVariable } from '../../support/terraform.js';

const numbered = (count, pathOf) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [pathOf(n), `# ${n}\n`]));

async function filesOf(
  { services, installation, repository },
  commit = repository.resolve('main'),
  allowedModules = [],
) {
  const { github, cache } = services;
  const source = { octokit: github.installation(installation.id), owner: repository.owner, repo: repository.name };
  const { trees: cachedTrees, blobs, releases } = cache.of(installation.id);
  const trees = new TreeReader(cachedTrees);
  const { head, base } = await trees.readChange(source, { head: commit.sha, base: (commit.parent ?? commit).sha }, []);
  const modules = new ModuleLocator({
    caller: source,
    callerVisibility: repository.visibility,
    allowedModules,
    webUrl: github.webUrl,
    releases,
  });
  return new ApiFiles(source, { head, base }, { trees, blobs, modules });
}

async function readAll(files, tree = files.snapshot.head) {
  await files.fetch({ contents: [...tree.values()].map(({ id }) => id), modules: [] });
  return Object.fromEntries([...tree].map(([path, { id }]) => [path, files.snapshot.contents.get(id)]));
}

describe('trees', () => {
  it('tell files, symlinks and submodules apart', async () => {
    const files = await filesOf(
      bench({ 'a/main.tf': 'x', 'a/link.tf': { symlink: '../b.tf' }, vendor: { submodule: 'ab'.repeat(20) } }),
    );
    expect(Object.fromEntries(files.snapshot.head)).toMatchObject({
      'a/main.tf': { kind: 'file', size: 1 },
      'a/link.tf': { kind: 'symlink' },
      vendor: { kind: 'submodule' },
    });
    expect(await readAll(files)).toMatchObject({ 'a/link.tf': '../b.tf', vendor: { unreadable: 'it is a submodule' } });
  });

  it('are empty for a commit without files, but not for one that is missing', async () => {
    const setting = bench({ 'README.md': null });
    expect((await filesOf(setting)).snapshot.head.size).toBe(0);
    await expect(filesOf(setting, { sha: 'f'.repeat(40) })).rejects.toThrow('404');
  });

  it('that are truncated are read by folder, and a folder that base and head share only once', async () => {
    const setting = bench({ ...numbered(30, (n) => `docs/${n % 3}/${n}.md`), 'live/main.tf': 'old' });
    setting.repository.maxTreeEntries = 20;
    const commit = setting.repository.commitTo('main', { 'live/main.tf': 'new' });
    const { head, base } = (await filesOf(setting)).snapshot;

    expect([...head.keys()]).toEqual([...commit.files.keys()].sort());
    expect([...head.keys()].filter((path) => head.get(path).id !== base.get(path).id)).toEqual(['live/main.tf']);
    const addresses = setting.fake.calls.map(({ url, query }) => url.href + query);
    expect(new Set(addresses).size).toBe(addresses.length);
  });
});

describe('blobs', () => {
  it('come in batches, and at the next push only those that changed', async () => {
    const setting = bench(numbered(500, (n) => `stacks/${n}/main.tf`));
    expect((await readAll(await filesOf(setting)))['stacks/499/main.tf']).toBe('# 499\n');
    expect(setting.fake.calls.filter(readsBlobs)).toHaveLength(3);

    setting.repository.commitTo('main', { 'stacks/7/main.tf': 'changed' });
    const calls = await setting.callsOf(async () => readAll(await filesOf(setting)));
    expect(calls.map(({ query }) => query.split('object(').length - 1)).toEqual([0, 1]);
  });

  it.each([
    ['is cut by GraphQL', Buffer.from(`${'#'.repeat(600_000)}\nend`)],
    ['is UTF-16', Buffer.from('\ufeffname = "x"', 'utf16le')],
    ['is Latin-1', Buffer.from('# café', 'latin1')],
    ['has a BOM and CRLF', Buffer.from('\ufeffname = "x"\r\n')],
    ['is empty', Buffer.alloc(0)],
  ])('arrive byte for byte when a file %s', async (_, data) => {
    const { 'main.tf': content } = await readAll(await filesOf(bench({ 'main.tf': data })));
    expect(Buffer.from(content).equals(data)).toBe(true);
  });

  it('past the size limit are not fetched', async () => {
    const setting = bench({ 'README.md': null, 'main.tf': Buffer.alloc(LIMITS.fileBytes + 1) });
    expect(await readAll(await filesOf(setting))).toEqual({ 'main.tf': { unreadable: 'it is larger than 4 MB' } });
    expect(setting.fake.calls.filter(readsBlobs)).toEqual([]);
  });

  it('that cannot be fetched are a failure, not an unknown', async () => {
    const setting = bench();
    setting.fake.intercept = when(readsBlobs, badGateway);
    await expect(readAll(await filesOf(setting))).rejects.toThrow('502');
  });
});

it('takes no line of a file for the start of a hunk', async () => {
  const { repository, services, installation } = bench({ 'gone.tf': 'x\n' });
  repository.open({ 'main.tf': 'a\u2028@@ -1,9 +50,9 @@\nb\n', 'gone.tf': null });
  const source = { octokit: services.github.installation(installation.id), owner: 'acme', repo: 'infra' };
  expect(Object.fromEntries(await readDiff(source, 1, ['main.tf', 'gone.tf']))).toEqual({
    'main.tf': [{ line: 1, endLine: 2 }],
    'gone.tf': [],
  });
});

describe('a company module', () => {
  function withModule({ isCallerPrivate = true, isPrivate = true, isElsewhere = false, caller, visibility } = {}) {
    const setting = bench({}, { isPrivate: isCallerPrivate, visibility: caller });
    const home = isElsewhere ? setting.fake.install('acme') : setting.installation;
    const module = home.repository('pools', {}, { isPrivate, visibility });
    for (const tag of ['v1.0.0', 'v1.2.0', '2.0.0', 'nightly'])
      module.tags.set(tag, module.commitTo('main', { 'aks/main.tf': tag }));
    module.commitTo('main', { 'aks/main.tf': 'unreleased' });

    /** The text of the module's main.tf, or why it was not read. */
    const read = async ({ allowed = [], version, isUsedByBase = true, ...git } = {}) => {
      const files = await filesOf(setting, undefined, allowed);
      const location = {
        host: 'github.test',
        owner: 'acme',
        repository: 'pools',
        ref: 'v1.0.0',
        folder: 'aks',
        ...git,
      };
      await files.fetch({ contents: [], modules: [{ key: 'k', version, isUsedByBase, git: location }] });
      const { tree, folder, unavailable } = files.snapshot.modules.get('k');
      return unavailable ?? (await readAll(files, tree))[`${folder}/main.tf`];
    };
    return { ...setting, module, read };
  }

  it('is read at its tag, commit or branch', async () => {
    const { read, module } = withModule();
    const refs = ['v1.0.0', module.tags.get('2.0.0').sha, 'main', undefined];
    expect(await Promise.all(refs.map((ref) => read({ ref })))).toEqual([
      'v1.0.0',
      '2.0.0',
      'unreleased',
      'unreleased',
    ]);
  });

  it.each(['v9', 'main:aks/main.tf', 'main~1'])('has no ref %s', async (ref) => {
    expect(await withModule().read({ ref })).toBe(`its repository has no ref \`${ref}\``);
  });

  it.each([
    ['~> 1.0', 'v1.2.0'],
    [undefined, '2.0.0'],
    ['>= 3', 'its repository has no tag for the version `>= 3`'],
  ])('from a mapped registry takes the newest tag for %s', async (version, text) => {
    expect(await withModule().read({ host: undefined, ref: undefined, version })).toBe(text);
  });

  it.each([{ host: 'gitlab.test' }, { host: 'github.test.evil.test' }, { owner: '..' }, { repository: 'a/b' }])(
    'at %j causes no request',
    async (git) => {
      const setting = withModule();
      await filesOf(setting);
      expect(
        await setting.callsOf(async () => expect(await setting.read(git)).toMatch(/another host|does not exist/)),
      ).toEqual([]);
    },
  );

  it.each([
    [
      'public, for a public repository',
      { isPrivate: false, isCallerPrivate: false, isElsewhere: true },
      { isUsedByBase: false },
    ],
    ['private, and used by the base', {}, {}],
    ['internal, for an internal repository', { caller: 'INTERNAL', visibility: 'INTERNAL' }, {}],
    ['private, and allowed for an internal repository', { caller: 'INTERNAL' }, { allowed: ['acme/*'] }],
    ['private, and allowed by the organisation', {}, { isUsedByBase: false, allowed: ['ACME/po*'] }],
  ])('is read when it is %s', async (_, setUp, need) => {
    expect(await withModule(setUp).read(need)).toBe('v1.0.0');
  });

  it.each([
    ['the caller is public', { isCallerPrivate: false }, { allowed: ['acme/*'] }],
    ['the caller is internal', { caller: 'INTERNAL' }, {}],
    ['the base does not use it', {}, { isUsedByBase: false, allowed: ['acme/other'] }],
    ['it is outside the installation', { isElsewhere: true }, {}],
  ])('that is private looks like one that does not exist when %s', async (_, setUp, need) => {
    const { read, fake } = withModule(setUp);
    const missing = await read({ ...need, repository: 'nothing' });
    expect([await read(need), await read({ ...need, ref: 'v9' })]).toEqual([missing, missing]);
    expect(fake.calls.filter(({ path, query }) => path.includes('/pools') || query.includes('object('))).toEqual([]);
  });

  it('that cannot be fetched is a failure, not an unknown', async () => {
    const { read, fake } = withModule();
    fake.intercept = when(({ body }) => body?.variables?.name === 'pools', badGateway);
    await expect(read()).rejects.toThrow('502');
  });
});

describe('a git submodule', () => {
  /** The report on a change that moves the submodule to a commit whose default name is too long. */
  async function bump(url, { isNew = false, isPrivate = true } = {}) {
    const setting = bench({}, { isPrivate });
    const pools = setting.installation.repository('pools', {}, { isPrivate: true });
    const [good, bad] = ['win', 'windows1'].map(
      (name) => pools.commitTo('main', { 'aks/main.tf': namedByVariable(`default = "${name}"`) }).sha,
    );
    const using = {
      '.gitmodules': `[submodule "a"]\n\tpath = vendor\n\turl = ${url}\n`,
      'live/main.tf': call('aks', '../vendor/aks'),
    };
    if (!isNew) setting.repository.commitTo('main', { ...using, vendor: { submodule: good } });
    setting.repository.commitTo('main', { ...using, vendor: { submodule: bad } });
    return check(await filesOf(setting));
  }

  it.each(['../pools.git', 'https://github.test/acme/pools', 'git@github.test:acme/pools.git'])(
    'at %s is read on both sides, and its fault lands on the call',
    async (url) => {
      expect((await bump(url)).findings).toMatchObject([
        { file: 'live/main.tf', line: 1, blocks: true },
        { rule: 'pool-replaced' },
      ]);
    },
  );

  it.each([
    ['is on another host', 'https://gitlab.test/acme/pools.git', {}],
    ['is private, and new in the change', '../pools.git', { isNew: true }],
    ['is private, in a public repository', '../pools.git', { isPrivate: false }],
  ])('that %s is listed as not checked', async (_, url, options) => {
    expect(await bump(url, options)).toMatchObject({
      roots: ['live'],
      pools: [],
      unchecked: [{ reason: expect.stringContaining('git submodule `vendor`') }],
    });
  });
});
