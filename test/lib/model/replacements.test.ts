import { expect, test } from 'vitest';
import { replacementsBetween } from '../../../lib/model/replacements.js';
import { resourceOf } from '../resources/support.js';

const CONDITIONS = { isAboveTwo: ({ is }) => Number(is) > 2 };

function effects({ argument = 'a', ...row }, before, after, { version } = {}) {
  const rows = [{ arguments: [argument], effect: 'replaces', ...row }];
  const found = replacementsBetween(resourceOf(before), resourceOf(after, version), rows, CONDITIONS);
  return found.map(({ effect }) => effect);
}

test.each([
  ['another value', {}, 'a = 1', 'a = 2'],
  ['a new argument', {}, '', 'a = 1'],
  ['a reordered list', {}, 'a = [1, 2]', 'a = [2, 1]'],
  ['a known part of a partly known value', {}, 'a = [var.unset, 1]', 'a = [var.unset, 2]'],
  ['an argument in a block', { argument: 'b.a' }, 'b {\n a = 1\n}', 'b {\n a = 2\n}'],
  ["a difference that meets the row's condition", { when: 'isAboveTwo' }, 'a = 1', 'a = 3'],
  ['a move that is in place only the other way', { inPlace: [{ from: '^2$', to: '^1$' }] }, 'a = 1', 'a = 2'],
  ['leaving the default', { default: 1 }, '', 'a = 2'],
  ['adding what is quiet only when removed', { quietWhenAbsent: 'removed' }, '', 'a = 1'],
  ['another value under another spelling', { argument: ['a', 'b'] }, 'a = 1', 'b = 2'],
])('%s is a change', (_, row, before, after) => {
  expect(effects(row, before, after)).toEqual(['replaces']);
});

test.each([
  ['a number in quotes', {}, 'a = 1', 'a = "1"'],
  ['an empty value for an absent one', {}, '', 'a = []'],
  ['an unknown value', {}, 'a = 1', 'a = var.unset'],
  ['a reordered set', { isSet: true }, 'a = [1, 2]', 'a = [2, 1]'],
  ['a value that normalises to the same', { normalise: 'case' }, 'a = "X"', 'a = "x"'],
  ['a move that is made in place', { inPlace: [{ from: '^1$', to: '^2$' }] }, 'a = 1', 'a = 2'],
  ['an alias', { aliases: { old: 'new' } }, 'a = "old"', 'a = "new"'],
  ['a default that is written out', { default: 1 }, '', 'a = 1'],
  ['removing what the provider keeps', { quietWhenAbsent: 'removed' }, 'a = 1', ''],
  ['adding what the provider may have chosen', { quietWhenAbsent: 'either' }, '', 'a = 1'],
  ['the same value under another spelling', { argument: ['a', 'b'] }, 'a = 1', 'b = 1'],
  ["a difference that fails the row's condition", { when: 'isAboveTwo' }, 'a = 1', 'a = 2'],
])('%s is no change', (_, row, before, after) => {
  expect(effects(row, before, after)).toEqual([]);
});

test('a move counts as in place when any allowed release makes it so', () => {
  const row = { inPlace: [{ releases: '>= 3' }] };
  expect(effects(row, 'a = 1', 'a = 2', { version: '~> 2.0' })).toEqual(['replaces']);
  expect(effects(row, 'a = 1', 'a = 2', { version: '>= 2' })).toEqual([]);
});

test('an ignored argument is no change', () => {
  expect(effects({}, 'a = 1', 'a = 2\nlifecycle {\n ignore_changes = [a]\n}')).toEqual([]);
});

test.each([
  ['2.1.0', ['replaces']],
  ['~> 3.0', ['cycles']],
  ['>= 2, < 4', ['replaces-or-cycles']],
  ['>= 3', []],
])('the effect holds for every provider version in %s', (version, expected) => {
  const effect = { '< 3.0.0': 'replaces', '>= 3.0.0, < 4.0.0': 'cycles' };
  expect(effects({ effect }, 'a = 1', 'a = 2', { version })).toEqual(expected);
});
