import { describe, expect, test } from 'vitest';
import { reportOn } from '../../support/check.js';
import { call, findingsIn, inFolder, namedByVariable, pool, variable } from '../../support/terraform.js';

const FAULTY = pool('"windows1"');
const moved = (from, to) => `moved {\n from = ${from}\n to = ${to}\n}\n`;
const POOL = 'azurerm_kubernetes_cluster_node_pool';

describe('an old fault stays old', () => {
  test.each([
    ['on another line', { 'main.tf': FAULTY }, { 'main.tf': `# Pools\n${FAULTY}` }, 'main.tf:3'],
    ['in a renamed file', { 'main.tf': FAULTY }, { 'pools.tf': `${FAULTY}\n` }, 'pools.tf:2'],
    [
      'in a moved root',
      inFolder('a', { 'main.tf': FAULTY }),
      inFolder('live/b', { 'main.tf': FAULTY }),
      'live/b/main.tf:2',
    ],
    [
      'after a moved block',
      { 'main.tf': FAULTY },
      { 'main.tf': pool('"windows1"', { label: 'b' }) + moved(`${POOL}.this`, `${POOL}.b`) },
      'main.tf:2',
    ],
    [
      'after a chain of moves into a module',
      { 'main.tf': FAULTY },
      {
        'main.tf': call('b', './m') + moved('module.a', 'module.b') + moved(`${POOL}.this`, `module.a.${POOL}.this`),
        'm/main.tf': FAULTY,
      },
      'm/main.tf:2',
    ],
    [
      'when it gains a count',
      { 'main.tf': FAULTY },
      { 'main.tf': pool('"windows1"', { more: 'count = 1' }) },
      'main.tf:2',
    ],
    [
      'in a renamed var file',
      { 'main.tf': namedByVariable(), 'prod.tfvars': 'name = "windows1"' },
      { 'main.tf': namedByVariable(), 'envs/live.tfvars': 'name = "windows1"' },
      'envs/live.tfvars:1',
    ],
    [
      'when the root gains its first var file',
      { 'main.tf': FAULTY + variable('x') },
      { 'main.tf': FAULTY + variable('x'), 'prod.tfvars': 'x = 1' },
      'main.tf:2',
    ],
  ])('%s', async (_, base, head, place) => {
    const report = await reportOn(head, { base });
    expect(await findingsIn(head, { base })).toEqual([`old error ${place}`]);
    expect(report.verdict).toBe('passed');
  });
});

describe('a fault is new', () => {
  const root = variable('os', 'default = "Linux"') + pool('"windows1"', { os: 'var.os' });
  const newIn = async (head, base) =>
    (await reportOn(head, { base })).findings.filter((one) => one.new && one.rule !== 'pool-replaced');

  test('when it spreads to another environment, on the line that spreads it', async () => {
    const base = { 'main.tf': root, 'dev.tfvars': 'os = "Windows"', 'prod.tfvars': 'os = "Linux"' };
    expect(await newIn({ ...base, 'prod.tfvars': 'os = "Windows"' }, base)).toMatchObject([
      { file: 'prod.tfvars', blocks: true },
    ]);
  });

  test('in a new environment', async () => {
    const base = { 'main.tf': root, 'dev.tfvars': 'os = "Windows"' };
    expect(await newIn({ ...base, 'prod.tfvars': 'os = "Windows"\n' }, base)).toHaveLength(1);
  });

  test('when it grows from a warning to an error', async () => {
    const head = namedByVariable('default = "windows1"');
    expect(await newIn(head, `${head}terraform {\n cloud {}\n}\n`)).toMatchObject([{ severity: 'error' }]);
  });

  test('in a copy of a root that stays', async () => {
    const base = { 'a/main.tf': FAULTY };
    expect(await findingsIn({ ...base, 'b/main.tf': FAULTY }, { base })).toEqual(['error b/main.tf:2']);
  });

  test('but only a warning when the base could not be parsed and no changed line leads to it', async () => {
    const head = { 'main.tf': `${FAULTY}locals {\n a = 1\n}\n` };
    expect(await findingsIn(head, { base: { 'main.tf': `${FAULTY}locals {\n a = = 1\n}\n` } })).toEqual([
      'warning main.tf:2',
    ]);
    expect(await findingsIn(head, { base: { 'main.tf': `${pool('"win"')}locals {\n a = = 1\n}\n` } })).toEqual([
      'error main.tf:2',
    ]);
  });
});

