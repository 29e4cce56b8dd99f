import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Ring } from '../../../app/github/ring.js';

const filled = (length, byte) => new Uint8Array(length).fill(byte);

it('gives what was last set under a name or nothing, and keeps what was set just now', () => {
  const step = fc.record({ name: fc.constantFrom(...'abcdefgh'), length: fc.option(fc.nat(1200)) });
  const property = fc.property(fc.constantFrom(1000, 9000), fc.array(step, { minLength: 200 }), (block, steps) => {
    const ring = new Ring(4000, block);
    const last = new Map();
    for (const [index, { name, length }] of steps.entries()) {
      if (length !== null) ring.set(name, last.set(name, filled(length, index)).get(name));
      const found = ring.get(name);
      if (found || (length !== null && length < 900)) expect(found?.join()).toBe(last.get(name).join());
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

it('keeps what is in use, and drops the rest', () => {
  const ring = new Ring(100_000);
  for (const name of ['used', 'unused']) ring.set(name, filled(1000, 1));
  for (let n = 0; n < 1000; n++) {
    ring.set(String(n), filled(1000, 2));
    if (n % 20 === 0) ring.get('used');
  }
  expect([ring.get('used'), ring.get('unused')]).toEqual([filled(1000, 1), undefined]);
});

it('finds each of many entries', () => {
  const ring = new Ring(10_000_000);
  const names = Array.from({ length: 10_000 }, (_, n) => String(n));
  for (const name of names) ring.set(name, filled(400, 1));
  expect(names.filter((name) => !ring.get(name))).toEqual([]);
  expect(ring.fullness).toBeCloseTo(0.46, 1);
});

it('passes over an entry that would push out most others', () => {
  const ring = new Ring(100_000);
  ring.set('small', filled(1000, 1));
  for (const name of ['large', 'as large']) ring.set(name, filled(50_000, 2));
  expect([ring.get('large'), ring.get('small')]).toEqual([undefined, filled(1000, 1)]);
});

it('gives a copy, which later entries do not overwrite', () => {
  const ring = new Ring(2500);
  ring.set('first', filled(500, 1));
  const first = ring.get('first');
  for (const name of 'abcdef') ring.set(name, filled(500, 2));
  expect(first).toEqual(filled(500, 1));
});

it('works with the largest POOLGUARD_CACHE_MB', () => {
  const ring = new Ring(65_536 * 2 ** 20);
  ring.set('a', filled(10, 1));
  expect(ring.get('a')).toEqual(filled(10, 1));
});
