import { inert, show, type Terminal } from '../terminal.js';

/** Aligned columns under a heading. Nothing is cut or wrapped, so that each row stays one line for `grep`. */
export function table(heading: readonly string[], body: readonly (readonly string[])[], terminal: Terminal): string[] {
  const rows = [heading, ...body].map((cells) => cells.map(inert));
  const widths = heading.map((_, column) =>
    rows.reduce((most, cells) => Math.max(most, cells[column]?.length ?? 0), 0),
  );
  return rows.map((cells, index) => {
    const line = cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ');
    return index === 0 ? show(terminal, line.trimEnd(), 'bold') : line.trimEnd();
  });
}
