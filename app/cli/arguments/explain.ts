import { Failure } from '../result.js';
import type { CommandInputs } from './check.js';
import { onlyOperand, type Option, type Written } from './options.js';

export const EXPLAIN_OPTIONS: readonly Option[] = ['list', 'config', 'org-config'];

export interface ExplainInvocation extends Pick<CommandInputs, 'config' | 'orgConfig'> {
  readonly command: 'explain';
  /** None for `--list`. */
  readonly rule: string | undefined;
}

export function explainInvocation(written: Written): ExplainInvocation {
  const rule = onlyOperand('explain', 'RULE', written);
  if (written.has('list') !== (rule === undefined))
    throw new Failure('`poolguard explain` takes either a rule id or `--list`.');
  return { command: 'explain', rule, config: written.last('config'), orgConfig: written.last('org-config') };
}
