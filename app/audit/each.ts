import PQueue from 'p-queue';
import { oneLine, type Audit, type AuditedRepository, type ConfigFile } from '../../lib/engine.js';

/** What an audit of folders and one of an organisation are both given. */
export interface AuditOptions {
  /** In place of the organisation's own file. */
  readonly organisationConfig?: ConfigFile | undefined;
  readonly kubernetesVersion?: string | undefined;
  readonly onProgress: (text: string) => void;
}

export interface AuditTarget {
  readonly name: string;
  readonly audit: () => Promise<Omit<AuditedRepository, 'name'>>;
}

/** Audits them all, and keeps their order. One that fails has an error in place of its report. */
export function auditEach(
  targets: readonly AuditTarget[],
  concurrency: number,
  { onProgress }: AuditOptions,
): Promise<Audit['repositories']> {
  let done = 0;
  const tasks = targets.map(({ name, audit }) => async () => {
    onProgress(`Audited ${done} of ${targets.length}. Reading ${name}`);
    try {
      return { name, ...(await audit()) };
    } catch (error) {
      const parts = (error instanceof Error ? error.message : String(error)).split('`');
      return { name, error: parts.map(oneLine).join('`') };
    } finally {
      done++;
    }
  });
  return new PQueue({ concurrency }).addAll(tasks);
}
