import { groupBy } from '../../grouping.js';
import { joinBlocks, paragraph, show, type Terminal } from '../terminal.js';
import { table } from '../text/table.js';
import type { Audit } from './audit.js';
import { fleetOf } from './fleet.js';
import { findingsTable, gapsTable, fleetTable, repositoriesTable, rulesTable, type Table } from './tables.js';
import { chartsOf, figure, inWords, remarksOn, totalsOf } from './totals.js';

/** Without prose, which would make every row wrap. */
function inColumns({ title, columns, rows }: Omit<Table, 'id'>, terminal: Terminal): string[] {
  if (rows.length === 0) return [];
  const isShown = (_: unknown, index: number) => columns[index]?.kind !== 'prose';
  const heading = columns.filter(isShown).map((column) => column.title.toUpperCase());
  const body = rows.map((cells) => cells.filter(isShown).map(({ text }) => text));
  return [show(terminal, title, 'bold', 'cyan'), ...table(heading, body, terminal)];
}

/** Each row as a paragraph under its other cells. Rows that differ only in their place are one. */
function inParagraphs({ title, columns, rows }: Table, terminal: Terminal): string[] {
  const entries = rows.map((cells) => {
    const textOf = (...kinds: string[]) =>
      cells.flatMap(({ text }, index) => (kinds.includes(columns[index]?.kind ?? '') ? text : [])).join('  ');
    return { head: textOf('severity', 'name'), prose: textOf('prose'), place: textOf('place') };
  });
  const lines = [...groupBy(entries, ({ head }) => head)].flatMap(([head, under]) => [
    show(terminal, head, 'bold'),
    ...[...groupBy(under, ({ prose }) => prose)].flatMap(([prose, same]) => [
      ...paragraph(terminal, prose, '  '),
      ...same.filter(({ place }) => place !== '').map(({ place }) => show(terminal, `    ${place}`, 'dim')),
    ]),
  ]);
  return lines.length > 0 ? [show(terminal, title, 'bold', 'cyan'), ...lines] : [];
}

/** The totals come last, since the end is what stays on the screen. */
export function renderAuditText(audit: Audit, terminal: Terminal): string {
  const fleet = fleetOf(audit);
  return joinBlocks([
    ...fleet.repositories.map(({ name, pools }) => {
      // A table for each repository, so that one long name does not widen them all.
      const { columns, rows } = fleetTable({ ...fleet, pools });
      const rest = { columns: columns.slice(1), rows: rows.map((cells) => cells.slice(1)) };
      return inColumns({ title: `Pools of ${name}`, ...rest }, terminal);
    }),
    inParagraphs(gapsTable(fleet), terminal),
    inParagraphs(findingsTable(fleet), terminal),
    ...chartsOf(fleet).map(({ title, bars }) => [
      show(terminal, title, 'bold', 'cyan'),
      ...bars.map(({ label, count }) => `${figure(count).padStart(7)}  ${label}`),
    ]),
    inColumns(rulesTable(fleet), terminal),
    inColumns(repositoriesTable(fleet), terminal),
    [
      ...remarksOn(fleet).flatMap((remark) => paragraph(terminal, remark)),
      show(terminal, `${totalsOf(fleet).map(inWords).join(', ')}.`, 'bold'),
    ],
  ]);
}
