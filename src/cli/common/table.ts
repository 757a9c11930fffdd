/** Columns as wide as their longest cell, aligned as `layout` says with an `l` or an `r` for each. */
export function table(layout: string, rows: readonly (readonly string[])[]): string[] {
  const widths = [...layout].map((_, column) =>
    rows.reduce((most, row) => Math.max(most, row[column].length), 0),
  );
  const padded = (cell: string, column: number): string =>
    layout[column] === 'r' ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return rows.map((row) => row.map(padded).join('  ').trimEnd());
}