test('the fingerprint survives a change of line and value', async () => {
  const fingerprint = async (files) => (await reportOn(files)).findings[0].fingerprint;
  expect(await fingerprint(`\n\n${pool('"windows22"')}`)).toBe(await fingerprint(FAULTY));
  expect(await fingerprint(pool('"windows1"', { label: 'other' }))).not.toBe(await fingerprint(FAULTY));
  // Comments on open pull requests carry it.
  expect(await fingerprint(FAULTY)).toBe('7f3385ebc60969a3fb0dfbd1');
});

describe('the roots that a change affects', () => {
  const base = {
    'a/main.tf': call('m', '../m', 'name = "a"'),
    'b/main.tf': `${variable('size')}${pool('yamldecode(file("${path.module}/../data/${var.size}.yaml"))')}`,
    'c/main.tf': pool('"c"'),
    'm/main.tf': namedByVariable(),
    'vars/b/prod.tfvars': 'size = "s"',
    'data/s.yaml': 'b',
  };
  test.each([
    ['m/main.tf', ['a']],
    ['vars/b/prod.tfvars', ['b']],
    ['data/s.yaml', ['b']],
    ['c/.terraform.lock.hcl', ['c']],
    ['c/x.auto.tfvars', ['c']],
    ['c/README.md', []],
  ])('%s affects %j', async (path, roots) => {
    expect((await reportOn({ ...base, [path]: `${base[path] ?? ''}\n# edited\n` }, { base })).roots).toEqual(roots);
  });

  test('a deleted var file affects its root', async () => {
    const head = Object.fromEntries(Object.entries(base).filter(([path]) => !path.startsWith('vars')));
    expect((await reportOn(head, { base })).roots).toEqual(['b']);
  });
});

test('the pools that a change adds, alters, replaces and removes are listed', async () => {
  const one = (label, more, os) => pool(`"${label}"`, { label, more, os });
  const base = {
    'a/main.tf': one('same') + one('grown', 'node_count = 1') + one('rebuilt') + one('gone'),
    'b/pools.tf': `${variable('x')}${variable('y')}${one('left')}`,
  };
  const head = {
    'a/main.tf': one('same') + one('grown', 'node_count = 2') + one('rebuilt', '', '"Linux"') + one('fresh'),
  };
  const { changes } = await reportOn(head, { base });
  expect(changes.map(({ kind, pool: { name } }) => `${kind} ${name}`)).toEqual([
    'altered grown',
    'replaced rebuilt',
    'added fresh',
    'removed gone',
    'removed left',
  ]);
});

describe('a pool without a fixed address', () => {
  const listed = (...names) => pool(`${JSON.stringify(names)}[count.index]`, { more: `count = ${names.length}` });
  const switched = variable('on') + pool('"windows1"', { more: 'count = var.on ? 1 : 0' });
  const newErrors = async (head, base) => {
    const { findings } = await reportOn(head, { base });
    return findings.filter((one) => one.new && one.severity === 'error').map(({ address }) => address);
  };

  test('keeps its old fault when its list is reordered', async () => {
    expect(await newErrors(listed('win', 'windows1'), listed('windows1', 'win'))).toEqual([]);
  });

  test('is the one that is new when it is put in front of an old fault', async () => {
    expect(await newErrors(listed('windows2', 'windows1'), listed('windows1'))).toEqual([`${POOL}.this[0]`]);
  });

  test('is new when it repeats an old fault', async () => {
    expect(await newErrors(listed('windows1', 'windows1'), listed('windows1'))).toEqual([`${POOL}.this[1]`]);
  });

  test('keeps its old fault when its count becomes unknown, or known', async () => {
    expect(await newErrors(switched, FAULTY)).toEqual([]);
    expect(await newErrors(FAULTY, switched)).toEqual([]);
  });
});

test('a module that loses its last caller gains no error', async () => {
  const module = { 'm/main.tf': namedByVariable('default = "windows1"') };
  const base = { ...module, 'main.tf': call('a', './m', 'name = "win"') };
  expect(await reportOn(module, { base })).toMatchObject({ verdict: 'passed' });
});

test('an old fault stays old in a var file that turns into JSON', async () => {
  const root = { 'main.tf': namedByVariable(), 'dev.tfvars': 'name = "win"' };
  const base = { ...root, 'prod.tfvars': 'name = "windows1"' };
  const findings = await findingsIn({ ...root, 'prod.tfvars.json': '{"name": "windows1"}' }, { base });
  expect(findings).toEqual(['old error prod.tfvars.json:1']);
});

test('a scope that holds only var files is judged through their root', async () => {
  const root = { 'aks/main.tf': namedByVariable(), 'other/main.tf': FAULTY };
  const base = { ...root, 'aks/envs/prod.tfvars': 'name = "windows1"' };
  expect(await findingsIn(base, { scope: 'aks/envs' })).toEqual(['error aks/envs/prod.tfvars:1']);
});
