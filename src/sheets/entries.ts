// Walks a sheet's rows. Each that holds a number is used, set aside with a note, or refused.

import type { AxleName } from '../design/car.ts';
import { isAxle, isWritten } from '../design/fields.ts';
import { wordsOf } from '../design/words.ts';
import { located, type Source } from '../model/errors.ts';
import { columnName, quoted, type Grid } from './cells.ts';
import { emptyContent, type Content, type Entry, type Statement } from './content.ts';
import { axisStatements, readStatement } from './convention.ts';
import { axleIn, readHeader, within, withUnitsRow, type Header } from './header.ts';
import { axleHabit, findLabels, type AxleLast, type Label } from './labels.ts';
import { looksNumeric, notationOf, unitOfNumber } from './numbers.ts';
import type { DecimalMark, Notation } from './numbers.ts';
import { readPoint } from './point-row.ts';
import { findName, isHeading, isNumberedTitle, isPoint, sentenceCells } from './row-kinds.ts';
import { settingInProse, textOf, withdrawal, type Row } from './row-kinds.ts';
import { saysBoth, Scope } from './scope.ts';
import { readSetting } from './setting-row.ts';
import { isUnit, splitUnit, unitsInProse } from './units.ts';

/** What holds from one row to the next. */
interface Walk {
  readonly grid: Grid;
  readonly content: Content;
  readonly notation: Notation;
  readonly axleLast: AxleLast;
  readonly unitColumns: ReadonlySet<number>;
  header?: Header;
  /** Of the tables that stand side by side, by their first columns. */
  readonly scopes: Map<number, Scope>;
  /** The cells so far of the table's column of axles. */
  marks: (AxleName | undefined)[];
  /** The table's columns of which a note has told. */
  readonly told: Set<number>;
}

function holdsAxlePoint(row: Row): boolean {
  const [label] = row.some(looksNumeric) ? findLabels(row) : [];
  return label?.field.ofAxle === true && label.field.quantity === 'point';
}

function scopeAt({ scopes, grid }: Walk, column: number): Scope {
  if (!scopes.has(column)) scopes.set(column, new Scope(grid.tab));
  return scopes.get(column)!;
}

function masked(row: Row, from: number, to: number): Row {
  return row.map((cell, i) => (i >= from && i < to ? cell : ''));
}

/** A cell that says only "Front" heads its row and, if merged, those below. */
function markedAxle(
  row: Row,
  label: Label,
  header: Header | undefined,
  scope: Scope,
  walk: Walk,
): AxleName | 'both' | undefined {
  const cells = row.map(String);
  const before = cells.filter(
    (cell, i) => i === header?.axle || (i < label.index && wordsOf(cell).length < 3),
  );
  const axle = before.flatMap(wordsOf).find(isAxle);
  const { marks } = walk;
  // Where each row so far has named its axle, one that names none is not the last one's.
  const eachNamed = marks.length > 1 && !marks.includes(undefined);
  if (!axle && eachNamed && label.field.quantity !== 'point') return 'both';
  if (before.some(saysBoth)) return 'both';
  if (axle || marks.length > 0) marks.push(axle);
  scope.enter(axle);
  if (axle || label.field.quantity === 'point') return axle;
  const after = cells.slice(label.index + 1);
  const own = after.find((cell) => /^(front|rear)( axle| only)?$/i.test(cell));
  return after.some((cell) => /^both( axles)?$/i.test(cell)) ? 'both' : axleIn(own ?? '');
}

function readNamed(
  cells: Row,
  label: Label,
  header: Header | undefined,
  scope: Scope,
  walk: Walk,
  at: Source,
): Entry[] {
  const { field } = label;
  const source = { ...at, element: quoted(cells[label.index]) };
  const setAside = (index: number): void => {
    if (walk.told.has(index)) return;
    const heading = header?.headings[index];
    const column = `column ${columnName(index)}${heading ? `, ${quoted(heading)}, is` : ' is'}`;
    if (index !== label.index) walk.told.add(index);
    const note =
      index === label.index
        ? located(source, "it is a damper's adjuster, and is")
        : located(at, column);
    walk.content.notes.push(`${note} set aside.`);
  };
  if (!field.ofAxle) scope.leavePoints();
  const marked = markedAxle(cells, label, header, scope, walk);
  const { notation, unitColumns } = walk;
  const row = { cells, label, header, scope, notation, unitColumns, source, setAside };
  const entries = isPoint(label) ? readPoint(row) : readSetting(row);
  const axleOfRow = (): AxleName | undefined => {
    if (marked === 'both' || !field.ofAxle) return undefined;
    if (field.quantity === 'point') return scope.axleOfPoint(`${field.key} ${label.component}`);
    return marked ?? scope.axleOfSetting(source);
  };
  const axle = entries.some((entry) => !entry.axle) ? axleOfRow() : undefined;
  const old =
    !isWritten(field.quantity) && cells.some((cell) => /^old$/i.test(String(cell)))
      ? 'it is marked "old"'
      : undefined;
  const doubt = walk.grid.hiddenRows?.has(at.line! - 1) ? 'it is hidden' : (old ?? scope.doubt);
  return entries.map((entry) => ({ ...entry, axle: entry.axle ?? axle, doubt }));
}

