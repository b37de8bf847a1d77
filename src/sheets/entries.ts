// Walks a sheet's rows. Each that holds a number is used, set aside with a note, or refused.

import type { AxleName } from '../design/car.ts';
import { isAxle, isWritten } from '../design/fields.ts';
import { wordsOf } from '../design/words.ts';
import { located, type Source } from '../model/errors.ts';
import { columnName, quoted, type Cell, type Grid } from './cells.ts';
import { emptyContent, type Content, type Entry, type Statement } from './content.ts';
import { axisStatements, readStatement } from './convention.ts';
import { axleIn, readHeader, within, withUnitsRow, type Header } from './header.ts';
import { axleHabit, findLabels, labelOf, type AxleLast, type Label } from './labels.ts';
import { looksNumeric, notationOf, unitOfNumber } from './numbers.ts';
import type { DecimalMark, Notation } from './numbers.ts';
import { readPoint } from './point-row.ts';
import { saysBoth, Scope } from './scope.ts';
import { readSetting } from './setting-row.ts';
import { isUnit, splitUnit, unitsInProse } from './units.ts';

type Row = readonly Cell[];

/** What holds from one row to the next. */
interface Walk {
  readonly grid: Grid;
  readonly content: Content;
  readonly notation: Notation;
  readonly axleLast: AxleLast;
  header?: Header;
  /** Of the tables that stand side by side, by their first columns. */
  readonly scopes: Map<number, Scope>;
  /** The cells so far of the table's column of axles. */
  marks: (AxleName | undefined)[];
  /** The table's columns of which a note has told. */
  readonly told: Set<number>;
}

