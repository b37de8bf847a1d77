// Users' text and numbers, as they go into HTML and CSV.

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** For people: four significant digits or the whole number, and a dash where there is none. */
export function shown(value: number | undefined): string {
  if (value === undefined || !Number.isFinite(value)) return '–';
  if (Math.abs(value) >= 1000) return value.toFixed(0);
  return String(Number(Number(value.toFixed(5)).toPrecision(4)) + 0);
}

export type TableCell = string | number | undefined;

/** Text that a spreadsheet would take for a formula gets an apostrophe in front. */
function csvCell(cell: TableCell): string {
  if (typeof cell !== 'string') {
    return cell !== undefined && Number.isFinite(cell) ? String(Number(cell.toFixed(9)) + 0) : '';
  }
  const text = /^(\s*[=+\-@]|[\t\r])/.test(cell) ? `'${cell}` : cell;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A column for each key that has a value in some row, in the order in which they first appear. */
export function toCsv(rows: readonly Readonly<Record<string, TableCell>>[]): string {
  const named = new Set<string>();
  for (const row of rows) for (const key of Object.keys(row)) named.add(key);
  const keys = [...named].filter((key) => rows.some((row) => row[key] !== undefined));
  const lines = [keys, ...rows.map((row) => keys.map((key) => row[key]))];
  return lines.map((cells) => `${cells.map(csvCell).join(',')}\n`).join('');
}
