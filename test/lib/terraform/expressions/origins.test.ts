import { describe, expect, it } from 'vitest';
import { namesBehind, valueOf, writtenAt } from '../support/language.js';

const names = { pools: '{\n  win = { os = "Windows" }\n}', list: '["Windows"]', key: '"win"', on: 'true', none: '{}' };

describe('a picked value leads back to its literal', () => {
  it.each([
    'pools.win.os',
    'pools[key]["os"]',
    'lookup(pools.win, "os", "Linux")',
    'values(pools)[0].os',
    'one(values(pools)[*].os)',
    '[for pool in pools : pool.os if on][0]',
    'merge(none, pools).win.os',
    'try(none.os, pools.win.os)',
    'coalesce(null, pools.win.os)',
    'on ? pools.win.os : "Linux"',
    '"${tostring(pools.win.os)}"',
    'element(tolist(toset([pools.win.os])), 3)',
    'join(",", distinct(compact(flatten(concat([[pools.win.os]], [])))))',
    'jsondecode(jsonencode(pools)).win.os',
  ])('%s', (expression) => {
    expect(writtenAt(valueOf(expression, names))).toBe('pools.tf:2 "Windows"');
  });

  it.each(['keys(pools)[0]', '[for name, _ in merge(pools, none) : name][0]'])('%s leads to the key', (expression) => {
    expect(writtenAt(valueOf(expression, names))).toBe('pools.tf:2 win');
  });

  it('takes a negative number for a literal', () => {
    expect(valueOf('-1').origin.role).toBe('literal');
  });
});

describe('what shaped or chose a value is among its inputs', () => {
  it.each([
    ['pools[key].os', ['key', 'pools']],
    ['on ? "a" : key', ['on']],
    ['u ? key : none', ['key', 'none', 'u']],
    ['lookup(none, key, "Linux")', ['key', 'none']],
    ['try(none.os, "Linux")', ['none']],
    ['can(none.os)', ['none']],
    ['can(pools.win)', ['pools']],
    ['[for os in list : "x" if on][0]', ['list', 'on']],
    ['flatten([on ? ["a"] : []])[0]', ['on']],
    ['"${key}-1"', ['key']],
    ['jsonencode({ a = [key] })', ['key']],
    ['contains(["a", key], "win")', ['key']],
    ['[key] == ["win"]', ['key']],
    ['{ a = key, b = on }.a', ['key']],
  ])('%s', (expression, expected) => {
    expect(namesBehind(valueOf(expression, names))).toEqual(expected);
  });
});
