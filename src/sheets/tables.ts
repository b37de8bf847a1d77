// The format of our own sheets: tables of points and settings, in CSV or in a workbook's tabs.

import { InputError } from '../model/errors.ts';
import { quoted, type Worksheet } from './cells.ts';
import type { Content } from './content.ts';
import { readContent } from './entries.ts';
import { readGrids } from './grid.ts';
import type { DecimalMark } from './numbers.ts';
import { OUTDATED } from './scope.ts';

export interface TableOptions {
  readonly decimal?: DecimalMark;
  /** The one worksheet to read; by default, all in sight that hold points or settings. */
  readonly tab?: string;
}

function chooseGrids(
  grids: readonly Worksheet[],
  tab: string | undefined,
  file: string,
): Worksheet[] {
  if (tab === undefined) return grids.filter(({ hidden }) => !hidden);
  const chosen = grids.filter((grid) => grid.tab.toLowerCase() === tab.toLowerCase());
  if (chosen.length > 0) return chosen;
  const names = grids.map((grid) => quoted(grid.tab)).join(', ');
  const cause = `it has no tab ${quoted(tab)}${grids[0]?.tab ? `, only ${names}` : ''}`;
  throw new InputError(cause, { file });
}

export function readTables(bytes: Uint8Array, file: string, options: TableOptions): Content {
  const grids = readGrids(bytes, file);
  const all = chooseGrids(grids, options.tab, file).map((grid) => {
    const content = readContent(grid, file, options.decimal);
    const doubt = OUTDATED.test(grid.tab) ? `it is in the tab ${quoted(grid.tab)}` : undefined;
    const entries = content.entries.map((entry) => ({ ...entry, doubt: entry.doubt ?? doubt }));
    return { ...content, entries, grid };
  });
  // A tab of results or notes would give a warning for every row.
  const used = all.some(({ entries }) => entries.length > 0)
    ? all.filter(({ entries, statements }) => entries.length + statements.length > 0)
    : all;
  const others = grids
    .filter((grid) => options.tab === undefined && !used.some((one) => one.grid === grid))
    .map(({ tab, hidden }) => {
      const why = hidden ? 'is hidden' : 'names no point or setting';
      return `${file}: the tab ${quoted(tab)} ${why}, and is set aside.`;
    });
  return {
    entries: used.flatMap(({ entries }) => entries),
    statements: used.flatMap(({ statements }) => statements),
    prose: all.flatMap(({ prose }) => prose),
    strangers: all.flatMap(({ strangers }) => strangers),
    warnings: used.flatMap(({ warnings }) => warnings),
    notes: [...used.flatMap(({ notes }) => notes), ...others],
  };
}
