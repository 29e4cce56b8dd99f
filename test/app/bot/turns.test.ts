import { expect, test } from 'vitest';
import { Turns } from '../../../app/bot/turns.js';

test('serves groups in turn, and each in order', async () => {
  const turns = new Turns(1, 1);
  const order = [];
  await Promise.all(
    ['a1', 'a2', 'a3', 'a4', 'b1', 'b2', 'c1'].map((name) => turns.take(name[0], async () => order.push(name))),
  );
  expect(order).toEqual(['a1', 'a2', 'b1', 'c1', 'a3', 'b2', 'a4']);
});

test('frees the slot of a task that throws', async () => {
  const turns = new Turns(1, 1);
  const failing = turns.take('a', () => {
    throw new Error('boom');
  });
  const next = turns.take('a', async () => 'done');
  await expect(failing).rejects.toThrow('boom');
  expect(await next).toBe('done');
});
