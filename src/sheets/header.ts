// Which column holds what.

import type { AxleName } from '../design/car.ts';
import { isAxle } from '../design/fields.ts';
import { matchName } from '../design/match-name.ts';
import { wordsOf } from '../design/words.ts';
import { InputError, type Source } from '../model/errors.ts';
import type { SheetCell } from './cells.ts';
import { looksNumeric } from './numbers.ts';
import { asLengthUnit, isUnit, mayBeUnit, splitUnit } from './units.ts';

export interface Column {
  readonly index: number;
  /** '' if its heading names none. */
  readonly unit: string;
  /** Of a column of values that is one axle's. */
  readonly axle?: AxleName;
}

/** The x, y and z columns of one point. A sheet may have front and rear side by side. */
interface Triple {
  readonly columns: readonly Column[];
  readonly axle?: AxleName;
}

export interface Header {
  readonly triples: readonly Triple[];
  readonly values: readonly Column[];
  readonly units: readonly number[];
  readonly axle?: number;
  /** Columns of remarks, whose words are not to be taken for names. */
  readonly remarks: readonly number[];
  readonly hidden: readonly number[];
  readonly headings: readonly string[];
  /** The first column of each table, where several stand side by side. */
  readonly starts: number[];
  /** Whether names stand to the right of their numbers. */
  readonly namesLast: boolean;
}

const NAMES = /^(settings?|parameters?|names?|items?|propert(y|ies)|variables?|(hard ?)?points?)$/;
const UNIT =
  /^(units?|u\.?o\.?m\.?|u\/m|units? of measure(ment)?|dim(ension)?\.?|\S*einheit(en)?|unit[éà]s?|unidad(es?)?)$/;
