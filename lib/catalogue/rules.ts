import { evaluationLimit } from '../rules/engine/evaluation-limit.js';
import { suppressionComment } from '../rules/engine/suppression-comment.js';
import { terraformSyntax } from '../rules/engine/terraform-syntax.js';
import type { RuleInfo } from '../rules/info.js';
import { poolReplaced } from '../rules/pool-replaced.js';
import type { Rule } from '../rules/rule.js';
import { windowsPoolUntainted } from '../rules/windows-pool-untainted.js';
import { PLATFORMS } from './platforms.js';

/** The rules that judge a site. */
export const SITE_RULES: readonly Rule[] = [
  ...PLATFORMS.flatMap(({ rules }) => rules),
  poolReplaced,
  windowsPoolUntainted,
];

/** Every rule, by id. */
export const RULES: readonly RuleInfo[] = [...SITE_RULES, terraformSyntax, evaluationLimit, suppressionComment].sort(
  (a, b) => (a.id < b.id ? -1 : 1),
);
