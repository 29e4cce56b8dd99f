import type { ConfigProblem } from '../../config/policy.js';
import { groupBy } from '../../grouping.js';
import { capitalised, counted, listed } from '../../prose.js';
import type { Finding, Report, Suppression, Unchecked } from '../../check/report.js';
import { poolReplaced } from '../../rules/pool-replaced.js';
import { disruptionsIn } from '../disruptions.js';
import { withoutRepeats } from '../repeats.js';
import { findingItem, placeText, SEVERITY_LABELS, some, tally, type Link } from './finding.js';
import { fit, section } from './fit.js';
import { codeSpan, folded, plain, prose } from './inert.js';
import { changesTable, poolsTable } from './pools.js';

interface SummaryOptions {
  readonly link?: Link | undefined;
  /** By default, what a check's summary and a comment can hold. */
  readonly maxBytes?: number | undefined;
  /** The first paragraph's first word, where more than the report decides it. */
  readonly outcome?: string | undefined;
}

export const MAX_SUMMARY_BYTES = 65_000;
const MAX_PLACES = 3;

/** The verdict in a few plain words, the worst first, with nothing from the repository in them. */
export function headline(report: Report): string {
  const { findings, configProblems, clusterChanges, unchecked, roots, isChange } = report;
  const disruptions = disruptionsIn(report);
  const fresh = withoutRepeats(findings.filter((finding) => finding.new));
  // Warnings that only tell of the disruptions are not counted beside them. Any count is of all, to match the list.
  const onlyTells = ({ rule, severity, blocks }: Finding) =>
    rule === poolReplaced.id && severity !== 'error' && !blocks;
  const tallied = disruptions && fresh.every(onlyTells) ? [] : fresh;
  const problems = configProblems.filter(({ blocks }) => blocks).length;
  const faults = [problems > 0 ? counted(problems, 'configuration problem') : '', tally(tallied, isChange ? 'new' : '')]
    .filter(Boolean)
    .join(', ');

  const hasErrors = problems > 0 || tallied.some(({ severity }) => severity === 'error');
  const losesCluster = clusterChanges.some(({ disruption }) => disruption === 'destroys' || disruption === 'replaces');
  const parts = (hasErrors && !losesCluster ? [faults, disruptions] : [disruptions, faults]).filter(Boolean);
  if (parts.length === 0 && roots.length > 0) parts.push(isChange ? 'No new findings' : 'No findings');
  if (parts.length === 0) parts.push(isChange ? 'No Terraform root is affected' : 'No Terraform root was found');
  const notChecked = unchecked.filter(({ minor }) => !minor).length;
  if (notChecked > 0) parts.push(`${counted(notChecked, 'place')} not checked`);
  return capitalised(parts.join('; '));
}

/** The whole report as GitHub-flavoured Markdown, the verdict first. */
export function renderSummary(
  report: Report,
  { link, maxBytes = MAX_SUMMARY_BYTES, outcome }: SummaryOptions = {},
): string {
  const findings = withoutRepeats(report.findings);
  const fresh = findings.filter((finding) => finding.new);
  const old = findings.filter((finding) => !finding.new);
  const suppressions = report.suppressions.filter((suppression) => suppression.new);
  const minor = report.unchecked.filter((entry) => entry.minor);
  const unchecked = report.unchecked.filter((entry) => !entry.minor);
  const sections = [
    section(report.configProblems, (problem) => problemItem(problem, link), under('Configuration')),
    changesTable(report),
    section(fresh, (finding) => findingItem(finding, link), under(report.isChange ? 'New findings' : 'Findings')),
    section(
      old,
      (finding) => oldFindingItem(finding, link),
      (items) => folded(`${tally(old)} already on the base branch`, items),
    ),
    section(
      suppressions,
      (suppression) => suppressionItem(suppression, link),
      under(report.isChange ? 'Suppressions that this change adds' : 'Suppressions'),
    ),
    section(byReason(unchecked), (group) => uncheckedItem(group, link), under('Not checked')),
    section(
      byReason(minor),
      (group) => uncheckedItem(group, link),
      (items) => folded(`Not checked, with no sign of pools: ${counted(minor.length, 'place')}`, items),
    ),
    poolsTable(report),
  ];

  const lead = `${verdictText(report, outcome ?? capitalised(report.verdict))}\n\n`;
  return `${(lead + fit(sections, maxBytes - Buffer.byteLength(lead) - 1)).trimEnd()}\n`;
}

const byReason = (entries: readonly Unchecked[]) => [...groupBy(entries, ({ reason }) => reason)];

const under = (heading: string) => (items: string) => `### ${heading}\n\n${items}`;

function verdictText(report: Report, outcome: string): string {
  const { mode, pools, roots } = report;
  const pieces = [`**${outcome}.** ${headline(report)}.`];
  if (roots.length > 0) {
    const environments = new Set(
      pools.map(({ root, environment, varFile }) => JSON.stringify([root, environment, varFile])),
    );
    const hasEnvironments =
      pools.some(({ varFile }) => varFile) || environments.size > new Set(pools.map(({ root }) => root)).size;
    const scope = [counted(roots.length, 'root')];
    if (hasEnvironments) scope.push(counted(environments.size, 'environment'));
    pieces.push(`Checked ${counted(pools.length, 'pool')} in ${listed(scope)}.`);
  }
  if (mode === 'advisory') pieces.push('poolguard is in advisory mode here, so no finding blocks.');
  return pieces.join(' ');
}

function problemItem(problem: ConfigProblem, link: Link | undefined): string {
  const place = placeText(problem, problem.isInChange ? link : undefined);
  return `- ${problem.blocks ? '**Error** at ' : ''}${place}: ${prose(problem.message)}`;
}

function oldFindingItem(finding: Finding, link: Link | undefined): string {
  const { severity, message, rule } = finding;
  return `- ${SEVERITY_LABELS[severity]} at ${placeText(finding, link)}: ${prose(message)} (${codeSpan(rule)})`;
}

function suppressionItem(suppression: Suppression, link: Link | undefined): string {
  return `- ${codeSpan(suppression.rule)} at ${placeText(suppression, link)}: ${plain(suppression.reason)}`;
}

function uncheckedItem([reason, places]: [string, Unchecked[]], link: Link | undefined): string {
  return `- ${some(places, MAX_PLACES, (place) => placeText(place, link))}: ${prose(reason)}`;
}

/** The summary when poolguard could not do its job. `cause` is prose. */
export function renderFailure(cause: string, blocks: boolean): string {
  return [
    `**Not checked.** poolguard could not judge this change${blocks ? '' : ', and does not block it'}. ${prose(cause)}`,
    'This is no finding about the Terraform. To try again, choose **Re-run** on this check or push a commit. If it keeps happening, tell whoever runs poolguard for your organisation.',
  ].join('\n\n');
}
