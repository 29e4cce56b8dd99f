import { expect, test, vi } from 'vitest';
import { onceForEach, oncePer, withGetters } from '../../lib/lazy.js';

test.each([oncePer, onceForEach])('%o computes once for each key, also when that gives nothing', (remember) => {
  const compute = vi.fn(({ value }) => value);
  const [valueOf, a, b] = [remember(compute), { value: 1 }, { value: undefined }];
  expect([a, b, a, b].map((key) => valueOf(key))).toEqual([1, undefined, 1, undefined]);
  expect(compute).toHaveBeenCalledTimes(2);
});

test('what is kept on an object does not show, and does not go to a copy or another function', () => {
  const [doubled, halved] = [oncePer(({ value }) => value * 2), oncePer(({ value }) => value / 2)];
  const key = { value: 4 };
  expect([doubled(key), halved(key), doubled({ ...key, value: 5 })]).toEqual([8, 2, 10]);
  expect(key).toStrictEqual({ value: 4 });
});

test('a getter runs when it is read, for its own object, and goes with a spread', () => {
  const size = vi.fn(() => 1);
  const [a, b] = [withGetters({ name: 'a' }, { size }), withGetters({ name: 'b' }, { size: () => 2 })];
  expect(size).not.toHaveBeenCalled();
  expect([a.size, b.size, { ...b }.size]).toEqual([1, 2, 2]);
});

test('a value is computed once for a frozen object too', () => {
  const key = Object.freeze({});
  const listFor = oncePer(() => []);
  expect(listFor(key)).toBe(listFor(key));
  expect(listFor(key)).not.toBe(listFor(Object.freeze({})));
});