/** Neither "#1", nor a colour, nor a spreadsheet's "#REF!" is a comment. */
const COMMENT =
  /^(#(?! ?\d+$|[\da-f]{6}$|[A-Z/0]+[!?]$|N\/A$|#+$)|\/\/|\/\*|--(?!-*$)|[%;!](?= ?\p{L})|rem )/iu;
const WITHDRAWN =
  /^\W*(obsolete|superseded|ignored?|unused|not used|do not use|disabled|deleted)\W*$/i;
/** "Brake bias: 62 %", all in one cell. */
const SENTENCE = /^(\p{L}[^\d:=]*?)(?: ?[:=,;] ?| )([-+−]?\d[\d.,]*?)[ ,;]*([^\d.,][^\d]{0,7})?$/u;
/** "Mass" under one of these is not the car's. */
const PART =
  /^\W*(driver|engine|motor|battery|accumulator|ballast|fuel|unsprung|damper|shock)s?\W*$/i;

function isPoint({ field, component }: Label): boolean {
  return field.quantity === 'point' && component === undefined;
}

function holdsAxlePoint(row: Row): boolean {
  const [label] = row.some(looksNumeric) ? findLabels(row) : [];
  return label?.field.ofAxle === true && label.field.quantity === 'point';
}

function textOf(row: Row): string {
  return row.filter((cell) => cell !== '').join(' ');
}

function scopeAt({ scopes, grid }: Walk, column: number): Scope {
  if (!scopes.has(column)) scopes.set(column, new Scope(grid.tab));
  return scopes.get(column)!;
}

function masked(row: Row, from: number, to: number): Row {
  return row.map((cell, i) => (i >= from && i < to ? cell : ''));
}

/** Why a row is plainly not meant to count, if it is not. */
function withdrawal(row: Row, header?: Header, label?: Label): string | undefined {
  const leading = [row.find((cell) => cell !== ''), row[label?.index ?? -1]];
  if (leading.some((cell) => COMMENT.test(String(cell)))) return 'it is commented out';
  const mark = row.find((cell, i) => {
    const switches = /^(use|used|active|include|enabled?)\??$/i.test(header?.headings[i] ?? '');
    return (switches ? /^(no?|false|0|off)$/i : WITHDRAWN).test(String(cell));
  });
  return mark === undefined ? undefined : `it is marked ${quoted(mark)}`;
}

/** The row's name. A short one may need its title or its axle: "Radius" under "Tyre". */
function findName(
  row: Row,
  header: Header | undefined,
  scope: Scope,
  walk: Walk,
): Label | undefined {
  const first = row.findIndex(looksNumeric);
  const index = row.findLastIndex((cell, i) => i < first && cell !== '' && !isUnit(String(cell)));
  const name = String(row[index] ?? '');
  const [label] = findLabels(row, header, walk.axleLast);
  // "Spring" alone is also a name of the damper's lower eye.
  const isRate = /\bsprings?\W*$/i.test(name) && row.filter(looksNumeric).length < 3;
  if (isRate) return labelOf(name.replace(/springs?/i, 'spring rate'), index) ?? label;
  // After the numbers of a row that has a name of its own, a known word is only a remark.
  if (
    label &&
    label.index > first &&
    index >= 0 &&
    !wordsOf(name).every(isAxle) &&
    !header?.namesLast
  )
    return undefined;
  if (index < 0 || (label && wordsOf(splitUnit(String(row[label.index])).name).length > 1))
    return label;
  const above = [scope.title, ...(label ? [] : [scope.axle ?? header?.values[0]?.axle ?? ''])];
  const [longer] = above.flatMap((words) =>
    words && !(label && axleIn(words)) ? (labelOf(`${words} ${name}`, index) ?? []) : [],
  );
  if (longer && !isPoint(longer)) return longer;
  const ofPart = [scope.title, row[index - 1] ?? ''].some((text) => PART.test(String(text)));
  return ofPart && label?.field.key === 'car.mass' ? undefined : label;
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
  const row = { cells, label, header, scope, notation: walk.notation, source, setAside };
  const entries = isPoint(label) ? readPoint(row) : readSetting(row);
  const axleOfRow = (): AxleName | undefined => {
    if (marked === 'both' || !field.ofAxle) return undefined;
    if (field.quantity === 'point') return scope.axleOfPoint(`${field.key} ${label.component}`);
    return marked ?? scope.axleOfSetting(source);
  };
  const axle = entries.some((entry) => !entry.axle) ? axleOfRow() : undefined;
  const old = cells.some((cell) => /^old$/i.test(String(cell))) ? 'it is marked "old"' : undefined;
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
  const inColumn = String(row[header?.units[0] ?? -1] ?? '');
  const unit =
    unitOfNumber(row.find(looksNumeric)!) ||
    inColumn ||
    (words.find(isUnit) ?? splitUnit(name).unit);
  content.strangers.push({
    text: splitUnit(name).name,
    unit,
    source: { ...at, element: quoted(name) },
  });
}

/** A setting that is written in one cell, as the cells of a row. */
function sentenceCells(row: Row): Row | undefined {
  const filled = row.filter((cell) => cell !== '');
  const [, name, value, unit = ''] =
    (filled.length === 1 && SENTENCE.exec(String(filled[0]))) || [];
  const label = name ? labelOf(name, 0) : undefined;
  const isSetting = label && !isPoint(label) && !isWritten(label.field.quantity);
  return isSetting && (isUnit(unit) || /[:=,;]/.test(String(filled[0])))
    ? [name, value, unit]
    : undefined;
}

/** Whether a known name that stands alone is a title, as "Masses (lb)" and "Rear damper" are. */
function isHeading(text: string): boolean {
  const words = wordsOf(splitUnit(text).name).join(' ');
  return COMMENT.test(text) || /^(\w+|(front|rear) (damper|wheel))$/.test(words);
}

/** Such as "2, Rear" or "Front suspension, rev, 3". */
function isNumberedTitle(filled: Row): boolean {
  const words = filled.filter((cell) => !looksNumeric(cell)).map(String);
  const isTitle = (text: string): boolean =>
    /^(front|rear)( (axle|corner|suspension).*)?$/i.test(text);
  const isSerial = (text: string): boolean => /^(rev|version|issue|date)/i.test(text);
  const single = filled.length - words.length === 1 && words.some(isTitle);
  return single && words.every((text) => isTitle(text) || isSerial(text));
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
  const label = findName(row, header, scope, walk);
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

export function readContent(grid: Grid, file: string, decimal?: DecimalMark): Content {
  const content = emptyContent();
  const [notation, axleLast] = [notationOf(grid, decimal), axleHabit(grid)];
  const walk: Walk = {
    grid,
    content,
    notation,
    axleLast,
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
  const entries = content.entries.map((entry) => {
    const own = comments.filter(({ row }) => row + 1 === entry.source.line).map(({ text }) => text);
    return own.length > 0 ? { ...entry, remarks: [...(entry.remarks ?? []), ...own] } : entry;
  });
  const prose = [...content.prose, ...loose.map(({ row, text }) => ({ text, source: place(row) }))];
  return { ...content, entries, prose };
}
