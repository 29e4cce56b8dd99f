// The pieces of a finding that the summary and the comments share.
import { counted, listed } from '../../prose.js';
import type { Finding, Place } from '../../report/report.js';
import { SEVERITIES, type Severity } from '../../rules/severity.js';
import { codeSpan, linked, prose } from './inert.js';

/** The address of a place, such as its permanent link on GitHub. */
export type Link = (place: Place) => string;

export const SEVERITY_LABELS: Readonly<Record<Severity, string>> = { error: 'Error', warning: 'Warning', note: 'Note' };

const MAX_PATH_LENGTH = 150;
const MAX_ENVIRONMENTS = 5;

export function placeText(place: Place, link: Link | undefined): string {
  const { file, line } = place;
  const label = codeSpan(`${file.length > MAX_PATH_LENGTH ? `…${file.slice(-MAX_PATH_LENGTH)}` : file}:${line}`);
  return link ? linked(label, link(place)) : label;
}

/** `a, b and 3 more`. */
export function some<T>(items: readonly T[], limit: number, render: (item: T) => string): string {
  const shown = items.slice(0, limit).map(render);
  return listed(items.length > limit ? [...shown, `${items.length - limit} more`] : shown);
}

export function environmentsText(environments: readonly string[]): string {
  return environments.length === 0 ? '' : `With ${some(environments, MAX_ENVIRONMENTS, codeSpan)}.`;
}

/** The rule's id, and where its facts come from. */
export function ruleText({ rule, source }: Finding): string {
  if (source === '') return codeSpan(rule);
  return `${codeSpan(rule)} · ${/^https:\/\/\S+$/.test(source) ? linked('source', source) : prose(source)}`;
}

/** `2 errors and 1 warning`, as plain text. */
export function tally(findings: readonly Finding[], adjective = ''): string {
  const counts = SEVERITIES.toReversed().flatMap((severity) => {
    const { length } = findings.filter((finding) => finding.severity === severity);
    return length === 0 ? [] : [counted(length, `${adjective} ${severity}`.trim())];
  });
  return listed(counts);
}

/** A finding in full, as an item of a list. */
export function findingItem(finding: Finding, link: Link | undefined): string {
  const { severity, message, environments, consequence, help } = finding;
  const lines = [
    `**${SEVERITY_LABELS[severity]}** at ${placeText(finding, link)}: ${prose(message)} ${environmentsText(environments)}`,
    `${prose(consequence)} ${prose(help)}`,
    ruleText(finding),
  ];
  return `- ${lines
    .map((line) => line.trim())
    .filter(Boolean)
    .join('<br>')}`;
}
