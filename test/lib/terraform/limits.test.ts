import { describe, expect, it } from 'vitest';
import { LimitError } from '../../../lib/terraform/limits.js';
import { show, valueOf } from './support/language.js';

/** Names `v0` to `v60`, each made of the one before. */
const chain = (first: string, next: string) =>
  Object.fromEntries(
    Array.from({ length: 61 }, (_, at) => [`v${at}`, at ? next.replaceAll('@', `v${at - 1}`) : first]),
  );

const aliases = Array.from({ length: 30 }, (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`);
const NAMES = { long: 'format("%1000000s", "")', many: 'range(1000)' };

describe('a value that doubles sixty times', () => {
  it.each([
    ['"ab"', '"${@}${@}"'],
    ['"a${unknown}"', '"${@}${@}"'],
    ['"ab"', 'join("", [@, @])'],
    ['"ab"', 'format("%s%[1]s", @)'],
    ['"ab"', 'replace(@, "", "ab")'],
    ['"ab"', 'replace(@, "/.+/", "$0$0")'],
    ['"ab"', 'jsonencode([@, @])'],
    ['unknown', 'jsonencode([@, @])'],
    ['1', '[@, @]'],
    ['1', '{ a = @, b = @ }'],
    ['[1]', 'concat(@, @)'],
    ['concat([1], unknown)', 'concat(@, @)'],
    ['3', '@ * @'],
  ])('is refused: %s, then %s', (first, next) => {
    expect(() => valueOf('v60', chain(first, next))).toThrow(LimitError);
  });
});

describe('other bombs', () => {
  it.each([
    '[for a in many : [for b in many : [for c in many : 1 if false]]]',
    '[for a in many : [for b in many : try({}.a, 1) if can({}.a)]]',
    '"%{ for a in many }%{ for b in many }%{ for c in many }%{ endfor }%{ endfor }%{ endfor }"',
    '[for a in many : long]',
    '[for a in many : sha512(long)]',
    'setproduct(many, many, many)',
    'join(long, many)',
    'split("", long)',
    'format("%999999999999s", "")',
    'format("%.999999999f", 1)',
    'formatlist("%4000000s", many)',
    'indent(999999999, "a\\nb")',
    '1e999999999',
    'tonumber("1e-999999999")',
    'parseint(replace(long, " ", "9"), 10)',
    'yamldecode("0x${replace(long, " ", "f")}")',
    'regexall("(?s)(.{1,900})x", long)',

    'regex(long, "")',
    'jsondecode(replace(long, " ", "["))',
    'yamldecode(replace(long, " ", "["))',
    'yamldecode(replace(substr(long, 0, 20000), " ", "["))',
    'length(replace(long, " ", "é"))',
    `yamldecode(${JSON.stringify(['a0: &a0 x', ...aliases].join('\n'))})`,
  ])('ends %s, even under try', (bomb) => {
    expect(() => valueOf(`try(${bomb}, 1)`, NAMES)).toThrow(LimitError);
  });

  it('gives up on a search that could take quadratic time', () => {
    expect(valueOf('regexall(" *x| ", substr(long, 0, 20000))', NAMES).reason).toMatch(/too many matches/);
  });

  it('refuses a value that is nested too deeply', () => {
    expect(() => valueOf('v60', chain('1', '[[[[@]]]]'))).toThrow(/nested more than/);
  });

  it('refuses references that run deeper than the stack', () => {
    expect(() => valueOf('again', { again: 'again' })).toThrow(LimitError);
  });
});

it('allows far more than real code does', () => {
  const pools = '{ for n in range(1000) : "pool${n}" => { os = "Linux", zones = range(3) } }';
  const text =
    'length([for name in keys(pools) : merge(pools[name], { n = try(pools[name].n, lookup(pools, "x", 1)) })])';
  expect(show(valueOf(text, { pools }))).toBe('1000');
});
