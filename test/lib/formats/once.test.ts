import { expect, test } from 'vitest';
import { renderGithub } from '../../../lib/formats/github.js';
import { renderComment } from '../../../lib/formats/markdown/comment.js';
import { headline, renderSummary } from '../../../lib/formats/markdown/summary.js';
import { renderText } from '../../../lib/formats/text/report.js';
import { reportOn } from '../../support/check.js';
import { call, pool as block, RULE } from '../../support/terraform.js';
import { finding, pool, report } from './samples.js';

const change = (disruption) => ({ kind: 'replaced', disruption, alterations: [], pool: pool(), cluster: pool() });
const replaced = finding({ rule: 'pool-replaced', severity: 'warning', blocks: false });

test.each([
  [[replaced], ['cycles', 'destroys'], [], 'Destroys 1 pool, cycles 1 pool'],
  [[replaced, finding({ severity: 'warning' })], ['replaces'], [], 'Replaces 1 pool; 2 new warnings'],
  [[{ ...replaced, blocks: true }], ['replaces'], [], 'Replaces 1 pool; 1 new warning'],
  [[finding(), replaced], ['replaces'], [], '1 new error and 1 new warning; replaces 1 pool'],
  [[finding()], ['destroys', 'replaces'], ['replaces'], 'Replaces 1 cluster and 1 pool, destroys 1 pool; 1 new error'],
])('the title leads with the worst (%#)', (findings, pools, clusters, title) => {
  const changes = { changes: pools.map(change), clusterChanges: clusters.map(change) };
  expect(headline(report({ isChange: true, findings, ...changes }))).toBe(title);
});

test.each([renderText, renderSummary, renderGithub])('%o shows once what two roots share', async (render) => {
  const files = { 'a/main.tf': call('m', '../m'), 'b/main.tf': call('m', '../m'), 'm/main.tf': block('"windows1"') };
  const shared = await reportOn(files);
  expect(shared.findings).toHaveLength(2);
  expect(render(shared).match(/AKS allows 6/g)).toHaveLength(1);
  expect(render(shared)).toContain('the roots `a` and `b`');
});

test('only the unread modules that may have pools reach the title', async () => {
  const files = (...names) => names.map((name) => call(name, `git::https://example.com/acme/${name}.git`)).join('');
  const tags = await reportOn(files('tags', 'eks-irsa'));
  expect(headline(tags)).toBe('No findings');
  expect(renderSummary(tags)).toMatch(/<details><summary>Not checked[^]*tags\.git/);
  expect(headline(await reportOn(files('tags', 'aks-windows')))).toBe('No findings; 1 place not checked');
});

test('a comment says how to accept its finding, or that the rule is locked', async () => {
  const faulty = block('"windows1"');
  expect(renderComment((await reportOn(faulty)).findings)).toContain(`# poolguard:ignore ${RULE} -- reason`);

  const organisation = `locked:\n  rules: [${RULE}]\n`;
  const { findings } = await reportOn(`# poolguard:ignore ${RULE} -- please\n${faulty}`, { organisation });
  expect(findings.map(({ rule }) => rule)).toEqual([RULE, 'suppression-comment']);
  for (const one of findings) {
    expect(renderComment([one])).toContain('locked');
    expect(renderComment([one])).not.toContain('-- reason');
  }
});
