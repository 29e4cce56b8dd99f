import type * as AuditBundle from '../../audit/main.js';
import type { AuditInvocation } from '../arguments/audit.js';
import { Failure, type Result } from '../result.js';

/** From the launcher, since a script that runs from the code cache cannot import by itself. */
declare const importBundle: (name: string) => Promise<unknown>;

export async function runAudit(invocation: AuditInvocation): Promise<Result> {
  const bundle = (await importBundle('./audit.js')) as typeof AuditBundle;
  return bundle.runAudit(invocation).catch((error: unknown) => {
    // That bundle has a copy of the class.
    throw error instanceof Error && error.name === 'Failure' ? new Failure(...error.message.split('\n')) : error;
  });
}
