import { expect, test, vi } from 'vitest';
import { Recent } from '../../lib/recent.js';

test('a result is computed once, also one that is false', () => {
  const [recent, isLong] = [new Recent(10), vi.fn((name) => name.length > 2)];
  expect(['a', 'long', 'a', 'long'].map((name) => recent.obtain(name, isLong))).toEqual([false, true, false, true]);
  expect(isLong).toHaveBeenCalledTimes(2);
});

test('it never holds more than it may, and always the newest', () => {
  const recent = new Recent(3);
  for (const name of 'abcdefgh') {
    recent.set(name, name.toUpperCase());
    expect(recent.size).toBeLessThanOrEqual(3);
    expect(recent.get(name)).toBe(name.toUpperCase());
  }
});

test('a very long name gets its result, and is not kept', () => {
  const recent = new Recent(3);
  expect(recent.obtain('x'.repeat(100_000), (name) => name.length)).toBe(100_000);
  expect(recent.size).toBe(0);
});
