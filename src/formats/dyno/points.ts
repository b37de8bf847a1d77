// The numbers of a dyno's table, in SI units and with the table's own signs.

import { InputError, type Source } from '../../model/errors.ts';
import { toNumber } from '../text.ts';
import {
  UNIT_NAMES,
  unitIn,
  wayIn,
  type ColumnKind,
  type DynoColumn,
  type DynoSeries,
  type Way,
} from './columns.ts';
import type { DynoLayout, DynoRow } from './layout.ts';

export interface DynoPoint {
  readonly velocity: number;
  readonly force: number;
  /** If a heading, a title or a cell says so in words. */
  readonly way?: Way;
  readonly row: DynoRow;
}

export type Mark = '.' | ',';

/** Such as 1,234: a thousand and more, or little over one. */
const EITHER_WAY = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const GROUPED = {
  '.': /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/,
  ',': /^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/,
};
/** N and m/s between which the peaks of a vehicle's damper lie. Each spans a factor of 1000. */
const USUAL_PEAKS = { force: [30, 30_000], velocity: [0.01, 10] } as const;
/** The same for any damper, from a model car's to a lorry's. */
const POSSIBLE_PEAKS = { force: [0.1, 500_000], velocity: [0.01, 30] } as const;

/** A cell's number without spaces between thousands, and the unit that may follow it. */
function split({ cells }: DynoRow, { index }: DynoColumn): [digits: string, unit: string] {
  const cell = (cells[index] ?? '').replace(/^'/, '').replace(/^\((.*)\)$|^(.+)-$/, '-$1$2');
  const [, digits = cell, unit = ''] = /^(.*\d) ?([a-z/]+)$/i.exec(cell) ?? [];
  return [digits.replace(/(?<=\d)[\s'’](?=\d{3}(?!\d))/g, '').replace(/^–/, '-'), unit];
}

function numberOf(digits: string, mark: Mark): number {
  const other = mark === '.' ? ',' : '.';
  const plain = GROUPED[mark].test(digits) ? digits.replaceAll(other, '') : digits;
  return plain.includes(other) ? NaN : toNumber(plain.replace(',', '.'));
}

/** From the heading, a column of units beside it, or a note such as "Units: mm/s, N". */
function unitOf(layout: DynoLayout, row: DynoRow, column: DynoColumn): number | undefined {
  if (column.unit) return column.unit;
  const beside = /unit|uom|^$/i.test(layout.columns[column.index + 1]?.heading ?? '-');
  const note = layout.notes.find(({ text }) => /\bunits?\b|\b(forces?|velocity) in\b/i.test(text));
  if (/[([]/.test(column.heading)) return undefined;
  return unitIn(beside ? (row.cells[column.index + 1] ?? '') : (note?.text ?? ''), column.kind!);
}

export function readCell(layout: DynoLayout, row: DynoRow, column: DynoColumn, mark: Mark): number {
  const { heading, index, kind } = column;
  const [digits, own] = split(row, column);
  const value = numberOf(digits, mark);
  const unit = own ? unitIn(own, kind!) : unitOf(layout, row, column);
  const refuse = (cause: string, at: Source): never => {
    throw new InputError(cause, at);
  };
  if (Number.isNaN(value) || (own && !unit)) {
    const mixed = !own && !Number.isNaN(numberOf(digits, mark === '.' ? ',' : '.'));
    const fault = mixed ? 'has another decimal mark than the other numbers' : 'is not a number';
    refuse(`"${row.cells[index] ?? ''}" in "${heading}" ${fault}`, row.source);
  }
  if (/[x×*/] ?10+\b|\b10+ ?[x×*]|\b10\^|\b10+ ?(n|lbf?)\b/i.test(heading)) {
    refuse(`"${heading}" has a scale; write the values in ${UNIT_NAMES[kind!]}`, layout.source);
  }
  return (
    value * (unit ?? refuse(`"${heading}" needs its unit: ${UNIT_NAMES[kind!]}`, layout.source))
  );
}

export function readSeries(
  layout: DynoLayout,
  all: readonly DynoSeries[],
  mark: Mark,
): DynoPoint[][] {
  const { rows, columns } = layout;
  // A column that says "bump" or "rebound" in every row that moves.
  const ways = columns.find(({ index }) => {
    const named = new Set(rows.map(({ cells }) => wayIn(cells[index] ?? '')));
    const unnamed = rows.filter(({ cells }) => !wayIn(cells[index] ?? ''));
    const rests = ({ cells }: DynoRow): boolean =>
      !/[1-9]/.test(cells[all[0].velocity.index] ?? '');
    return named.has(1) && named.has(-1) && unnamed.every(rests);
  });
  return all.map(({ velocity, force }) =>
    rows.flatMap((row) => {
      if (row.cells.slice(columns.length).some((cell) => /^[+-]?[\d.,]+$/.test(cell))) {
        throw new InputError('this row has more cells than the heading', row.source);
      }
      const unheaded = columns.find(
        ({ index, heading }) =>
          !heading && index > force.index && /^[+-]?[\d.,]+$/.test(row.cells[index] ?? ''),
      );
      if (unheaded) {
        const cause = `"${row.cells[unheaded.index]}" is in a column with no heading; give it one, or delete it`;
        throw new InputError(cause, row.source);
      }
      // Bump and rebound need not have the same number of rows.
      const shared = all.filter((other) => other.velocity === velocity).length > 1;
      const needed = shared ? [force] : [velocity, force];
      if (all.length > 1 && needed.every(({ index }) => /^-?$/.test(row.cells[index] ?? '')))
        return [];
      const [speed, load] = [velocity, force].map((one) => readCell(layout, row, one, mark));
      const way = force.way ?? velocity.way ?? row.way ?? wayIn(row.cells[ways?.index ?? -1] ?? '');
      return [{ velocity: speed, force: load, way, row }];
    }),
  );
}

/** Refuses peaks that only a wrong unit explains. */
export function checkPeaks({ source }: DynoLayout, points: readonly DynoPoint[]): void {
  for (const [key, unit] of [
    ['velocity', 'm/s'],
    ['force', 'N'],
  ] as const) {
    const peak = peakOf(points, key);
    if (peak >= POSSIBLE_PEAKS[key][0] && peak <= POSSIBLE_PEAKS[key][1]) continue;
    const cause = `its ${key} peaks at ${Number(peak.toPrecision(4))} ${unit}, which is no damper's; check that column's unit`;
    throw new InputError(cause, source);
  }
}

function peakOf(points: readonly DynoPoint[], key: ColumnKind): number {
  return points.reduce((most, point) => Math.max(most, Math.abs(point[key])), 0);
}

/** Whether the peaks are a damper's, and a faster stroke never takes under a tenth of the force. */
function isPlausible(points: readonly DynoPoint[]): boolean {
  const usual = (['force', 'velocity'] as const).every((key) => {
    const peak = peakOf(points, key);
    return peak > USUAL_PEAKS[key][0] && peak <= USUAL_PEAKS[key][1];
  });
  const rises = (sign: number): boolean => {
    const own = points.filter(({ velocity }) => sign * velocity > 0);
    const forces = own
      .toSorted((a, b) => sign * (a.velocity - b.velocity))
      .map(({ force }) => Math.abs(force));
    return forces.every((force, i) => i === 0 || force >= forces[i - 1] / 10);
  };
  return usual && rises(1) && rises(-1);
}

/** The decimal mark that the numbers show, or else the only one with which they are a damper's. */
export function markOf(layout: DynoLayout, all: readonly DynoSeries[]): Mark {
  const columns = all.flatMap(({ velocity, force }) => [velocity, force]);
  const cells = layout.rows.flatMap((row) =>
    columns.map((column) => ({ row, column, digits: split(row, column)[0] })),
  );
  const marks = ['.', ','] as const;
  for (const { digits } of cells) {
    const fitting = marks.filter((mark) => !Number.isNaN(numberOf(digits, mark)));
    if (fitting.length === 1) return fitting[0];
  }
  const doubt = cells.find(({ digits }) => EITHER_WAY.test(digits));
  if (!doubt) return '.';
  const plausible = marks.filter((mark) => readSeries(layout, all, mark).every(isPlausible));
  if (plausible.length === 1) return plausible[0];
  if (layout.separator === ',' && doubt.digits.includes('.')) return '.';
  throw new InputError(
    `"${doubt.digits}" in "${doubt.column.heading}" can be read two ways; write thousands without a mark, or decimals with a fourth digit`,
    doubt.row.source,
  );
}
