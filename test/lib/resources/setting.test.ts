import { expect, test, vi } from 'vitest';
import { nameOfRead, watchReads } from '../../../lib/resources/reads.js';
import { Setting } from '../../../lib/resources/setting.js';
import { fieldsOf, stateOf } from './support.js';

const fields = fieldsOf('known = "a"\nempty = null\nunset = var.unset\nsecret = var.secret');
const each = (use) => ['known', 'empty', 'missing', 'unset'].map((name) => use(fields.string(name)));

test('a setting is known, absent or unknown', () => {
  expect(each(stateOf)).toEqual(['a', 'absent', 'absent', 'unknown']);
});

test('a default stands in for absent, never for unknown, and does not count as written', () => {
  expect(each((setting) => stateOf(setting.or('b')))).toEqual(['a', 'b', 'b', 'unknown']);
  expect(each((setting) => setting.or('b').isWritten)).toEqual([true, false, false, false]);
});

test('another setting stands in for absent alone', () => {
  const other = fields.string('secret');
  expect(each((setting) => stateOf(setting.orElse(other)))).toEqual(['a', 'hunter2', 'hunter2', 'unknown']);
});

test('map keeps absent and unknown, and makes unknown what it cannot convert', () => {
  expect(each((setting) => stateOf(setting.map((text) => text.length)))).toEqual([1, 'absent', 'absent', 'unknown']);
  expect(stateOf(fields.string('known').map(() => undefined))).toBe('unknown');
});

test('whatever is made from a sensitive setting, or chosen by one, is sensitive', () => {
  const secret = fields.string('secret');
  const chosen = Setting.derived(() => fields.string(secret.value === 'hunter2' ? 'known' : 'empty'));
  expect(secret.map((text) => text.length).raw.sensitive).toBe(true);
  expect(chosen.raw).toMatchObject({ value: 'a', sensitive: true });
});

test('a setting is worked out on first use, once', () => {
  const compute = vi.fn(() => fields.string('known'));
  const setting = Setting.derived(compute);
  expect(compute).not.toHaveBeenCalled();
  expect([setting.value, setting.isAbsent]).toEqual(['a', false]);
  expect(compute).toHaveBeenCalledOnce();
});

test('a rule rests on the settings whose state it asks for, and not on those that it only points at', () => {
  const { reads } = watchReads(() => [fields.string('unset').isUnknown, fields.string('known').origin]);
  expect(reads.map(nameOfRead)).toEqual(['unset']);
});
