/** A title and a date may stand above a table's header. */
const HEADER_WITHIN = 10;

/** A line for each row, with the header first. Rows and columns that are wholly empty are left out. A row may have holes. */
export function tableText(cells: string[][]): string {
  const used = new Set<number>();
  const rows = cells.flatMap((row) => {
    const filled = Object.entries(row)
      .map(([column, cell]): [number, string] => [Number(column), cell.replace(/\s+/g, ' ').trim()])
      .filter(([, cell]) => cell !== '');
    for (const [column] of filled) used.add(column);
    return filled.length > 0 ? [new Map(filled)] : [];
  });
  const columns = [...used].sort((a, b) => a - b);
  const widest = Math.max(...rows.slice(0, HEADER_WITHIN).map(({ size }) => size));
  const header = rows.findIndex(({ size }) => size >= Math.min(widest, Math.max(2, widest / 2)));
  const lineOf = (row: Map<number, string>) =>
    `| ${columns.map((column) => row.get(column)?.replaceAll('|', '\\|') ?? '').join(' | ')} |`;
  return rows.map((row, at) => (at < header ? [...row.values()].join(' ') : lineOf(row))).join('\n');
}