/** Headings of numbers that are about a setting, and are not its value. */
export const NO_VALUE =
  /\b(min|max)(imum)?\b|\b(tol\w*|default|range|limits?|step|id|no|nr|index|ref\w*|source|page|date|old|previous|last year|was|delta|diff\w*|change|uncertainty|error|cost|qty|use|active)\b|^(#|rev|revision|version|year)$|±|\+\/-/i;

/** The axle that a title speaks of, if it speaks of just one. */
export function axleIn(text: SheetCell): AxleName | undefined {
  // These words also tell which way an axis points, and single letters mark revisions.
  const plain = String(text).replace(/\b(forward|fwd|rearward|aft|back|[fr])\b/gi, '');
  const axles = new Set(wordsOf(plain).filter(isAxle));
  return axles.size === 1 ? [...axles][0] : undefined;
}

/** "X (in)", "x_mm" and "Front X" are all headings of x. */
function coordinateOf(heading: string): { axis: number; unit: string } | undefined {
  const words =
    heading
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+|"/gu) ?? [];
  const axes = words.filter((word) => /^[xyz]$/.test(word));
  if (axes.length !== 1 || words.length > 5) return undefined;
  const unit = words.findLast((word) => asLengthUnit(word) || /^(ft|feet|[uμ]m)$/.test(word));
  return { axis: 'xyz'.indexOf(axes[0]), unit: unit ?? '' };
}

function triplesOf(row: readonly string[], above: readonly SheetCell[], at: Source): Triple[] {
  const found = row.flatMap((heading, index) => {
    const coordinate = coordinateOf(heading);
    return coordinate ? [{ index, ...coordinate }] : [];
  });
  const byAxis = [0, 1, 2].map((axis) => found.filter((column) => column.axis === axis));
  if (byAxis.filter((columns) => columns.length > 0).length < 2) return [];
  const most = Math.max(...byAxis.map((columns) => columns.length));
  const short = byAxis.findIndex((columns) => columns.length < most);
  // A title such as "x forward; z up" may have been cut into cells.
  const isTitle = found.every(({ index }) => /ward|\b(up|down|aft|left|right)\b/i.test(row[index]));
  if (short >= 0 && isTitle) return [];
  if (short >= 0) throw new InputError(`a column ${'xyz'[short]} is missing`, at);

  let start = 0;
  return byAxis[0].map((_, i) => {
    const columns = byAxis.map((same) => same[i]);
    const end = Math.max(...columns.map(({ index }) => index)) + 1;
    const own = columns.map(({ index }) => row[index]);
    const labels = most > 1 ? [...own, ...above.slice(start, end), ...row.slice(start, end)] : own;
    start = end;
    return { columns, axle: labels.map(axleIn).find(Boolean) };
  });
}

/** The columns headed "Value", "Value 2025" and the like, or else "Front" and "Rear". */
function valuesOf(row: readonly string[]): Column[] {
  const all = row.map((cell, index) => {
    const [, value, inside = ''] = /^(values?) ?[([](.*)[)\]]$/i.exec(cell) ?? [];
    const { name, unit } = mayBeUnit(inside) ? { name: value, unit: inside } : splitUnit(cell);
    return {
      index,
      unit,
      name,
      words: wordsOf(name).filter((word) => !/^(left|right|axle)$/.test(word)),
    };
  });
  const plain = all.some(({ name }) => /^values?$/i.test(name));
  const named = row.some((cell) => NAMES.test(cell.toLowerCase()));
  const values = all.filter(
    ({ name, words }) =>
      (plain || named) && /\bvalues?\b/i.test(name) && words.length < 4 && !NO_VALUE.test(name),
  );
  const axles = all.filter(
    ({ index, words }) => index > 0 && words.length === 1 && isAxle(words[0]),
  );
  // Further apart, they are the titles of two tables.
  const paired =
    new Set(axles.map(({ words }) => words[0])).size === 2 && axles[1].index - axles[0].index < 3;
  const columns = [...values, ...(paired ? axles : [])].toSorted((a, b) => a.index - b.index);
  return columns.map(({ index, unit, words }) => ({ index, unit, axle: words.find(isAxle) }));
}

/** Those in sight, unless all are hidden. */
function inSight<T>(all: readonly T[], isHidden: (one: T) => boolean): readonly T[] {
  return all.every(isHidden) ? all : all.filter((one) => !isHidden(one));
}

/** The header that a row is, if it is one. `above` is the row before, which may group its columns. */
export function readHeader(
  cells: readonly SheetCell[],
  above: readonly SheetCell[],
  hidden: readonly number[],
  at: Source,
): Header | undefined {
  // A year may head a column of values.
  if (cells.some((cell) => looksNumeric(cell) && !/^20\d\d\b/.test(String(cell)))) return undefined;
  const row = cells.map(String);
  const names = row.map((cell) =>
    splitUnit(cell)
      .name.toLowerCase()
      .replace(/^(#|\/\/) ?(?=.)/, ''),
  );
  const find = (pattern: RegExp): number[] =>
    names.flatMap((name, i) => (pattern.test(name) ? [i] : []));
  const [nameColumns, units] = [find(NAMES), find(UNIT)];
  const triples = inSight(triplesOf(row, above, at), ({ columns }) =>
    hidden.includes(columns[0].index),
  );
  const values = inSight(valuesOf(row), ({ index }) => hidden.includes(index));
  if (triples.length === 0) {
    const [first] = names.filter(Boolean);
    if (values.length === 0 && !(nameColumns.length > 0 && units.length > 0)) return undefined;
    if (!NAMES.test(first) && find(/^values?$/).length === 0 && matchName(first)) return undefined;
  }
  const numbers = [...values, ...triples.flatMap(({ columns }) => columns)].map(
    ({ index }) => index,
  );
  const [first, last] = [Math.min(...numbers), Math.max(...numbers)];
  const isSecond = (i: number): boolean => i > first && i < last && !nameColumns.includes(i - 1);
  return {
    triples,
    values,
    units,
    axle: find(/^(axle|corner|end|position)$/)[0],
    remarks: find(/^(notes?|comments?|remarks?)$/),
    hidden,
    headings: row,
    starts: [0, ...nameColumns.filter(isSecond)],
    namesLast: nameColumns.length > 0 && nameColumns[0] > first,
  };
}

/** The header of the columns from `from` up to `to`. */
export function within(header: Header, from: number, to: number): Header {
  const holds = (index: number): boolean => index >= from && index < to;
  return {
    ...header,
    triples: header.triples.filter(({ columns }) => holds(columns[0].index)),
    values: header.values.filter(({ index }) => holds(index)),
    units: header.units.filter(holds),
  };
}

/** The header with the units of a row that holds units under its columns, if this is such a row. */
export function withUnitsRow(header: Header, row: readonly SheetCell[]): Header | undefined {
  const unitOf = ({ index }: Column): string => String(row[index] ?? '');
  const all = header.triples.flatMap(({ columns }) => columns);
  if (all.length === 0 || !all.every((column) => isUnit(unitOf(column)))) return undefined;
  const triples = header.triples.map((triple) => ({
    ...triple,
    columns: triple.columns.map((column) => ({ ...column, unit: unitOf(column) })),
  }));
  return { ...header, triples };
}
