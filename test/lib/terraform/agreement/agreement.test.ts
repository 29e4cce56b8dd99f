import { describe, expect, it } from 'vitest';
import { once } from '../../../../lib/lazy.js';
import { builtins } from '../../../../lib/terraform/functions/index.js';
import { show, valueOf } from '../support/language.js';
import { FILES, ourAnswer } from './answers.js';
import recording from './recorded/answers.json' with { type: 'json' };

const cases = Object.entries(recording.answers).map(([expression, theirs]) => ({ expression, theirs }));

describe(`agreement with Terraform ${recording.version}`, () => {
  const answered = once(() => cases.map((each) => ({ ...each, ours: ourAnswer(each.expression) })));

  it('never gives another value, type, sensitivity or error', () => {
    expect(answered().filter(({ ours, theirs }) => ours !== theirs && ours !== 'unknown')).toEqual([]);
  });

  it('knows the answer to 98% of more than a thousand values', () => {
    const values = answered().filter(({ theirs }) => theirs !== 'error');
    expect(values.length).toBeGreaterThan(1000);
    expect(values.filter(({ ours }) => ours === 'unknown').length).toBeLessThanOrEqual(values.length * 0.02);
  });

  it('gives the same values outside `try`, where errors are handled differently', () => {
    const differing = cases
      .filter(({ theirs }) => theirs !== 'error')
      .map(({ expression }) =>
        [`[\n${expression}\n]`, `try([\n${expression}\n], 0)`].map((text) => show(valueOf(text, {}, FILES))),
      )
      .filter(([bare, guarded]) => bare !== guarded && guarded !== '?');
    expect(differing).toEqual([]);
  });

  it('has every function of Terraform', () => {
    const ours = [...builtins().keys(), 'try', 'can', 'convert'];
    expect(recording.functions.filter((name) => !ours.includes(name))).toEqual([]);
  });

  it('tries every function of Terraform', () => {
    const called = new Set(cases.flatMap(({ expression }) => expression.match(/\w+(?=\()/g) ?? []));
    expect(recording.functions.filter((name) => !called.has(name))).toEqual([]);
  });
});
