// The cells of an xlsx workbook: a zip file of XML. Formulas give the value that was last saved.

import { strFromU8, unzipSync } from 'fflate';
import { InputError } from '../model/errors.ts';
import { parseTags, type Tag } from '../model/xml.ts';
import { columnName, MOST_COLUMNS, tidy, type SheetCell, type Worksheet } from './cells.ts';
import { asShown, builtInFormat } from './number-format.ts';

/** Bytes, of all the XML once unpacked. */
const LARGEST_CONTENT = 50_000_000;
/** As many rows as a spreadsheet has. */
const MOST_ROWS = 2 ** 20;

/** Stands for a part or an element that is not there. */
const NOTHING: Tag = { name: '', attributes: new Map(), children: [], text: '', offset: 0 };

/** A document, whose child is its root element. */
function parse(bytes: Uint8Array): Tag {
  const children = parseTags(strFromU8(bytes), { removeNSPrefix: true, trimValues: false });
  return { ...NOTHING, children };
}

/** The elements at a path of tags below `node`. */
function below(node: Tag, ...path: string[]): Tag[] {
  return path.reduce(
    (nodes, tag) => nodes.flatMap(({ children }) => children.filter(({ name }) => name === tag)),
    [node],
  );
}

function attribute(node: Tag, name: string): string {
  return node.attributes.get(name) ?? '';
}

function textOf(nodes: readonly Tag[]): string {
  return nodes.map(({ text }) => text).join('');
}

function isOn(node: Tag, name: string): boolean {
  return /^(1|true)$/.test(attribute(node, name));
}

function isStruck(font = NOTHING): boolean {
  return below(font, 'strike').some((strike) => !attribute(strike, 'val') || isOn(strike, 'val'));
}

/** A string, plain or in runs of several fonts, of which those that are struck out are dropped. */
function stringOf(node: Tag): string {
  const runs = below(node, 'r').filter((run) => !isStruck(below(run, 'rPr')[0]));
  const text = textOf([node, ...runs].flatMap((one) => below(one, 't')));
  return tidy(text.replace(/_x00[01][\dA-F]_/gi, ' '));
}

interface Style {
  readonly format: string;
  readonly struck: boolean;
}

function stylesOf(styles: Tag): Style[] {
  const custom = new Map(
    below(styles, 'styleSheet', 'numFmts', 'numFmt').map((one) => [
      attribute(one, 'numFmtId'),
      attribute(one, 'formatCode'),
    ]),
  );
  const fonts = below(styles, 'styleSheet', 'fonts', 'font');
  return below(styles, 'styleSheet', 'cellXfs', 'xf').map((style) => {
    const id = attribute(style, 'numFmtId');
    const struck = isStruck(fonts[Number(attribute(style, 'fontId'))]);
    return { format: (custom.get(id) ?? builtInFormat(id)).slice(0, 255), struck };
  });
}

function cellOf(cell: Tag, strings: readonly string[], format = ''): SheetCell {
  const type = attribute(cell, 't');
  const value = textOf(below(cell, 'v')).trim();
  if (type === 'inlineStr') return below(cell, 'is').map(stringOf).join('');
  if (value === '')
    return below(cell, 'f').length > 0 && type !== 'str' ? 'a formula with no saved value' : '';
  if (type === 's') return strings[Number(value)] ?? '';
  if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
  if (type !== '' && type !== 'n') return tidy(value);
  return format ? asShown(Number(value), format) : Number(value);
}

/** From 0, of a reference such as `AB12`. */
function columnOf(reference: string): number {
  const letters = [...reference.replace(/[^A-Z]/g, '')];
  return letters.reduce((column, letter) => 26 * column + letter.charCodeAt(0) - 64, 0) - 1;
}

function rowOf(reference: string): number {
  return Number(reference.replace(/\D/g, '')) - 1;
}

/** A cell that is merged with those below it holds for each of their rows that has other cells. */
function fillMerged(rows: SheetCell[][], sheet: Tag): void {
  for (const merged of below(sheet, 'worksheet', 'mergeCells', 'mergeCell')) {
    const [first, last = first] = attribute(merged, 'ref').split(':');
    const [top, column] = [rowOf(first), columnOf(first)];
    const cell = rows[top]?.[column];
    if (cell === undefined) continue;
    for (const row of rows.slice(top + 1, rowOf(last) + 1)) if (row) row[column] = cell;
  }
}

