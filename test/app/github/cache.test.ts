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
  const cache = createObjectCache(4000);
  cache.of(1).blobs.set('a', 'x'.repeat(2000));
  expect([cache.of(1).blobs.get('a')?.length, cache.of(2).blobs.get('a')]).toEqual([2000, undefined]);
  cache.of(2).blobs.set('b', 'x'.repeat(2000));
  expect(cache.of(1).blobs.get('a')).toBeUndefined();
});

/** One that an earlier test let go of might be collected in the middle of a measurement. */
const kept = [];
const fromGitHub = (text) => JSON.parse(JSON.stringify(text));
const idOf = (n) => String(n).padStart(40, '0');

it.each([
  ['files', (n) => fromGitHub(`# ${n}\n`.padEnd(2000))],
  ['files with a dash that Latin-1 lacks', (n) => fromGitHub(`# ${n} –\n`.padEnd(2000))],
  ['files as bytes', () => new Uint8Array(500)],
  ['folders', (n) => JSON.stringify(['a', 'b', 'c', 'd'].map((name) => [`${name}.tf`, 33188, idOf(n), n]))],
  ['commit ids', (n) => fromGitHub(idOf(n))],
])('takes about the memory that it is given, when full of %s', (_, make) => {
  const room = 10_000_000;
  const before = liveBytes();
  const cache = createObjectCache(room);
  kept.push(cache);
  for (let n = 0; n < 50_000; n++) cache.of(1234567).blobs.set(`some-organisation/infrastructure/${idOf(n)}`, make(n));
  const share = (liveBytes() - before) / room;

  expect(cache.fullness()).toBeCloseTo(1);
  expect(share).toBeGreaterThan(0.5);
  expect(share).toBeLessThan(1);
});
