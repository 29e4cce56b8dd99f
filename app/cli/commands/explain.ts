import { code, didYouMean, ruleList, rulePage, RULES, rulesUnder, type RuleInfo } from '../../../lib/engine.js';
import type { ExplainInvocation } from '../arguments/explain.js';
import { configurationIn, refuseMistakes } from '../configuration.js';
import { findCheckout } from '../files/checkout.js';
import { EXIT, Failure, type Result } from '../result.js';
import { standardOutput } from '../terminal.js';

/** A built-in rule is explained whatever state the config is in. */
function rulesFor(invocation: ExplainInvocation): readonly RuleInfo[] {
  if (RULES.some(({ id }) => id === invocation.rule)) return RULES;
  const configuration = configurationIn(findCheckout('.').top, invocation);
  // The policy that is asked for may be in a file with a mistake.
  if (invocation.rule?.startsWith('policy/')) refuseMistakes(configuration);
  return rulesUnder(configuration);
}

export function runExplain(invocation: ExplainInvocation): Result {
  const { rule: id } = invocation;
  const rules = rulesFor(invocation);
  if (id === undefined) return { output: ruleList(rules, standardOutput()), exitCode: EXIT.passed };
  const rule = rules.find((candidate) => candidate.id === id);
  if (rule) return { output: rulePage(rule, standardOutput()), exitCode: EXIT.passed };
  const ids = rules.map((each) => each.id);
  throw new Failure(`Unknown rule ${code(id)}. ${didYouMean(id, ids) ?? '`poolguard explain --list` names them all.'}`);
}
