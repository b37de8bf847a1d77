// The coordinates in a point's row.

import { InputError, type Source } from '../model/errors.ts';
import { quoted, type SheetCell } from './cells.ts';
import type { Entry } from './content.ts';
import type { Column, Header } from './header.ts';
import type { Label } from './labels.ts';
import { looksNumeric, readMeasure, type Notation } from './numbers.ts';
import type { TableScope } from './scope.ts';
import { agreedUnit, asLengthUnit, isUnit } from './units.ts';

/** A row that has a known name, or that part of it which belongs to one table. */
export interface NamedRow {
  readonly cells: readonly SheetCell[];
  readonly label: Label;
  readonly header?: Header;
  readonly scope: TableScope;
  readonly notation: Notation;
  readonly source: Source;
  /** The columns in which some row has a unit next to a number, whatever their headings. */
  readonly unitColumns: ReadonlySet<number>;
  /** Tells that the number in this column is not used. */
  setAside(index: number): void;
}

/** Without a header, a point's name is followed by its x, y and z. */
function bareColumns({ cells, label, source }: NamedRow): Column[] {
  const found = cells.flatMap((cell, index) =>
    index > label.index && looksNumeric(cell) ? [{ index, unit: '' }] : [],
  );
  if (found.length === 3 && found[2].index === found[0].index + 2) return found;
  throw new InputError('no row above names the columns x, y and z', source);
}

/** The unit that a cell of the row gives to all its coordinates. */
function rowUnit({ cells, label, header, source }: NamedRow, used: readonly number[]): string {
  const units = cells.map(String).filter((cell, index) => {
    if (used.includes(index)) return false;
    if (header?.units.includes(index)) return true;
    if (looksNumeric(cells[index - 1] ?? '') && !used.includes(index - 1)) return false;
    // Under another heading, a lone "M" may be anything.
    return header?.headings[index]
      ? cell.length > 1 && asLengthUnit(cell)
      : isUnit(cell) && (cell.length > 1 || cell === 'm');
  });
  return agreedUnit([...units, label.unit], source);
}

export function readPoint(row: NamedRow): Entry[] {
  const { cells, label, header, notation, source, scope } = row;
  const triples = header?.triples.length ? header.triples : [{ columns: bareColumns(row) }];
  const used = triples.flatMap(({ columns }) => columns.map(({ index }) => index));
  for (const [index, cell] of cells.entries()) {
    if (used.includes(index) || !looksNumeric(cell)) continue;
    const spills =
      used.includes(index - 1) && /^\d+$/.test(String(cell)) && !header?.headings[index];
    if (header && (index >= header.headings.length || spills)) {
      const cause = `it has more numbers than the header has columns; do they have decimal commas? If not, give ${quoted(cell)} a heading`;
      throw new InputError(cause, source);
    }
    row.setAside(index);
  }
  const unit = rowUnit(row, used);
  const filled = triples.filter(({ columns }) =>
    columns.some(({ index }) => (cells[index] ?? '') !== ''),
  );
  return filled.flatMap(({ columns, axle }) =>
    columns.map((column, component) => {
      const measure = readMeasure(cells[column.index] ?? '', notation, 'xyz'[component], source);
      const content = { ...measure, unit: measure.unit || unit || column.unit || scope.unit };
      return { field: label.field, axle: label.axle ?? axle, component, content, source };
    }),
  );
}
