import { RULES } from '../../../lib/catalogue/rules.js';
import { renderGithub } from '../../../lib/formats/github.js';
import { renderJson } from '../../../lib/formats/json.js';
import { renderSummary } from '../../../lib/formats/markdown/summary.js';
import { relativeTo } from '../../../lib/formats/paths.js';
import { renderSarif } from '../../../lib/formats/sarif.js';
import { renderText } from '../../../lib/formats/text/report.js';
import { analyse, type Analysis } from '../analyse.js';
import type { CheckInvocation } from '../arguments.js';
import { EXIT, type Result } from '../result.js';
import { standardOutput } from '../terminal.js';
import { VERSION } from '../version.js';

/** GitHub places SARIF results and annotations by their paths from the top of the repository. */
function render(format: CheckInvocation['format'], { report, scope }: Analysis): string {
  switch (format) {
    case 'text':
      return renderText(relativeTo(scope, report), standardOutput());
    case 'json':
      return renderJson(relativeTo(scope, report));
    case 'markdown':
      return renderSummary(relativeTo(scope, report), { maxBytes: Infinity });
    case 'sarif':
      return renderSarif(report, { version: VERSION, rules: RULES });
    case 'github':
      return renderGithub(report);
  }
}

export async function runCheck(invocation: CheckInvocation): Promise<Result> {
  const analysis = await analyse(invocation);
  return { output: render(invocation.format, analysis), exitCode: EXIT[analysis.report.verdict] };
}