function hiddenColumnsOf(sheet: Tag): number[] {
  const spans = below(sheet, 'worksheet', 'cols', 'col').filter((span) => isOn(span, 'hidden'));
  return Array.from({ length: MOST_COLUMNS }, (_, i) => i).filter((i) =>
    spans.some(
      (span) => i + 1 >= Number(attribute(span, 'min')) && i < Number(attribute(span, 'max')),
    ),
  );
}

function cellsOf(
  sheet: Tag,
  strings: readonly string[],
  styles: readonly Style[],
  file: string,
): Omit<Worksheet, 'tab'> {
  const rows: SheetCell[][] = [];
  const [hiddenRows, struck] = [new Set<number>(), new Map<number, number[]>()];
  let line = 0;
  for (const row of below(sheet, 'worksheet', 'sheetData', 'row')) {
    line = Number(attribute(row, 'r')) || line + 1;
    if (line > MOST_ROWS) throw new Error(`it has a row ${line}`);
    // A group that is folded away still counts.
    if (isOn(row, 'hidden') && !Number(attribute(row, 'outlineLevel'))) hiddenRows.add(line - 1);
    let column = -1;
    for (const node of below(row, 'c')) {
      column = attribute(node, 'r') ? columnOf(attribute(node, 'r')) : column + 1;
      const style = styles[Number(attribute(node, 's'))];
      const cell = cellOf(node, strings, style?.format);
      if (column >= MOST_COLUMNS && typeof cell !== 'string') {
        const cause = `it has a number past column ${columnName(MOST_COLUMNS - 1)}, the limit`;
        throw new InputError(cause, { file, line });
      }
      if (cell === '' || column >= MOST_COLUMNS) continue;
      (rows[line - 1] ??= [])[column] = cell;
      if (style?.struck) struck.set(line - 1, [...(struck.get(line - 1) ?? []), column]);
    }
  }
  fillMerged(rows, sheet);
  const none: SheetCell[] = [];
  const whole = Array.from(rows, (row) => (row ? Array.from(row, (cell) => cell ?? '') : none));
  return {
    rows: whole,
    commaSeparated: false,
    hiddenRows,
    hiddenColumns: hiddenColumnsOf(sheet),
    struck,
  };
}

function readWorkbook(bytes: Uint8Array, file: string): Worksheet[] {
  let size = 0;
  const files = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/^xl\/.*\.(xml|rels)$/i.test(name)) return false;
      size += originalSize;
      if (size <= LARGEST_CONTENT) return true;
      throw new InputError(`it unpacks to over ${LARGEST_CONTENT / 1e6} MB, the limit`, { file });
    },
  });
  const part = (path: string): Tag => (files[path] ? parse(files[path]) : NOTHING);
  const strings = below(part('xl/sharedStrings.xml'), 'sst', 'si').map(stringOf);
  const styles = stylesOf(part('xl/styles.xml'));
  const links = below(part('xl/_rels/workbook.xml.rels'), 'Relationships', 'Relationship');
  const sheets = below(part('xl/workbook.xml'), 'workbook', 'sheets', 'sheet');
  if (sheets.length === 0) {
    throw new InputError('this is not an xlsx workbook; save it as xlsx or CSV', { file });
  }
  const pathOf = (link = NOTHING): string =>
    `xl/${attribute(link, 'Target').replace(/^(\/?xl|\.\.)\//, '')}`;
  return sheets.map((sheet) => {
    const path = pathOf(links.find((one) => attribute(one, 'Id') === attribute(sheet, 'id')));
    const own = below(
      part(path.replace(/[^/]*$/, '_rels/$&.rels')),
      'Relationships',
      'Relationship',
    );
    const comments = own
      .filter((link) => attribute(link, 'Type').endsWith('/comments'))
      .flatMap((link) => below(part(pathOf(link)), 'comments', 'commentList', 'comment'))
      .map((one) => ({
        row: rowOf(attribute(one, 'ref')),
        text: below(one, 'text').map(stringOf).join(''),
      }));
    const [tab, hidden] = [
      tidy(attribute(sheet, 'name')),
      /hidden/i.test(attribute(sheet, 'state')),
    ];
    return { tab, hidden, comments, ...cellsOf(part(path), strings, styles, `${file} [${tab}]`) };
  });
}

export function readXlsx(bytes: Uint8Array, file: string): Worksheet[] {
  try {
    return readWorkbook(bytes, file);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`the workbook is damaged: ${(error as Error).message}`, { file });
  }
}
