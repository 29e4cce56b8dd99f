// All that app/ may use of lib/. Unlike index.ts, it is no promise to anyone outside this repository.

// Checking
export { RULES } from './catalogue/rules.js';
export { judge, rulesUnder } from './check/check.js';
export type { CheckOptions, Outcome } from './check/options.js';
export type { Finding, Fix, Place, Report, Unchecked } from './check/report.js';
export { judgeInRounds } from './check/rounds.js';
export { PlanError, type Plan } from './terraform/plan/plan.js';
export { readPlan } from './terraform/plan/read.js';
export { terraformSyntax } from './rules/engine/terraform-syntax.js';

// Configuration
export { didYouMean } from './nearest.js';
export type { Approvers, ConfigProblem, Configuration, FailOn, Mode, Policy } from './config/policy.js';
export { CONFIG_PATH, resolveConfiguration, type ConfigFile, type ConfigFiles } from './config/resolve.js';

// Supplying files and modules
export { decodeText } from './hcl/decode.js';
export { judgeSyntax } from './hcl/hashicorp-parser.js';
export { Source } from './hcl/source.js';
export { ParseCache } from './terraform/files/parse-cache.js';
export { isUnder } from './terraform/files/paths.js';
export { filesFromText } from './terraform/files/in-memory.js';
export { isSkippedFolder, isTerraform } from './terraform/files/relevance.js';
export type {
  Content,
  Files,
  GitLocation,
  ModuleAnswer,
  ModuleNeed,
  Needs,
  Snapshot,
  Tree,
  TreeEntry,
} from './terraform/files/snapshot.js';
export { TOO_LARGE } from './terraform/files/store.js';
export { LIMITS } from './terraform/limits.js';
export { parseSource, publishedAt, splitSource } from './terraform/modules/source.js';
export { allows, newestAllowed } from './terraform/versions.js';

// Showing a report
export { renderGithub } from './formats/github.js';
export { renderJson } from './formats/json.js';
export {
  partlyResolvedLead,
  renderComment,
  renderResolved,
  renderReview,
  reviewLead,
  type FindingGroup,
} from './formats/markdown/comment.js';
export type { Link } from './formats/markdown/finding.js';
export { clip, codeSpan, plain } from './formats/markdown/inert.js';
export { headline, MAX_SUMMARY_BYTES, renderFailure, renderSummary } from './formats/markdown/summary.js';
export { pathInUrl, relativeTo } from './formats/paths.js';
export { withoutRepeats } from './formats/repeats.js';
export { ruleList, rulePage } from './formats/rule-page.js';
export { renderSarif } from './formats/sarif.js';
export { inert, type Terminal } from './formats/terminal.js';
export { renderPools } from './formats/text/pools.js';
export { renderText } from './formats/text/report.js';

// Showing an audit
export type { Audit, AuditedPool, AuditedRepository } from './formats/audit/audit.js';
export { renderAuditCsv } from './formats/audit/csv.js';
export { renderAuditHtml } from './formats/audit/html.js';
export { renderAuditMarkdown } from './formats/audit/markdown.js';
export { renderAuditText } from './formats/audit/text.js';

// Helpers
export { distinct, groupBy } from './grouping.js';
export { code, counted, listed, oneLine } from './prose.js';
export { environmentsWith } from './formats/environments.js';
export { knowledgeReleases } from './knowledge/releases.js';
export { isAtLeast } from './rules/severity.js';
export type { RuleInfo } from './rules/info.js';
