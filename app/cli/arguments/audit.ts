import { code } from '../../../lib/engine.js';
import { Failure } from '../result.js';
import type { CommandInputs } from './check.js';
import { oneOf, type Option, type Written } from './options.js';

const AUDIT_FORMATS = ['text', 'json', 'csv', 'markdown', 'html'] as const;

export const AUDIT_OPTIONS: readonly Option[] = ['org', 'kubernetes', 'format', 'org-config', 'fetch-modules'];

export interface AuditInvocation extends Pick<CommandInputs, 'orgConfig' | 'fetchesModules'> {
  readonly command: 'audit';
  /** None with an organisation. */
  readonly folders: readonly string[];
  readonly organisation: string | undefined;
  /** A minor, such as `1.34`. */
  readonly kubernetesVersion: string | undefined;
  readonly format: (typeof AUDIT_FORMATS)[number];
}

function minorIn(written: string | undefined): string | undefined {
  const [, minor] = /^v?(1\.[1-9]\d)(\.\d+)?$/.exec(written ?? '') ?? [];
  if (written === undefined || minor) return minor;
  throw new Failure(`\`--kubernetes\` takes a version such as 1.34, not ${code(written)}.`);
}

export function auditInvocation({ operands: folders, all, last, has }: Written): AuditInvocation {
  const [organisation, another] = all('org');
  const fetchesModules = has('fetch-modules');
  if (folders.length > 0 === (organisation !== undefined) || another !== undefined)
    throw new Failure('`poolguard audit` takes either folders or one `--org NAME`.');
  if (folders.includes('')) throw new Failure('A FOLDER is empty. Write `.` for this folder.');
  if (organisation !== undefined && !/^\w[\w-]*$/.test(organisation))
    throw new Failure(`\`--org\` takes an organisation's name, such as acme, not ${code(organisation)}.`);
  if (organisation !== undefined && fetchesModules)
    throw new Failure('`--fetch-modules` is for folders. With `--org`, modules are read through the API.');
  return {
    command: 'audit',
    folders,
    organisation,
    kubernetesVersion: minorIn(last('kubernetes')),
    format: oneOf('format', last('format') ?? 'text', AUDIT_FORMATS),
    orgConfig: last('org-config'),
    fetchesModules,
  };
}
