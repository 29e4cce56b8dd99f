import { describe, expect, test } from 'vitest';
import { RULES } from '../../../lib/catalogue/rules.js';
import { reportOn } from '../../support/check.js';

test('rule ids are distinct', () => {
  expect(new Set(RULES.map(({ id }) => id)).size).toBe(RULES.length);
});

describe.each(RULES.map((rule) => [rule.id, rule]))(
  'the page of %s',
  (id, { examples: { base, bad, good }, sources }) => {
    test('has a bad example that the rule reports', async () => {
      expect((await reportOn(bad, { base })).findings.map(({ rule }) => rule)).toContain(id);
    });

    test('has a good example that is quiet under it, and has no error under any other', async () => {
      const { findings } = await reportOn(good, { base });
      expect(findings.filter(({ rule, severity }) => rule === id || severity === 'error')).toEqual([]);
    });

    test('cites its sources by URL', () => {
      for (const source of sources) expect(new URL(source).protocol).toBe('https:');
    });
  },
);
