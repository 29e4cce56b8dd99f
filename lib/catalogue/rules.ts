import type { RuleInfo } from '../rules/info.js';
import type { Rule } from '../rules/rule.js';
import { PLATFORMS } from './platforms.js';

/** The rules that judge a site. */
export const SITE_RULES: readonly Rule[] = [...PLATFORMS.flatMap(({ rules }) => rules)];

/** Every rule, by id. */
export const RULES: readonly RuleInfo[] = [...SITE_RULES].sort((a, b) => (a.id < b.id ? -1 : 1));
