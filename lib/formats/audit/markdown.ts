import { codeSpan, linked, plain, prose, tableRow } from '../markdown/inert.js';
import type { Audit } from './audit.js';
import { fleetOf } from './fleet.js';
import { findingsTable, gapsTable, fleetTable, repositoriesTable, rulesTable } from './tables.js';
import type { Cell, Column, Table } from './tables.js';
import { chartsOf, figure, inWords, remarksOn, fleetTitle, totalsOf, UNKNOWN } from './totals.js';

function cellOf({ text, url }: Cell, kind: Column['kind'] | undefined): string {
  if (text === '' || text === UNKNOWN) return text;
  if (kind === 'prose') return prose(text);
  const label = kind === 'name' || kind === 'place' ? codeSpan(text) : plain(text);
  return url ? linked(label, url) : label;
}

function section(title: string, columns: readonly Pick<Column, 'title' | 'kind'>[], rows: Table['rows']): string[] {
  const lines = [
    columns.map((column) => column.title),
    columns.map(({ kind }) => (kind === 'number' ? '---:' : '---')),
    ...rows.map((cells) => cells.map((cell, index) => cellOf(cell, columns[index]?.kind))),
  ];
  return rows.length > 0 ? [`## ${title}`, lines.map(tableRow).join('\n')] : [];
}

export function renderAuditMarkdown(audit: Audit): string {
  const fleet = fleetOf(audit);
  const tables = [rulesTable, repositoriesTable, findingsTable, gapsTable, fleetTable].map((make) => make(fleet));
  const blocks = [
    `# ${plain(fleetTitle(fleet))}`,
    `**${totalsOf(fleet).map(inWords).join(', ')}.**`,
    ...remarksOn(fleet).map(prose),
    ...chartsOf(fleet).flatMap(({ title, column, bars }) =>
      section(
        title,
        [
          { title: column, kind: 'word' },
          { title: 'Pools', kind: 'number' },
        ],
        bars.map(({ label, count }) => [{ text: label }, { text: figure(count) }]),
      ),
    ),
    ...tables.flatMap(({ title, columns, rows }) => section(title, columns, rows)),
  ];
  return `${blocks.join('\n\n')}\n`;
}
