// The entry point of dist/audit.js, a bundle of its own so that `check` loads nothing of GitHub.
import { readFileSync } from 'node:fs';
import {
  renderAuditCsv,
  renderAuditHtml,
  renderAuditMarkdown,
  renderAuditText,
  renderJson,
  resolveConfiguration,
  type Audit,
} from '../../lib/engine.js';
import { OptionsError } from '../bot/options/env-reader.js';
import type { AuditInvocation } from '../cli/arguments/audit.js';
import { namedFile, refuseMistakes } from '../cli/configuration.js';
import { EXIT, Failure, type Result } from '../cli/result.js';
import { standardOutput } from '../cli/terminal.js';
import { tuneForAudit } from '../cli/tuning.js';
import { GitHubError, RetryLater } from '../github/errors.js';
import { connect } from './connect.js';
import { auditFolders } from './folders.js';
import { auditOrganisation } from './organisation.js';
import { AuditProgress } from './progress.js';

const MAX_ERRORS_SHOWN = 5;

const asset = (name: string): string => readFileSync(new URL(name, import.meta.url), 'utf8');

const RENDERERS: Record<AuditInvocation['format'], (audit: Audit) => string> = {
  text: (audit) => renderAuditText(audit, standardOutput()),
  json: renderJson,
  csv: renderAuditCsv,
  markdown: renderAuditMarkdown,
  html: (audit) => renderAuditHtml(audit, { script: asset('audit-page.js'), style: asset('audit-page.css') }),
};

async function gather(invocation: AuditInvocation): Promise<Pick<Audit, 'repositories' | 'archived'>> {
  const { folders, organisation, kubernetesVersion, fetchesModules } = invocation;
  const organisationConfig = namedFile(invocation.orgConfig);
  refuseMistakes(resolveConfiguration({ organisation: organisationConfig }));
  const progress = new AuditProgress();
  const { onProgress, onWait } = progress;
  const options = { organisationConfig, kubernetesVersion, fetchesModules, onProgress, onWait };
  try {
    if (organisation === undefined) return { repositories: await auditFolders(folders, options) };
    return await auditOrganisation(organisation, await connect(organisation, process.env, onWait), options);
  } catch (error) {
    const isMendable = error instanceof OptionsError || error instanceof GitHubError || error instanceof RetryLater;
    throw isMendable ? new Failure(...error.message.split('\n')) : error;
  } finally {
    progress.clear();
  }
}

export async function runAudit(invocation: AuditInvocation): Promise<Result> {
  tuneForAudit();
  const { organisation, kubernetesVersion: kubernetes, format } = invocation;
  const { repositories, archived } = await gather(invocation);
  const errors = repositories.flatMap((one) => ('error' in one ? `${one.name}: ${one.error}` : []));
  if (errors.length > 0 && errors.length === repositories.length)
    throw new Failure('No repository could be read.', ...errors.slice(0, MAX_ERRORS_SHOWN));

  const date = new Date().toISOString().slice(0, 10);
  return {
    output: RENDERERS[format]({ organisation, date, kubernetes, repositories, archived }),
    exitCode: EXIT.passed,
  };
}
