import { describe, expect, test } from 'vitest';
import { poolsIn, reportOn } from '../../../support/check.js';
import { findingsIn, namedByVariable, pool, uncheckedIn, variable } from '../../../support/terraform.js';

const ROOT =
  variable('name', 'default = "windows1"') + variable('os', 'default = "Linux"') + pool('var.name', { os: 'var.os' });
const named = (name) => `name = "${name}"\n`;
const WINDOWS = 'os = "Windows"\n';

describe('pairing', () => {
  test('each var file in or under a root is an environment, and an overridden default is not judged', async () => {
    const files = {
      'main.tf': namedByVariable('default = "windows1"'),
      'dev.tfvars': named('dev'),
      'config/prod.tfvars.json': '{"name": "prod"}',
    };
    expect((await poolsIn(files)).sort()).toEqual(['config/prod.tfvars.json prod:windows', 'dev.tfvars dev:windows']);
    expect(await findingsIn(files)).toEqual([]);
  });

  test('a file in another tree goes to the root that its path names', async () => {
    const files = {
      'components/aks/main.tf': ROOT,
      'components/aks-batch/main.tf': ROOT,
      'environments/aks/prod.tfvars': named('windows2') + WINDOWS,
    };
    expect((await reportOn(files)).findings).toMatchObject([
      { severity: 'error', root: 'components/aks', environments: ['environments/aks/prod.tfvars'] },
    ]);
  });

  test('or to the only root that declares what it sets', async () => {
    const files = {
      'a/main.tf': ROOT,
      'b/main.tf': variable('cidr'),
      'vars/prod/terraform.tfvars': named('windows2') + WINDOWS,
    };
    expect(await findingsIn(files)).toEqual(['error vars/prod/terraform.tfvars:1']);
  });

  test('a file that fits two roots alike makes no error', async () => {
    const files = { 'a/main.tf': ROOT, 'b/main.tf': ROOT, 'vars/prod.tfvars': named('windows2') + WINDOWS };
    expect(await findingsIn(files)).toEqual(['warning vars/prod.tfvars:1', 'warning vars/prod.tfvars:1']);
  });

  test('a file that fits no root is listed with the configuration that would place it, and makes defaults doubtful', async () => {
    const files = {
      'a/main.tf': namedByVariable('default = "windows1"'),
      'x/prod.tfvars': `${named('w')}node_pools = {}\nb = 1\nc = 2\n`,
    };
    expect(await uncheckedIn(files)).toContain('roots: [{ path: ROOT, var-files: [x/prod.tfvars] }]');
    expect(await findingsIn(files)).toEqual(['warning a/main.tf:2']);
  });

  test('backend settings are no environment, and a sample makes no error', async () => {
    const files = { 'main.tf': ROOT, 'backend.tfvars': named('state'), 'example.tfvars': named('windows2') + WINDOWS };
    expect(await poolsIn(files)).toEqual(['example.tfvars windows2:windows']);
    expect(await findingsIn(files)).toEqual(['warning example.tfvars:1']);
  });

  test.each(['#{poolName}#', '__POOL_NAME__', '{{ pool }}', '$(poolName)'])(
    'the placeholder %s makes no error',
    async (name) => {
      const { findings } = await reportOn({ 'main.tf': ROOT, 'prod.tfvars': named(name) + WINDOWS });
      expect(new Set(findings.map(({ severity }) => severity))).toEqual(new Set(['warning']));
    },
  );
});

describe('layers', () => {
  test.each([
    ['beside them', { 'envs/common.tfvars': WINDOWS }],
    ['in a folder of its own', { 'envs/_global/values.tfvars': WINDOWS }],
    ['in the root', { 'shared.tfvars': WINDOWS }],
  ])('a common file %s lies under each environment', async (_, common) => {
    const files = {
      'main.tf': ROOT,
      ...common,
      'envs/dev.tfvars': `${named('dev')}os = "Linux"`,
      'envs/prod.tfvars': named('prod'),
    };
    expect(await poolsIn(files)).toEqual(['envs/dev.tfvars dev:linux', 'envs/prod.tfvars prod:windows']);
  });

  test("the files of one stage's folder make one environment", async () => {
    const files = {
      'main.tf': ROOT,
      'envs/prod/a.tfvars': named('prod'),
      'envs/prod/b.tfvars': WINDOWS,
      'envs/dev/a.tfvars': named('dev'),
    };
    expect(await poolsIn(files)).toEqual(['envs/dev/a.tfvars dev:linux', 'envs/prod/a.tfvars prod:windows']);
  });

  test.each([
    ['dev.tfvars', 'prod.tfvars'],
    ['envs/east.tfvars', 'envs/west.tfvars'],
    ['prod/common.tfvars', 'dev/values.tfvars'],
  ])('%s and %s are never merged', async (first, second) => {
    const files = {
      'main.tf':
        variable('name', 'default = "a"') + variable('os', 'default = "Linux"') + pool('var.name', { os: 'var.os' }),
      [first]: WINDOWS,
      [second]: named('windows2'),
    };
    expect(await poolsIn(files)).toHaveLength(2);
    expect(await findingsIn(files)).toEqual([]);
  });
});

describe('by hand', () => {
  const files = {
    'a/main.tf': ROOT,
    'x/one.tfvars': WINDOWS,
    'x/two.tfvars': named('two'),
    'x/three.tfvars': named('three'),
  };

  test('the configuration names layers and globs', async () => {
    const config = 'roots:\n  - path: a\n    var-files:\n      - [x/one.tfvars, "x/t*.tfvars"]\n';
    expect(await poolsIn(files, { config })).toEqual(['x/three.tfvars three:windows', 'x/two.tfvars two:windows']);
  });

  test('a configured file that is missing leaves the variables unknown', async () => {
    expect(await uncheckedIn(files, { config: 'roots: [{ path: a, var-files: [x/gone.tfvars] }]' })).toContain(
      '`x/gone.tfvars` was not read',
    );
  });

  test('atlantis.yaml names them', async () => {
    const atlantis = `projects:\n  - { dir: a, workspace: two, workflow: own }\nworkflows:\n  own:\n    plan:\n      steps:\n        - plan:\n            extra_args: [-var-file, ../x/one.tfvars, "-var-file=../x/$WORKSPACE.tfvars"]\n`;
    expect(await poolsIn({ ...files, 'atlantis.yaml': atlantis })).toEqual(['x/two.tfvars two:windows']);
  });

  test('the option replaces all others', async () => {
    expect(await poolsIn(files, { varFiles: ['x/one.tfvars', 'x/two.tfvars'] })).toEqual(['x/two.tfvars two:windows']);
  });
});

test('one fault in several environments is one finding, and one written in each is one for each', async () => {
  const shared = { 'main.tf': ROOT, 'dev.tfvars': WINDOWS, 'prod.tfvars': WINDOWS, 'qa.tfvars': named('qa') };
  expect((await reportOn(shared)).findings).toMatchObject([
    { file: 'main.tf', environments: ['dev.tfvars', 'prod.tfvars'] },
  ]);
  const each = {
    'main.tf': ROOT,
    'dev.tfvars': named('windows2') + WINDOWS,
    'prod.tfvars': named('windows3') + WINDOWS,
  };
  expect(await findingsIn(each)).toEqual(['error dev.tfvars:1', 'error prod.tfvars:1']);
});
