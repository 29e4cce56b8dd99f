import { expect, test } from 'vitest';
import { mapped } from '../../../lib/resources/mapping.js';
import { fieldsOf, stateOf } from './support.js';

const dynamic = (collection) => `dynamic "disk" {\n for_each = ${collection}\n content {\n size = disk.value\n}\n}`;

test.each([
  ['string', '3', '3'],
  ['string', '[]', 'unknown'],
  ['number', '"3"', 3],
  ['number', '"three"', 'unknown'],
  ['bool', '"true"', true],
  ['strings', '["a", null, 1]', ['a', '1']],
  ['strings', '["a", var.unset]', 'unknown'],
  ['stringMap', '{ a = var.unset, b = null }', new Map([['a', undefined]])],
])('%s reads %s as a provider would', (reader, written, expected) => {
  expect(stateOf(fieldsOf(`it = ${written}`)[reader]('it'))).toEqual(expected);
});

test.each([
  ['a block', 'disk {\n size = 1\n}', 1],
  ['a dynamic block', dynamic('[1]'), 1],
  ['an object', 'disk = { size = 1 }', 1],
  ['a list of one object', 'disk = [{ size = 1 }]', 1],
  ['no block', '', 'absent'],
  ['an empty dynamic block', dynamic('[]'), 'absent'],
  ['an unknown dynamic block', dynamic('var.unset'), 'unknown'],
  ['an unknown object', 'disk = var.unset', 'unknown'],
])('an argument is read through %s', (_, body, expected) => {
  expect(stateOf(fieldsOf(body).block('disk').number('size'))).toBe(expected);
});

test('an unknown dynamic block leaves an uncertain item and a gap beside the written blocks', () => {
  const { items, gap } = fieldsOf(`disk {}\n${dynamic('var.unset')}`).list('disk');
  expect(items.map(({ isCertain }) => isCertain)).toEqual([true, false]);
  expect(gap.reason).toContain('var.unset');
});

test('a map gives its keys, unless they are sensitive', () => {
  const keysOf = (map) =>
    fieldsOf(`pools = ${map}`)
      .map('pools')
      .items.map(({ key }) => key);
  expect(keysOf('{ a = {}, __proto__ = {} }').sort()).toEqual(['__proto__', 'a']);
  expect(keysOf('{ (var.secret) = {} }')).toEqual([]);
});

test('a list with one sensitive item is sensitive', () => {
  expect(fieldsOf('it = ["a", var.secret]').strings('it').raw.sensitive).toBe(true);
});

test('a mapping renames, hides and passes on arguments', () => {
  const inputs = fieldsOf('agents_size = "big"\nzone = "a"\nname = "b"');
  const renamed = mapped(inputs, { size: 'agents_size', zone: null }, inputs);
  const states = ['size', 'zone', 'name', 'constructor'].map((name) => stateOf(renamed.string(name)));
  expect(states).toEqual(['big', 'absent', 'b', 'absent']);
});

test.each([
  [false, ['own', 'inherited', 'inherited', 'unknown']],
  [true, ['own', 'absent', 'inherited', 'unknown']],
])('defaults fill in what is lacking, where a null wins: %s', (nullWins, expected) => {
  const names = ['a', 'b', 'c', 'd'];
  const defaults = fieldsOf(names.map((name) => `${name} = "inherited"`).join('\n'));
  const fields = fieldsOf('a = "own"\nb = null\nd = var.unset').inheriting(defaults, { nullWins });
  expect(names.map((name) => stateOf(fields.string(name)))).toEqual(expected);
});
