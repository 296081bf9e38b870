/** The name comes last: it is the one column whose width on a screen cannot be told from its length. */
export function aligned(rows: readonly (readonly string[])[]): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    Math.max(...rows.map((row) => String(row[column]).length)),
  );
  const cellOf = (cell: string, column: number): string =>
    column < widths.length - 1 ? cell.padStart(Number(widths[column])) : cell;
  return rows.map((row) => row.map(cellOf).join('  ')).join('\n');
}