function readProse(text: string, source: Source, { content }: Walk): void {
  content.prose.push({ text, source });
  content.statements.push(...axisStatements(text, source));
}

function readStranger(row: Row, header: Header | undefined, { content }: Walk, at: Source): void {
  const words = row.filter((cell) => cell !== '' && !looksNumeric(cell)).map(String);
  const name = words.find((word) => !isUnit(word) && !wordsOf(word).every(isAxle)) ?? words[0];
  const cause =
    name === undefined ? 'it has no name' : `${quoted(name)}: no point or setting has this name`;
  if (header) content.warnings.push(located(at, `${cause}, so the row is not used`));
  else content.notes.push(located(at, `${cause}, so the row is set aside.`));
  if (name === undefined) return;
  const placed = row[header?.units[0] ?? -1] ?? '';
  const inColumn = looksNumeric(placed) ? '' : String(placed);
  const unit =
    unitOfNumber(row.find(looksNumeric)!) ||
    inColumn ||
    (words.find(isUnit) ?? splitUnit(name).unit);
  content.strangers.push({
    text: splitUnit(name).name,
    unit: unit.replace(/^(%|°|deg\w*) .*/, '$1'),
    source: { ...at, element: quoted(name) },
  });
}

/** One table's part of a row. */
function readPart(
  part: Row,
  table: Header | undefined,
  scope: Scope,
  walk: Walk,
  at: Source,
): void {
  const { content } = walk;
  const sentence = sentenceCells(part);
  const [row, header] = sentence ? [sentence, undefined] : [part, table];
  const filled = row.filter((cell) => cell !== '');
  if (filled.length === 0) return;
  const statement: Statement | undefined = readStatement(row, at);
  const label = findName(row, header, scope, walk.axleLast);
  const isData = filled.length > 1 && (label !== undefined || row.some(looksNumeric));
  const withdrawn = isData && withdrawal(row, header, label);
  if (statement) {
    content.statements.push(statement);
    content.prose.push({ text: textOf(row), source: at });
  } else if (withdrawn) {
    content.notes.push(located(at, `${quoted(textOf(row))}: ${withdrawn}, and is set aside.`));
  } else if (label && isData && !/^\W*notes?\W*$/i.test(String(filled[0]))) {
    content.entries.push(...readNamed(row, label, header, scope, walk, at));
  } else if (isData && row.some(looksNumeric) && !isNumberedTitle(filled)) {
    readStranger(row, header, walk, at);
    if (!header) readProse(textOf(row), at, walk);
  } else {
    // A figure alone may belong to the name above it.
    const above = filled.every(looksNumeric) ? content.prose.at(-1) : undefined;
    const text = [above?.text ?? '', ...filled].join(' ').trim();
    const setting = settingInProse(text);
    const source = { ...at, element: quoted(text) };
    if (setting) content.strangers.push({ text: setting, unit: '', source });
    readProse(filled.join(', '), at, walk);
    if (label && filled.length === 1 && !isHeading(textOf(row))) {
      content.warnings.push(
        located(at, `${quoted(filled[0])}: it has no value, so the row is not used`),
      );
      return;
    }
    if (filled.every(looksNumeric) && !axleIn(textOf(row))) {
      content.notes.push(located(at, `${quoted(filled[0])} has no name, and is set aside.`));
    }
    if (axleIn(textOf(row))) walk.marks = [];
    scope.readTitle(filled.join(filled.length > 1 ? ', ' : ''));
  }
}

/** The columns at which a further name, with numbers of its own, starts within one table's part. */
function namesWithin(row: Row, header: Header | undefined, walk: Walk): number[] {
  const labels = findLabels(row, header, walk.axleLast);
  return labels.flatMap(({ index, field }, i) => {
    const after = row.slice(index + 1, labels[i + 1]?.index);
    const valued = after.some(looksNumeric) || (isWritten(field.quantity) && after.some(Boolean));
    const numbers = row.slice(i > 0 ? labels[i - 1].index : 0, index).filter(looksNumeric);
    return valued && numbers.length > (i > 0 ? 0 : 2) ? [index] : [];
  });
}

function readRow(row: Row, walk: Walk, at: Source): void {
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

function unitColumnsOf({ rows }: Grid): Set<number> {
  const columns = new Set<number>();
  for (const row of rows) {
    for (const [i, cell] of row.entries()) {
      if (columns.has(i) || typeof cell !== 'string' || !/^\D/.test(cell)) continue;
      if (isUnit(cell) && [row[i - 1] ?? '', row[i + 1] ?? ''].some(looksNumeric)) columns.add(i);
    }
  }
  return columns;
}

export function readContent(grid: Grid, file: string, decimal?: DecimalMark): Content {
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
  { comments = [] }: Grid,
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
