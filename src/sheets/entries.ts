// Walks a sheet's rows, and cuts each into the parts of the tables that stand side by side.

import { isWritten } from '../design/fields.ts';
import { located, type Source } from '../model/errors.ts';
import { quoted, type Worksheet } from './cells.ts';
import { emptyContent, type Content } from './content.ts';
import { axleIn, readHeader, within, withUnitsRow, type Header } from './header.ts';
import { axleHabit, findLabels } from './labels.ts';
import { looksNumeric, notationOf } from './numbers.ts';
import type { DecimalMark } from './numbers.ts';
import { isPoint } from './row-kinds.ts';
import { textOf, type SheetRow } from './row-kinds.ts';
import { readPart, readProse } from './row-part.ts';
import { unitsInProse } from './units.ts';
import { scopeAt, unitColumnsOf, type Walk } from './walk.ts';

function holdsAxlePoint(row: SheetRow): boolean {
  const [label] = row.some(looksNumeric) ? findLabels(row) : [];
  return label?.field.ofAxle === true && label.field.quantity === 'point';
}

function masked(row: SheetRow, from: number, to: number): SheetRow {
  return row.map((cell, i) => (i >= from && i < to ? cell : ''));
}

/** The columns at which a further name, with numbers of its own, starts within one table's part. */
function namesWithin(row: SheetRow, header: Header | undefined, walk: Walk): number[] {
  const labels = findLabels(row, header, walk.axleLast);
  return labels.flatMap(({ index, field }, i) => {
    const after = row.slice(index + 1, labels[i + 1]?.index);
    const valued = after.some(looksNumeric) || (isWritten(field.quantity) && after.some(Boolean));
    const numbers = row.slice(i > 0 ? labels[i - 1].index : 0, index).filter(looksNumeric);
    return valued && numbers.length > (i > 0 ? 0 : 2) ? [index] : [];
  });
}

function readRow(row: SheetRow, walk: Walk, at: Source): void {
  const { header } = walk;
  // Settings to the right of the points are a table of their own, though it has no header.
  const lastZ = header?.triples
    .at(-1)
    ?.columns.reduce((last, { index }) => Math.max(last, index), 0);
  if (header && lastZ !== undefined && header.starts.length === 1 && !header.namesLast) {
    const side = findLabels(row, header).find(
      (label) =>
        label.index > lastZ && !isPoint(label) && row.slice(label.index).some(looksNumeric),
    );
    if (side && !header.headings[side.index]) header.starts.push(side.index);
  }
  const starts = header?.starts ?? [0];
  for (const [i, start] of starts.entries()) {
    const end = starts[i + 1] ?? Infinity;
    const part = masked(row, start, end);
    const cuts = [start, ...namesWithin(part, header, walk)];
    for (const [j, from] of cuts.entries()) {
      const to = cuts[j + 1] ?? end;
      readPart(
        masked(part, from, to),
        header && within(header, from, to),
        scopeAt(walk, start),
        walk,
        at,
      );
    }
  }
}

/** Takes up the header in row `index`. */
function enterTable(header: Header, index: number, walk: Walk, at: Source): void {
  const [above = [], row] = [walk.grid.rows[index - 1], walk.grid.rows[index]];
  for (const [i, start] of header.starts.entries()) {
    const [scope, end] = [scopeAt(walk, start), header.starts[i + 1] ?? Infinity];
    const own = within(header, start, end);
    const [title, headings] = [above, row].map((cells) => masked(cells, start, end));
    const titled = textOf(title) !== '' && !title.some(looksNumeric);
    if (titled && header.starts.length > 1) scope.readTitle(textOf(title));
    if (own.triples.length === 0 && walk.header) scope.enterSettings(titled);
    const names = headings.filter((_, column) => !header.remarks.includes(column));
    if (own.triples.length < 2 && own.values.length < 2) scope.enter(axleIn(textOf(names)));
    if (own.triples.length > 0) scope.pointUnit = own.triples[0].columns[0].unit;
    else if (/click|adjust|damp|shock|travel/i.test(textOf(names))) scope.title = textOf(names);
    scope.units = [...unitsInProse(textOf(names.slice(0, start + 1))), ...scope.units];
  }
  for (const cell of row) readProse(String(cell), at, walk);
  [walk.header, walk.marks] = [header, []];
  walk.told.clear();
}

export function readContent(grid: Worksheet, file: string, decimal?: DecimalMark): Content {
  const content = emptyContent();
  const [notation, axleLast] = [notationOf(grid, decimal), axleHabit(grid)];
  const walk: Walk = {
    grid,
    content,
    notation,
    axleLast,
    unitColumns: unitColumnsOf(grid),
    scopes: new Map(),
    marks: [],
    told: new Set(),
  };
  const place = (i: number): Source => ({
    file: grid.tab ? `${file} [${grid.tab}]` : file,
    line: i + 1,
  });
  const lastPoint = grid.rows.findLastIndex(holdsAxlePoint);
  for (const [i, cells] of grid.rows.entries()) {
    const at = place(i);
    const struck = grid.struck?.get(i) ?? [];
    const row =
      struck.length > 0 ? cells.map((cell, j) => (struck.includes(j) ? '' : cell)) : cells;
    if (struck.length > 0) {
      const text = textOf(cells.filter((_, j) => struck.includes(j)));
      content.notes.push(located(at, `${quoted(text)} is struck out, and is set aside.`));
      const names = findLabels(cells, walk.header);
      const nameless = names.length > 0 && names.every(({ index }) => struck.includes(index));
      if (nameless || (cells.some(looksNumeric) && !row.some(looksNumeric))) continue;
    }
    if (row.every((cell) => cell === '')) continue;
    const header = readHeader(row, grid.rows[i - 1] ?? [], grid.hiddenColumns ?? [], at);
    const withUnits = walk.header && withUnitsRow(walk.header, row);
    if (header) enterTable(header, i, walk, at);
    else if (withUnits) walk.header = withUnits;
    else readRow(row, walk, at);
    if (i === lastPoint) scopeAt(walk, 0).endPoints();
  }
  return withComments(content, grid, place);
}

/** A workbook's comment on a cell is a remark on that row's entries, or else a note on the sheet. */
function withComments(
  content: Content,
  { comments = [] }: Worksheet,
  place: (row: number) => Source,
): Content {
  const lines = new Set(content.entries.map(({ source }) => source.line));
  const loose = comments.filter(({ row }) => !lines.has(row + 1));
  const byLine = new Map<number | undefined, string[]>();
  for (const { row, text } of comments) byLine.set(row + 1, [...(byLine.get(row + 1) ?? []), text]);
  const entries = content.entries.map((entry) => {
    const own = byLine.get(entry.source.line) ?? [];
    return own.length > 0 ? { ...entry, remarks: [...(entry.remarks ?? []), ...own] } : entry;
  });
  const prose = [...content.prose, ...loose.map(({ row, text }) => ({ text, source: place(row) }))];
  return { ...content, entries, prose };
}
