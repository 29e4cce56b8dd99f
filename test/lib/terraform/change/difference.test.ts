import { expect, test } from 'vitest';
import { Difference } from '../../../../lib/terraform/change/difference.js';
import { filesFromText } from '../../../../lib/terraform/files/in-memory.js';
import { ParseCache } from '../../../../lib/terraform/files/parse-cache.js';
import { Revision } from '../../../../lib/terraform/files/revision.js';
import { Store } from '../../../../lib/terraform/files/store.js';

function between(base, head) {
  const { snapshot } = filesFromText(head, base);
  const store = new Store(snapshot, new ParseCache());
  return new Difference(snapshot.base, new Revision(snapshot.head, store));
}

test.each([
  ['its content and name', { 'x/a.tf': '1', 'x/b.tf': '1' }, 'x/b.tf'],
  ['its content before its name', { 'x/a.tf': '1', 'x/b.tf': '2' }, 'x/a.tf'],
  ['its name', { 'x/b.tf': '2', 'y/a.tf': '3' }, 'x/b.tf'],
  ['its folder and type', { 'y/a.tf': '2', 'y/a.md': '3', 'x/a.tf': '4' }, 'y/a.tf'],
  ['nothing, among several alike', { 'y/a.tf': '2', 'y/c.tf': '3' }, undefined],
  ['nothing, when none is alike', { 'x/a.md': '2' }, undefined],
])('a renamed file is recognised by %s', (_, base, former) => {
  expect(between(base, { 'y/b.tf': '1' }).formerPath('y/b.tf')).toBe(former);
});

test('a removed file is the former one of a single added file', () => {
  const difference = between({ 'a.tf': '1' }, { 'b.tf': '1', 'c.tf': '1' });
  expect(['b.tf', 'c.tf'].map((path) => difference.formerPath(path))).toEqual(['a.tf', undefined]);
});

test.each([
  ['a b c d', 'a x c d', [2]],
  ['a b c d', 'a x y b c d', [2, 3]],
  ['a b c d', 'c d x', [3]],
  ['a b c d', 'a d', []],
])('from the lines %s to %s, %j are touched', (base, head, touched) => {
  const file = (words) => ({ 'main.tf': `${words.replaceAll(' ', '\n')}\n` });
  const difference = between(file(base), file(head));
  expect([1, 2, 3, 4, 5, 6].filter((line) => difference.touches('main.tf', line))).toEqual(touched);
  expect(difference.touches('main.tf', 1, 6)).toBe(touched.length > 0);
});
