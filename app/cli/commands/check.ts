import {
  relativeTo,
  renderGithub,
  renderJson,
  renderSarif,
  renderSummary,
  renderText,
  rulesUnder,
} from '../../../lib/engine.js';
import { analyse, type Analysis } from '../analyse.js';
import type { CheckInvocation } from '../arguments/check.js';
import { EXIT, type Result } from '../result.js';
import { standardOutput } from '../terminal.js';
import { VERSION } from '../version.js';

/** GitHub places SARIF results and annotations by their paths from the top of the repository. */
function render(format: CheckInvocation['format'], { report, scope, configuration }: Analysis): string {
  switch (format) {
    case 'text':
      return renderText(relativeTo(scope, report), standardOutput());
    case 'json':
      return renderJson(relativeTo(scope, report));
    case 'markdown':
      return renderSummary(relativeTo(scope, report), { maxBytes: Infinity });
    case 'sarif':
      return renderSarif(report, { version: VERSION, rules: rulesUnder(configuration) });
    case 'github':
      return renderGithub(report);
  }
}

export async function runCheck(invocation: CheckInvocation): Promise<Result> {
  const analysis = await analyse(invocation);
  return { output: render(invocation.format, analysis), exitCode: EXIT[analysis.report.verdict] };
}
