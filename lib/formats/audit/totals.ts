// The figures at the head of an audit.
import { groupBy } from '../../grouping.js';
import { minorOf } from '../../model/kubernetes.js';
import { listed } from '../../prose.js';
import type { Severity } from '../../rules/severity.js';
import type { AuditedPool } from './audit.js';
import type { Fleet, FleetFinding } from './fleet.js';
import { systemOf } from './systems.js';

export const UNKNOWN = 'unknown';

export interface Total {
  readonly count: number;
  /** In the number that suits the count. */
  readonly label: string;
  readonly table: 'repositories' | 'pools' | 'findings' | 'gaps';
  readonly severity?: Severity;
}

/** Pools counted by their value in one column of their table. */
export interface Chart {
  readonly title: string;
  readonly column: string;
  readonly bars: readonly { readonly label: string; readonly count: number }[];
}

export const figure = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

const total = (count: number, one: string, many = `${one}s`) => ({ count, label: count === 1 ? one : many });

export const inWords = ({ count, label }: Pick<Total, 'count' | 'label'>): string => `${figure(count)} ${label}`;

export const countOf = (findings: readonly FleetFinding[], severity: Severity): number =>
  findings.filter(({ finding }) => finding.severity === severity).length;

export const versionToday = ({ kubernetesVersion, kubernetesVersionToday = kubernetesVersion }: AuditedPool): string =>
  kubernetesVersionToday ?? UNKNOWN;

export function fleetTitle({ audit: { organisation, kubernetes } }: Fleet): string {
  const subject = organisation === undefined ? 'Node pools' : `Node pools of ${organisation}`;
  return kubernetes ? `${subject}, if moved to Kubernetes ${kubernetes}` : subject;
}

export function totalsOf({ audit, repositories, pools, findings, gaps }: Fleet): Total[] {
  const withPools = repositories.filter((one) => one.pools.length > 0).length;
  const ofSeverity = (severity: Severity): Total => ({
    ...total(countOf(findings, severity), audit.kubernetes ? `new ${severity}` : severity),
    table: 'findings',
    severity,
  });
  return [
    { ...total(pools.length, 'pool'), table: 'pools' },
    { ...total(withPools, 'repository with pools', 'repositories with pools'), table: 'repositories' },
    ofSeverity('error'),
    ofSeverity('warning'),
    { ...total(gaps.length, 'place not checked', 'places not checked'), table: 'gaps' },
  ];
}

function scopeOf({ audit, repositories, unread }: Fleet): string {
  const read = audit.repositories.length - unread.length;
  const archived = audit.archived?.length ?? 0;
  const leftOut = [
    unread.length > 0 && `${figure(unread.length)} could not be read`,
    archived > 0 && `${inWords(total(archived, 'is', 'are'))} archived and left out`,
  ].filter((part) => part !== false);
  const rest = leftOut.length > 0 ? ` Beside those, ${listed(leftOut)}.` : '';
  return `Read ${inWords(total(read, 'repository', 'repositories'))} on ${audit.date}, ${figure(repositories.length)} with Terraform.${rest}`;
}

function moveOf({ audit, pools }: Fleet, version: string): string {
  const isBehind = ({ kubernetesVersion }: AuditedPool) =>
    (minorOf(kubernetesVersion ?? version) ?? 0) < (minorOf(version) ?? 0);
  const pinned = pools.filter(({ pool }) => isBehind(pool)).length;
  const untold = pools.filter(({ pool }) => pool.kubernetesVersion === null).length;
  const old = audit.repositories.flatMap((one) =>
    'report' in one ? one.report.findings.filter((finding) => !finding.new) : [],
  );
  return [
    `Every cluster is taken to move to ${version}, and only what the move brings about is shown.`,
    pinned > 0 && `${inWords(total(pinned, 'pool is pinned and stays', 'pools are pinned and stay'))} behind.`,
    untold > 0 && `For ${inWords(total(untold, 'pool'))} the files do not tell the version after it.`,
    old.length > 0 && "Audit without `--kubernetes` for today's findings.",
  ]
    .filter((sentence) => sentence !== false)
    .join(' ');
}

/** What the totals cover, as prose. */
export function remarksOn(fleet: Fleet): string[] {
  const { kubernetes } = fleet.audit;
  return [
    scopeOf(fleet),
    kubernetes
      ? moveOf(fleet, kubernetes)
      : 'These findings are in the files today. On a pull request, only those that it brings in can fail the check.',
  ];
}

export function chartsOf({ audit, pools }: Fleet): Chart[] {
  const barsBy = (labelOf: (pool: AuditedPool) => string) =>
    [...groupBy(pools, ({ pool }) => labelOf(pool))].map(([label, { length }]) => ({ label, count: length }));
  return [
    {
      title: `Pools by Kubernetes version${audit.kubernetes ? ' today' : ''}`,
      column: 'Kubernetes',
      bars: barsBy(versionToday).sort((a, b) => (minorOf(b.label) ?? -1) - (minorOf(a.label) ?? -1)),
    },
    { title: 'Pools by OS release', column: 'OS release', bars: barsBy(systemOf).sort((a, b) => b.count - a.count) },
  ].filter(({ bars }) => bars.length > 0);
}
