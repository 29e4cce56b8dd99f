import { describe, expect, test } from 'vitest';
import { poolsIn, reportOn } from '../../../support/check.js';
import { call, findingsIn, namedByVariable, pool, uncheckedIn, variable } from '../../../support/terraform.js';

const addressesIn = async (files) =>
  (await reportOn(files)).pools.map(({ address }) => address.replace(/azurerm_\w+/, 'pool'));

describe('variables', () => {
  test('auto-loaded files win over the default and over each other in order', async () => {
    const files = { 'main.tf': namedByVariable('default = "zero"'), 'terraform.tfvars': 'name = "one"' };
    expect(await poolsIn(files)).toEqual(['one:windows']);
    expect(
      await poolsIn({ ...files, 'b.auto.tfvars.json': '{"name": "three"}', 'a.auto.tfvars': 'name = "two"' }),
    ).toEqual(['three:windows']);
  });

  test('null gives the default only when the variable is not nullable', async () => {
    const files = (body) => ({
      'main.tf': variable('os', `default = "Windows"\n${body}`) + pool('"a"', { os: 'var.os' }),
      'terraform.tfvars': 'os = null',
    });
    expect(await poolsIn(files('nullable = false'))).toEqual(['a:windows']);
    expect(await poolsIn(files(''))).toEqual(['a:linux']);
  });

  test('optional attributes get their defaults', async () => {
    const type = 'type = map(object({ os = optional(string, "Windows") }))\ndefault = { a = {}, b = { os = "Linux" } }';
    expect(
      await poolsIn(variable('pools', type) + pool('each.key', { os: 'each.value.os', more: 'for_each = var.pools' })),
    ).toEqual(['a:windows', 'b:linux']);
  });

  test('a value that does not fit its type is unknown', async () => {
    expect(await uncheckedIn(namedByVariable('type = number\ndefault = "windows1"'))).toContain(
      'does not fit its type',
    );
  });

  test('a var file that cannot be read leaves no default standing', async () => {
    const files = {
      'main.tf': namedByVariable('default = "windows1"'),
      'terraform.tfvars': new Uint8Array([0, 159, 0, 0, 1]),
    };
    expect(await findingsIn(files)).toEqual([]);
  });
});

describe('instances', () => {
  test('each instance has its own count.index', async () => {
    expect(await poolsIn(pool('"p${count.index}"', { more: 'count = 2' }))).toEqual(['p0:windows', 'p1:windows']);
  });

  test.each(['var.n', '1.5', '-1', '"some"'])('a count of %s is judged once, and makes no pool', async (count) => {
    const files = variable('n') + pool('"windows1"', { more: `count = ${count}` });
    expect(await findingsIn(files)).toEqual(['error main.tf:5']);
    expect(await poolsIn(files)).toEqual([]);
  });

  test('count and for_each give addresses as Terraform writes them', async () => {
    const files = {
      'main.tf':
        pool('"p${count.index}"', { more: 'count = 2' }) +
        call('m', './m', 'for_each = toset(["__proto__"])\nname = "x"'),
      'm/main.tf': namedByVariable(),
    };
    expect(await addressesIn(files)).toEqual(['pool.this[0]', 'pool.this[1]', 'module.m["__proto__"].pool.this']);
  });

  test('a pool with no instances is not judged', async () => {
    expect(await findingsIn(pool('"windows1"', { more: 'count = 0' }))).toEqual([]);
  });

  test('an unknown for_each is judged once on what is common, and listed as a gap and not as a pool', async () => {
    const files = variable('pools') + pool('"windows1"', { more: 'for_each = var.pools' });
    expect(await findingsIn(files)).toEqual(['error main.tf:5']);
    expect(await poolsIn(files)).toEqual([]);
    expect(await uncheckedIn(files)).toContain('`var.pools` has no value');
  });

  test('the certain entries of a partly known map are pools', async () => {
    const pools = 'for_each = merge({ a = "Windows" }, terraform.workspace == "prod" ? { b = "Linux" } : {})';
    expect(await poolsIn(pool('each.key', { os: 'each.value', more: pools }))).toEqual(['a:windows']);
  });

  test('a for_each that Terraform refuses makes no pools', async () => {
    expect(await poolsIn(pool('each.value', { more: 'for_each = ["a"]' }))).toEqual([]);
  });
});

