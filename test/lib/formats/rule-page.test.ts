import { expect, it } from 'vitest';
import { ruleIndex, rulePage } from '../../../lib/formats/rule-page.js';

const rule = {
  id: 'pool-size',
  severity: 'warning',
  summary: 'A size is `a|b`.',
  why: 'The apply fails.',
  quiet: 'When the size is unknown.',
  sources: ['https://example.com/sizes'],
  examples: { bad: '\n    pool {\n      size = 0\n    }\n  ', good: 'pool {}' },
};

it('a page says what goes wrong, shows both examples and cites its sources', () => {
  const page = rulePage(rule);
  expect(page).toMatch(/^# pool-size\n\nA size is.*warning.*The apply fails\./s);
  expect(page).toContain('## Bad\n\n```hcl\npool {\n  size = 0\n}\n```\n\n## Good\n\n```hcl\npool {}\n```\n');
  expect(page).toMatch(/When the size is unknown\.\n\n## Sources\n\n- https:\/\/example.com\/sizes\n$/);
});

it('a page shows a file once, if the change leaves it alone', () => {
  const files = (size) => ({ 'main.tf': 'pool {}', 'pools.yaml': `size: ${size}` });
  const page = rulePage({ ...rule, examples: { base: files(1), bad: files(0), good: files(2) } });
  expect(page.match(/pool \{\}|size: \d|```yaml/g).join(' ')).toBe(
    'pool {} ```yaml size: 1 ```yaml size: 0 ```yaml size: 2',
  );
});

it('the index links each rule, in an unbroken table', () => {
  expect(ruleIndex([rule])).toContain('| [pool-size](pool-size.md) | warning | A size is `a\\|b`. |');
});
