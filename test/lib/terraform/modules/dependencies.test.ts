import { expect, test } from 'vitest';
import { dependsOn } from '../../../../lib/terraform/modules/dependencies.js';
import { deploymentOf } from '../../../support/deployment.js';

const block = (header, ...lines) => `${header} {\n${lines.join('\n')}\n}\n`;
const first = (...lines) => block('resource "first" "this"', ...lines);
const second = (...lines) => block('resource "second" "this"', ...lines);
const call = (name, ...lines) => block(`module "${name}"`, `source = "./${name}"`, ...lines);
const output = (name, ...lines) => block(`output "${name}"`, ...lines);

const provider = {
  'a/main.tf':
    first() +
    output('id', 'value = first.this.id') +
    output('plain', 'value = 1') +
    output('late', 'value = 1', 'depends_on = [first.this]'),
};
const consumer = { 'b/main.tf': 'variable "used" {}\nvariable "unused" {}\n' + second('a = var.used') };
const fromModule = (line) => ({ 'main.tf': call('a') + second(line), ...provider });
const intoModule = (...lines) => ({ 'main.tf': first() + call('b', ...lines), ...consumer });

function waits(files) {
  const deployment = deploymentOf(files);
  return dependsOn(deployment.resources('second')[0], deployment.resources('first')[0]);
}

test.each(
  Object.entries({
    'a reference in a nested block': first() + second(block('inner', 'a = "x-${first.this.id}"')),
    'a branch that is not taken': first() + second('a = false ? first.this.id : 1'),
    'another instance': first('count = 2') + second('depends_on = [first.this[1]]'),
    'a quoted dependency': first() + second('depends_on = ["first.this"]'),
    'a local and a data source':
      first() +
      block('data "x" "y"', 'a = first.this[*].id') +
      block('locals', 'a = data.x.y.id') +
      second('a = local.a'),
    'an output': fromModule('a = module.a.id'),
    "an output's depends_on": fromModule('a = module.a.late'),
    'a whole module': fromModule('depends_on = [module.a]'),
    'a variable': intoModule('used = first.this.id'),
    "a call's depends_on": intoModule('depends_on = [first.this]'),
    "an outer call's depends_on": {
      'main.tf': first() + call('c', 'depends_on = [first.this]'),
      'c/main.tf': call('b'),
      'c/b/main.tf': second(),
    },
    'two modules': { 'main.tf': call('a') + call('b', 'used = module.a.id'), ...provider, ...consumer },
    'a module that is not read':
      first() + block('module "x"', 'source = "example.com/a/b/c"', 'a = first.this.id') + second('a = module.x.id'),
  }),
)('waits through %s', (_, files) => {
  expect(waits(files)).toBe(true);
});

test.each(
  Object.entries({
    'nothing between them': first() + second('a = "first.this"'),
    'the other direction': first('a = second.this.id') + second(),
    'a cycle of locals': first() + block('locals', 'a = local.b', 'b = local.a') + second('a = local.a'),
    'an output that is not made of it': fromModule('a = module.a.plain'),
    'a variable that it does not use': intoModule('unused = first.this.id'),
    'another call of the same module': {
      'main.tf': call('a') + block('module "z"', 'source = "./a"') + second('depends_on = [module.z]'),
      ...provider,
    },
  }),
)('does not wait with %s', (_, files) => {
  expect(waits(files)).toBe(false);
});

test('two instances of one block never wait for each other', () => {
  const [one, other] = deploymentOf(first('count = 2')).resources('first');
  expect(dependsOn(other, one)).toBe(false);
});
