// The tables of an audit, before any format escapes them.
import { RULES } from '../../catalogue/rules.js';
import { groupBy } from '../../grouping.js';
import { code, listed } from '../../prose.js';
import type { Fleet, FleetFinding, FleetPool, Location } from './fleet.js';
import { platformOf, systemOf } from './systems.js';
import { countOf, UNKNOWN, versionToday } from './totals.js';

export interface Cell {
  readonly text: string;
  readonly url?: string | undefined;
}

export interface Column<Row = never> {
  readonly title: string;
  /** A `name` is from a repository, and a `word` is our own. In `prose`, backticks pair up around names. */
  readonly kind: 'name' | 'word' | 'prose' | 'number' | 'severity' | 'place';
  readonly isFilter?: boolean;
  readonly of: (row: Row) => string | number | Cell;
}

export interface Table {
  readonly id: string;
  readonly title: string;
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly Cell[])[];
}

function table<Row>(id: string, title: string, rows: readonly Row[], columns: readonly Column<Row>[]): Table {
  const asCell = (value: string | number | Cell) => (typeof value === 'object' ? value : { text: String(value) });
  return { id, title, columns, rows: rows.map((row) => columns.map(({ of }) => asCell(of(row)))) };
}

const REPOSITORY: Column<Location> = { title: 'Repository', kind: 'name', isFilter: true, of: (row) => row.repository };
const WHERE: Column<Location> = {
  title: 'Where',
  kind: 'place',
  of: ({ place, url }) => ({ text: place ? `${place.file}:${place.line}` : '', url }),
};

const TALLIES: readonly Column<{ readonly findings: readonly FleetFinding[] }>[] = [
  { title: 'Errors', kind: 'number', of: ({ findings }) => countOf(findings, 'error') },
  { title: 'Warnings', kind: 'number', of: ({ findings }) => countOf(findings, 'warning') },
  { title: 'Notes', kind: 'number', of: ({ findings }) => countOf(findings, 'note') },
];

export function fleetTable({ audit: { kubernetes }, pools }: Fleet): Table {
  const afterMove: Column<FleetPool> = {
    title: 'After the move',
    kind: 'word',
    isFilter: true,
    of: ({ pool }) => pool.kubernetesVersion ?? UNKNOWN,
  };
  return table('pools', 'Pools', pools, [
    REPOSITORY,
    { title: 'Environment', kind: 'name', of: ({ environment }) => environment },
    { title: 'Cluster', kind: 'name', of: ({ pool }) => pool.cluster ?? UNKNOWN },
    { title: 'Pool', kind: 'name', of: ({ pool }) => pool.name ?? UNKNOWN },
    { title: 'Platform', kind: 'word', isFilter: true, of: ({ pool }) => platformOf(pool) },
    { title: 'Kubernetes', kind: 'word', isFilter: true, of: ({ pool }) => versionToday(pool) },
    ...(kubernetes ? [afterMove] : []),
    { title: 'OS release', kind: 'word', isFilter: true, of: ({ pool }) => systemOf(pool) },
    { title: 'Size', kind: 'name', of: ({ pool }) => pool.size ?? UNKNOWN },
    { title: 'Nodes', kind: 'word', of: ({ pool, isElastic }) => pool.count ?? (isElastic ? 'elastic' : UNKNOWN) },
    { title: 'Finding', kind: 'severity', isFilter: true, of: ({ severity }) => severity ?? '' },
    WHERE,
  ]);
}

function describe({ finding: { message, help, foundIn = [] } }: FleetFinding): string {
  const isShared = (name: string) => foundIn.filter((one) => one.name === name).length > 1;
  const environments = foundIn.map(({ name, varFile }) => code(isShared(name) ? (varFile ?? name) : name));
  return [message, help, environments.length > 0 && `Found in ${listed(environments)}.`].filter(Boolean).join(' ');
}

export const findingsTable = ({ audit, findings }: Fleet): Table =>
  table('findings', audit.kubernetes ? `What would break on ${audit.kubernetes}` : 'Findings', findings, [
    { title: 'Severity', kind: 'severity', isFilter: true, of: ({ finding }) => finding.severity },
    { title: 'Rule', kind: 'name', isFilter: true, of: ({ finding }) => finding.rule },
    REPOSITORY,
    { title: 'What is wrong, and what to do', kind: 'prose', of: describe },
    WHERE,
  ]);

export const gapsTable = ({ gaps }: Fleet): Table =>
  table('gaps', 'Not checked', gaps, [
    REPOSITORY,
    { title: 'Why, and how to mend it', kind: 'prose', of: ({ reason }) => reason },
    WHERE,
  ]);

const byFindings = (a: { findings: readonly FleetFinding[] }, b: typeof a): number =>
  countOf(b.findings, 'error') - countOf(a.findings, 'error') ||
  countOf(b.findings, 'warning') - countOf(a.findings, 'warning');

export function rulesTable(fleet: Fleet): Table {
  const rules = [...groupBy(fleet.findings, ({ finding }) => finding.rule)].map(([id, findings]) => ({ id, findings }));
  return table('rules', 'Findings by rule', rules.sort(byFindings), [
    { title: 'Rule', kind: 'name', of: ({ id }) => id },
    ...TALLIES,
    { title: 'Repositories', kind: 'number', of: (row) => new Set(row.findings.map((one) => one.repository)).size },
    {
      title: 'What must hold',
      kind: 'prose',
      of: ({ id }) => RULES.find((rule) => rule.id === id)?.summary ?? 'A policy of your own.',
    },
  ]);
}

export const repositoriesTable = ({ repositories }: Fleet): Table =>
  table('repositories', 'Findings by repository', repositories.toSorted(byFindings), [
    { title: 'Repository', kind: 'name', of: ({ name }) => name },
    { title: 'Pools', kind: 'number', of: ({ pools }) => pools.length },
    ...TALLIES,
    { title: 'Not checked', kind: 'number', of: ({ gaps }) => gaps.length },
  ]);
