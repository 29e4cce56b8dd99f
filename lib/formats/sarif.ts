import type { Finding, Fix, Place, Report } from '../check/report.js';
import type { RuleInfo } from '../rules/info.js';
import { renderJson } from './json.js';
import { pathInUrl } from './paths.js';
import { rulePage } from './rule-page.js';

/** In a SARIF message, braces mark placeholders and `[text](target)` is a link. */
const message = (text: string) => ({ text: text.replace(/[{}]/g, '$&$&').replaceAll('](', '] (') });

const artifact = (file: string) => ({
  uri: pathInUrl(file),
  uriBaseId: '%SRCROOT%',
});

const location = ({ file, line }: Place, extent: object = {}) => ({
  physicalLocation: { artifactLocation: artifact(file), region: { startLine: line, ...extent } },
});

const descriptor = (rule: RuleInfo) => ({
  id: rule.id,
  shortDescription: { text: rule.summary },
  fullDescription: { text: rule.why },
  helpUri: rule.sources[0] || undefined,
  help: { text: `${rule.why} ${rule.quiet}`, markdown: rulePage(rule) },
  defaultConfiguration: { level: rule.severity },
});

function change({ file, line, endLine, lines }: Fix) {
  // A region without columns stops before its last line break, which a deletion has to take too.
  const replacement =
    lines.length > 0
      ? { deletedRegion: { startLine: line, endLine }, insertedContent: { text: lines.join('\n') } }
      : { deletedRegion: { startLine: line, startColumn: 1, endLine: endLine + 1, endColumn: 1 } };
  return { artifactChanges: [{ artifactLocation: artifact(file), replacements: [replacement] }] };
}

function result(finding: Finding, isChange: boolean) {
  const { endLine, column, endColumn, address, root, environments, foundIn } = finding;
  return {
    ruleId: finding.rule,
    level: finding.severity,
    message: message([finding.message, finding.consequence, finding.help].filter(Boolean).join(' ')),
    locations: [location(finding, { endLine, startColumn: column, endColumn })],
    relatedLocations: finding.related.map((place, id) => ({ id, ...location(place), message: message(place.note) })),
    // GitHub tells alerts apart by the second alone.
    partialFingerprints: { 'poolguard/v1': finding.fingerprint, primaryLocationLineHash: `${finding.fingerprint}:1` },
    baselineState: isChange ? (finding.new ? 'new' : 'unchanged') : undefined,
    fixes: finding.fix && [change(finding.fix)],
    properties: { address, root, environments, foundIn },
  };
}

/** SARIF 2.1.0. What was not checked goes in as notifications. */
export function renderSarif(report: Report, tool: { version: string; rules: readonly RuleInfo[] }): string {
  const reported = new Set(report.findings.map(({ rule }) => rule));
  const rules = tool.rules.filter(({ id }) => reported.has(id)).map(descriptor);
  const invocation = {
    executionSuccessful: true,
    toolExecutionNotifications: report.unchecked.map((entry) => ({
      level: 'note',
      message: message(entry.reason),
      locations: [location(entry)],
    })),
    toolConfigurationNotifications: report.configProblems.map((problem) => ({
      level: problem.blocks ? 'error' : 'warning',
      message: message(`${problem.file}:${problem.line}: ${problem.message}`),
    })),
  };
  return renderJson({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'poolguard', semanticVersion: tool.version, rules } },
        invocations: [invocation],
        columnKind: 'utf16CodeUnits',
        results: report.findings.map((finding) => result(finding, report.isChange)),
      },
    ],
  });
}
