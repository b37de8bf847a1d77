// What is remembered while a sheet's rows are read in order.

import type { AxleName } from '../design/car.ts';
import type { Worksheet } from './cells.ts';
import type { Content } from './content.ts';
import type { Header } from './header.ts';
import type { AxleLast } from './labels.ts';
import { looksNumeric, type Notation } from './numbers.ts';
import { TableScope } from './scope.ts';
import { isUnit } from './units.ts';

/** What holds from one row to the next. */
export interface Walk {
  readonly grid: Worksheet;
  readonly content: Content;
  readonly notation: Notation;
  readonly axleLast: AxleLast;
  readonly unitColumns: ReadonlySet<number>;
  header?: Header;
  /** Of the tables that stand side by side, by their first columns. */
  readonly scopes: Map<number, TableScope>;
  /** The cells so far of the table's column of axles. */
  marks: (AxleName | undefined)[];
  /** The table's columns of which a note has told. */
  readonly told: Set<number>;
}

export function scopeAt({ scopes, grid }: Walk, column: number): TableScope {
  if (!scopes.has(column)) scopes.set(column, new TableScope(grid.tab));
  return scopes.get(column)!;
}

export function unitColumnsOf({ rows }: Worksheet): Set<number> {
  const columns = new Set<number>();
  for (const row of rows) {
    for (const [i, cell] of row.entries()) {
      if (columns.has(i) || typeof cell !== 'string' || !/^\D/.test(cell)) continue;
      if (isUnit(cell) && [row[i - 1] ?? '', row[i + 1] ?? ''].some(looksNumeric)) columns.add(i);
    }
  }
  return columns;
}
