// Parts a dyno's CSV into its heading, its rows of numbers and the notes around them.

import { InputError, type Source } from '../../model/errors.ts';
import { candidates, columnOf, SETTING, unitIn, wayIn } from './columns.ts';
import type { DynoColumn, Way } from './columns.ts';

interface Note {
  readonly text: string;
  readonly source: Source;
}

export interface DynoRow {
  readonly cells: readonly string[];
  readonly source: Source;
  /** As a title above it says, where bump and rebound each have one. */
  readonly way?: Way;
  /** The last note above it that names a setting. */
  readonly setting?: string;
}

export interface DynoLayout {
  readonly columns: readonly DynoColumn[];
  /** The heading's. */
  readonly source: Source;
  readonly separator: string;
  readonly rows: readonly DynoRow[];
  readonly notes: readonly Note[];
}

const SEPARATORS = ['\t', ';', '|', ','];
/** A spreadsheet's #REF!, #N/A or ### is no comment. */
const COMMENT = /^\s*"?(#(?![A-Z/]{3}|##)|\/\/)/;
const NUMERIC = /^'?[+(-]? ?[.,]?\d/;
const SUMMARY = /^(max|min|mean|average|avg|peak|total|gas|temp|note|date|operator)/i;

function splitCells(line: string, separator: string): string[] {
  const cells = [''];
  let quoted = false;
  for (const letter of line) {
    if (letter === '"') quoted = !quoted;
    else if (letter === separator && !quoted) cells.push('');
    else cells[cells.length - 1] += letter;
  }
  return cells.map((cell) => cell.normalize('NFKC').trim());
}

function isUnitRow(cells: readonly string[]): boolean {
  return cells.some((cell) => /^[([]?[a-z/]+[)\]]?$/i.test(cell) && unitIn(cell, 'velocity'));
}

/** With the row of units below, and with "Bump" and "Rebound" from a row above that groups them. */
function headingsOf(cells: string[], above: string[], below: string[]): string[] {
  const groups = above.filter(Boolean);
  // "Rebound positive, bump negative" is a note on signs.
  const isLabel = (cell: string): boolean =>
    cell.split(' ').length < 4 && !/positi|n[eé]gati/i.test(cell);
  const grouped = groups.length > 1 && groups.every(isLabel);
  const both = grouped && new Set(groups.flatMap((cell) => wayIn(cell) ?? [])).size === 2;
  return cells.map((cell, i) => {
    const group = both && cell ? above.slice(0, i + 1).findLast(Boolean) : '';
    return [group, cell, isUnitRow(below) ? below[i] : ''].filter(Boolean).join(' ');
  });
}

interface Heading {
  readonly start: number;
  readonly separator: string;
  readonly columns: readonly DynoColumn[];
}

/** The last line before the numbers that names a velocity and a force. It may be a comment. */
function findHeading(lines: readonly string[]): Heading | undefined {
  let found: Heading | undefined;
  for (const [start, line] of lines.entries()) {
    if (found) {
      const cells = splitCells(line, found.separator);
      const velocities = candidates(found.columns, 'velocity');
      const isData = velocities.some(({ index }) => NUMERIC.test(cells[index] ?? ''));
      if (isData && cells.filter((cell) => NUMERIC.test(cell)).length > 1) break;
      if (start === found.start + 1 && isUnitRow(cells)) continue;
      if (COMMENT.test(line) && !COMMENT.test(lines[found.start])) continue;
    }
    for (const separator of SEPARATORS.filter((one) => line.includes(one))) {
      const [above, cells, below] = [-1, 0, 1].map((offset) =>
        splitCells((lines[start + offset] ?? '').replace(COMMENT, ''), separator),
      );
      if (cells.some((cell) => /^[+-]?[\d.,]+$/.test(cell))) continue;
      const columns = headingsOf(cells, above, below).map(columnOf);
      if (!candidates(columns, 'velocity')[0] || !candidates(columns, 'force')[0]) continue;
      found = { start, separator, columns };
      break;
    }
  }
  return found;
}

export function layoutOf(lines: readonly string[], file: string): DynoLayout {
  const heading = findHeading(lines);
  if (!heading) {
    throw new InputError(
      'found no heading such as "velocity (mm/s), force (N)" or "speed (m/s), bump (N), rebound (N)"',
      { file },
    );
  }
  const { start, separator, columns } = heading;
  const used = [...candidates(columns, 'velocity'), ...candidates(columns, 'force')];
  const first = [start, start + 1].map((i) => splitCells(lines[i] ?? '', separator).join());
  const [rows, notes]: [DynoRow[], Note[]] = [[], []];
  let [way, setting]: [Way?, string?] = [];
  for (const [index, line] of lines.entries()) {
    const [cells, source] = [splitCells(line, separator), { file, line: index + 1 }];
    const text = cells.filter(Boolean).join(separator === ',' ? ', ' : ' ');
    if (text === '' || index === start) continue;
    const isText = !used.some((column) => NUMERIC.test(cells[column.index] ?? ''));
    const isTitle = /^[^,]*\p{L}{3}[^,]*$/u.test(text) && cells.filter(Boolean).length === 1;
    const isSummary = SUMMARY.test(cells[used[0].index] ?? '');
    if (index > start && !COMMENT.test(line) && !isText && !isTitle && !isSummary) {
      rows.push({ cells, source, way, setting });
      continue;
    }
    if (index > start && isText && !COMMENT.test(line)) {
      if (first.includes(cells.join()) && (isUnitRow(cells) || rows.length > 0)) continue;
      if (cells.some((cell) => cell.startsWith('#'))) rows.push({ cells, source });
      if (!isTitle && cells.map(columnOf).filter(({ kind }) => kind).length > 1) {
        throw new InputError('a second table starts here; keep one table in each file', source);
      }
    }
    notes.push({ text, source });
    if (text.split(' ').length <= 3) way = wayIn(text) ?? way;
    if (SETTING.test(text)) setting = text;
  }
  const titled = new Set(rows.map((row) => row.way)).size === 2 && rows.every((row) => row.way);
  const source = { file, line: start + 1 };
  const plain = titled ? rows : rows.map((row) => ({ ...row, way: undefined }));
  return { columns, source, separator, rows: plain, notes };
}
