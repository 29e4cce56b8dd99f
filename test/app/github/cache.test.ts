import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, it } from 'vitest';
import { createObjectCache } from '../../../app/github/cache.js';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

function liveBytes() {
  // The second collection waits for the first to free its buffers.
  collect();
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

it('caches for one installation alone, within a bound', () => {
  const cache = createObjectCache(10_000);
  cache.of(1).blobs.set('a', 'x'.repeat(2000));
  expect([cache.of(1).blobs.get('a')?.length, cache.of(2).blobs.get('a')]).toEqual([2000, undefined]);
  for (const id of 'bcde') cache.of(2).blobs.set(id, 'x'.repeat(2000));
  expect(cache.of(1).blobs.get('a')).toBeUndefined();
});

const fromGitHub = (text) => JSON.parse(JSON.stringify(text));

it('takes the memory that it is given, whatever the size and kind of its entries', () => {
  const room = 20_000_000;
  const before = liveBytes();
  const cache = createObjectCache(room);
  const { blobs, mergeBases } = cache.of(1234567);
  for (let n = 0; n < 20_000; n++) {
    const id = `some-organisation/infrastructure/${String(n).padStart(40, '0')}`;
    // With a dash that Latin-1 lacks, a string takes two bytes for each character.
    blobs.set(id, n % 2 === 0 ? fromGitHub(`# ${n} –\n`.padEnd(2000)) : new Uint8Array(500));
    mergeBases.set(id, fromGitHub(id.slice(-40)));
  }
  const share = (liveBytes() - before) / room;

  expect(cache.fullness()).toBe(1);
  expect(share).toBeGreaterThan(0.85);
  expect(share).toBeLessThan(1.05);
});