describe('references', () => {
  test('written arguments of another resource are known, and computed ones are not', async () => {
    const files = `resource "random_id" "n" {\n prefix = "windows1"\n}\n${pool('random_id.n.prefix')}${pool('random_id.n.hex', { label: 'b' })}`;
    expect(await poolsIn(files)).toEqual(['windows1:windows', 'null:windows']);
  });

  test('an argument under ignore_changes may be anything', async () => {
    const files = `resource "random_id" "n" {\n prefix = "windows1"\n lifecycle {\n ignore_changes = [prefix]\n}\n}\n${pool('random_id.n.prefix')}`;
    expect(await findingsIn(files)).toEqual([]);
  });

  test("a module's output is worked out without the rest of the module", async () => {
    const names = `${variable('in')}locals {\n broken = nope(1)\n}\noutput "name" {\n value = "\${var.in}pool"\n}\n`;
    const files = {
      'main.tf': call('names', './names', 'in = "win"') + pool('module.names.name'),
      'names/main.tf': names,
    };
    expect(await findingsIn(files)).toEqual(['error names/main.tf:8']);
  });

  test('a local that is declared twice is unknown', async () => {
    expect(await poolsIn(`locals {\n n = "a"\n}\nlocals {\n n = "b"\n}\n${pool('local.n')}`)).toEqual(['null:windows']);
  });

  test('a name made of the place of the checkout is unknown, and one made of a folder in it is not', async () => {
    const main = pool('basename(path.cwd)');
    expect(await poolsIn({ 'main.tf': main, 'win/main.tf': main })).toEqual(['null:windows', 'win:windows']);
  });
});

describe('files', () => {
  test('an override file replaces arguments, defaults and locals', async () => {
    const files = {
      'main.tf': `${namedByVariable('default = "old"')}locals {\n os = "Linux"\n}\n`,
      'a_override.tf': `${variable('name', 'default = "new"')}locals {\n os = "Linux"\n}\nresource "azurerm_kubernetes_cluster_node_pool" "this" {\n os_type = local.os\n}\n`,
    };
    expect(await poolsIn(files)).toEqual(['new:linux']);
  });

  test('.tofu shadows .tf, JSON is read, and leftovers are not', async () => {
    const json = JSON.stringify({
      resource: { azurerm_kubernetes_cluster_node_pool: { j: { name: '${lower("JSON")}' } } },
    });
    const stray = pool('"stray"', { label: 'stray' });
    const files = {
      'a.tf': pool('"tf"'),
      'a.tofu': pool('"tofu"'),
      'b.tf.json': json,
      '.#a.tf': stray,
      'a.tf~': stray,
      '.terraform/modules/x/main.tf': stray,
    };
    expect(await poolsIn(files)).toEqual(['tofu:windows', 'json:linux']);
  });

  test('the style of Terraform 0.11 is read', async () => {
    expect(await poolsIn('variable name {\n type = "string"\n default = "old"\n}\n' + pool('"${var.name}"'))).toEqual([
      'old:windows',
    ]);
  });

  test('a finding lands on the line of the YAML file that a module reads', async () => {
    const files = {
      'main.tf': call('m', './m'),
      'm/main.tf': pool('each.value.name', { more: 'for_each = yamldecode(file("${path.module}/pools.yaml"))' }),
      'm/pools.yaml': 'a:\n  name: fine\nb:\n  name: windows1\n',
    };
    expect(await findingsIn(files)).toEqual(['error m/pools.yaml:4']);
  });

  test.each(['../outside.txt', '/etc/hostname', '~/name', '.git/config'])('%s is never read', async (path) => {
    const files = { 'main.tf': pool(`file("${path}")`), '.git/config': 'windows1', 'outside.txt': 'windows1' };
    expect(await uncheckedIn(files)).toContain('outside the repository');
  });

  test('a module that is not there is listed, and the rest is judged', async () => {
    const files = call('gone', './gone') + pool('"windows1"');
    expect(await findingsIn(files)).toEqual(['error main.tf:6']);
    expect(await uncheckedIn(files)).toContain(
      'main.tf:1 Module `./gone` was not read, because there is no Terraform in `gone`',
    );
  });
});
