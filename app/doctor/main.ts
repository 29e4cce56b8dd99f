// The entry point of dist/doctor.js, a bundle of its own so that `check` loads nothing of the bot.
import { counted, inert } from '../../lib/engine.js';
import { withoutSecrets } from '../bot/telemetry/log.js';
import type { DoctorInvocation } from '../cli/arguments/doctor.js';
import { EXIT, type Result } from '../cli/result.js';
import type { Diagnosis } from './diagnosis.js';
import { examine } from './examine.js';

const LABELS: Record<Diagnosis['status'], string> = { ok: 'ok', note: 'note', failed: 'FAILED', skipped: 'skipped' };

/** The text may quote GitHub, Redis or a repository's file. */
const row = (label: string, step: string, text: string): string =>
  `${label.padEnd(9)}${step.padEnd(14)}${inert(withoutSecrets(text))}\n`;

export async function runDoctor({ repository }: DoctorInvocation): Promise<Result> {
  const counts = { ok: 0, note: 0, failed: 0, skipped: 0 };
  let output = '';
  for await (const [step, diagnoses] of examine(process.env, repository)) {
    for (const { status, text, advice } of diagnoses) {
      counts[status] += 1;
      output += row(LABELS[status], step, text);
      if (advice) output += row('', '', `-> ${advice}`);
    }
  }
  const failures = counts.failed > 0 ? counted(counts.failed, 'failure') : 'No failures';
  const notes = counts.note > 0 ? `, ${counted(counts.note, 'note')}` : '';
  return { output: `${output}\n${failures}${notes}.\n`, exitCode: counts.failed > 0 ? EXIT.failed : EXIT.passed };
}
