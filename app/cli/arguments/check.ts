// The arguments of `check`, and of `pools`, which reads the same things.
import type { FailOn } from '../../../lib/engine.js';
import { Failure } from '../result.js';
import { oneOf, onlyOperand, type Option, type Written } from './options.js';

const CHECK_FORMATS = ['text', 'json', 'sarif', 'github', 'markdown'] as const;
const POOLS_FORMATS = ['text', 'json'] as const;

export const CHECK_OPTIONS: readonly Option[] = [
  'base',
  'staged',
  'plan',
  'var-file',
  'var',
  'workspace',
  'fail-on',
  'format',
  'config',
  'org-config',
  'fetch-modules',
];
export const POOLS_OPTIONS = CHECK_OPTIONS.filter((name) => !['base', 'staged', 'fail-on'].includes(name));

/** What to read and how to judge it. Paths are as the user wrote them. */
export interface CommandInputs {
  readonly path: string;
  readonly varFiles: readonly string[];
  readonly vars?: Readonly<Record<string, string>> | undefined;
  readonly workspace?: string | undefined;
  readonly config: string | undefined;
  readonly orgConfig: string | undefined;
  readonly plan: string | undefined;
  readonly fetchesModules?: boolean | undefined;
  readonly base?: string | undefined;
  readonly staged?: boolean | undefined;
  readonly failOn?: FailOn | undefined;
}

export interface CheckInvocation extends CommandInputs {
  readonly command: 'check';
  readonly format: (typeof CHECK_FORMATS)[number];
}

export interface PoolsInvocation extends CommandInputs {
  readonly command: 'pools';
  readonly format: (typeof POOLS_FORMATS)[number];
}

/** What is written wrongly is not quoted, since it may be a secret. */
function variablesIn(written: readonly string[]): Record<string, string> | undefined {
  const entries = written.map((text) => {
    const [, name, value = ''] = /^([\w-]+)=(.*)$/s.exec(text) ?? [];
    if (name === undefined) throw new Failure('`--var` takes NAME=VALUE, as in `--var stage=prod`.');
    return [name, value] as const;
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function inputsOf(command: string, written: Written): CommandInputs {
  const { all, last, has } = written;
  const path = onlyOperand(command, 'PATH', written);
  if (path === '') throw new Failure('PATH is empty. Write `.` for this folder.');
  return {
    path: path ?? '.',
    varFiles: all('var-file'),
    vars: variablesIn(all('var')),
    workspace: last('workspace'),
    plan: last('plan'),
    config: last('config'),
    orgConfig: last('org-config'),
    fetchesModules: has('fetch-modules') || undefined,
  };
}

export const poolsInvocation = (written: Written): PoolsInvocation => ({
  command: 'pools',
  ...inputsOf('pools', written),
  format: oneOf('format', written.last('format') ?? 'text', POOLS_FORMATS),
});

export function checkInvocation(written: Written): CheckInvocation {
  const { last, has } = written;
  const level = last('fail-on');
  return {
    command: 'check',
    ...inputsOf('check', written),
    format: oneOf('format', last('format') ?? 'text', CHECK_FORMATS),
    base: last('base'),
    staged: has('staged') || undefined,
    failOn: level === undefined ? undefined : oneOf<FailOn>('`--fail-on` level', level, ['error', 'warning', 'never']),
  };
}
