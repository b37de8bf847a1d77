// Reads a damper dyno's CSV. Every column is used or named as set aside, or the file is refused.

import { InputError, located } from '../model/errors.ts';
import type { Table } from '../model/suspension.ts';
import { seriesOf, type DynoSeries } from './dyno/columns.ts';
import { layoutOf, type DynoLayout } from './dyno/layout.ts';
import { checkOneCurve, checkOneDamper, checkVelocities, joined } from './dyno/one-curve.ts';
import { checkPeaks, markOf, readSeries, type DynoPoint } from './dyno/points.ts';
import { gasForce, oriented, type Remarks } from './dyno/signs.ts';
import { textLines } from './text.ts';

/** A dyno's loop passes each velocity twice, and those forces are averaged. */
function merge(points: readonly DynoPoint[]): DynoPoint[] {
  const groups = new Map<number, DynoPoint[]>();
  for (const point of points) {
    const group = groups.get(point.velocity) ?? [];
    group.push(point);
    groups.set(point.velocity, group);
  }
  return [...groups.values()].map((group) => ({
    ...group[0],
    force: group.reduce((total, { force }) => total + force, 0) / group.length,
  }));
}

function columnsNote(
  { columns, source }: DynoLayout,
  series: readonly DynoSeries[],
  table: Table,
): string {
  const used = series.flatMap(({ velocity, force }) => [velocity, force]);
  const aside = columns.filter((column) => column.heading && !used.includes(column));
  const [rebound, bump] = [table[0], table.at(-1)!].map((end) => {
    const [speed, force] = end.map((value) => Number(Math.abs(value).toPrecision(4)));
    return `${force} N at ${speed} m/s`;
  });
  const rest = aside.map(({ heading }) => `"${heading}"`).join(', ');
  return located(
    source,
    `up to ${bump} in bump, and ${rebound} in rebound${rest && `; set aside ${rest}`}.`,
  );
}

/** N against m/s, both positive in bump, through the origin. Throws an `InputError`. */
export function readDyno(bytes: Uint8Array, file: string): { table: Table } & Remarks {
  const remarks: Remarks = { warnings: [], notes: [] };
  const layout = layoutOf(textLines(bytes, file), file);
  const series = seriesOf(layout.columns, layout.source);
  const mark = markOf(layout, series);
  checkVelocities(layout, series, mark);
  const points = joined(
    layout,
    series,
    oriented(layout, readSeries(layout, series, mark), remarks),
  );
  checkOneDamper(layout);
  checkOneCurve(layout, points);
  checkPeaks(layout, points);
  const gas = gasForce(layout, series, points, mark, remarks);
  const moving = merge(points.filter(({ velocity }) => velocity !== 0)).map(
    ({ velocity, force, row }) => {
      if ((force - gas) * velocity >= 0) return [velocity, force - gas] as const;
      throw new InputError(
        'this force helps the motion; give bump and rebound opposite signs, and any gas force in a row at velocity 0',
        row.source,
      );
    },
  );
  const table = [...moving, [0, 0] as const].toSorted((a, b) => a[0] - b[0]);
  remarks.notes.push(columnsNote(layout, series, table));
  return { table, ...remarks };
}
