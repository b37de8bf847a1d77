// A table is one damper at one setting. These refuse a file that holds several.

import { InputError, type Source } from '../../model/errors.ts';
import { candidates, SETTING, spaced, type DynoSeries } from './columns.ts';
import type { DynoLayout, DynoRow } from './layout.ts';
import { readCell, type DynoPoint, type Mark } from './points.ts';

/** Of the peak: by this much two columns may differ that give one figure in two units. */
const ROUNDING = 0.02;
/** Of the peak force: by this much runs may differ, at over `FAST` of the peak speed. */
const SCATTER = 0.1;
/** Below this, the two halves of a dyno's loop lie apart by hysteresis. */
const FAST = 0.6;
/** More points than this are raw samples, whose noise may repeat a few speeds by chance. */
const MOST_TABULATED = 500;
const DAMPER = /^(axle|corner|serial.*|(damper|shock)( (id|no|name))?)$/i;
const WAYS = [1, -1];

function largest(values: readonly number[]): number {
  return values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
}

function going(way: number, points: readonly DynoPoint[]): DynoPoint[] {
  return points.filter(({ velocity }) => way * velocity > 0);
}

function agree(a: readonly number[], b: readonly number[]): boolean {
  const gaps = a.map((value, i) => Math.abs(value) - Math.abs(b[i]));
  return a.length === b.length && largest(gaps) <= ROUNDING * largest(a);
}

/** Refuses a column of velocities that no force is paired with, unless it repeats one that is. */
export function checkVelocities(
  layout: DynoLayout,
  series: readonly DynoSeries[],
  mark: Mark,
): void {
  const paired = series.map(({ velocity }) => velocity);
  const values = (column: DynoSeries['velocity']): number[] =>
    layout.rows
      .filter(({ cells }) => cells[column.index])
      .map((row) => readCell(layout, row, column, mark));
  for (const column of candidates(layout.columns, 'velocity')) {
    if (paired.some((other) => other === column || agree(values(other), values(column)))) continue;
    const cause = `"${column.heading}" and "${paired[0].heading}" both give velocities; keep the damper's alone`;
    throw new InputError(cause, layout.source);
  }
}

/** The points of all columns, of which only one may speak for each way. */
export function joined(
  layout: DynoLayout,
  series: readonly DynoSeries[],
  all: DynoPoint[][],
): DynoPoint[] {
  const moving = WAYS.flatMap((way) => {
    const [first, ...others] = all
      .map((points, i) => ({ points: going(way, points), heading: series[i].force.heading }))
      .filter(({ points }) => points.length > 0);
    const rival = others.find((other) =>
      (['velocity', 'force'] as const).some(
        (key) =>
          !agree(
            first.points.map((one) => one[key]),
            other.points.map((one) => one[key]),
          ),
      ),
    );
    if (!rival) return first.points;
    const cause = `"${first.heading}" and "${rival.heading}" give different forces; keep the column of one damper at one setting`;
    throw new InputError(cause, layout.source);
  });
  return [...moving, ...all.flat().filter(({ velocity }) => velocity === 0)];
}

function checkSettings({ columns }: DynoLayout, points: readonly DynoPoint[]): void {
  const named = columns.filter(
    ({ heading, kind }) => !kind && [SETTING, DAMPER].some((name) => name.test(spaced(heading))),
  );
  const labels = named.map(
    ({ heading, index }) =>
      ({ cells }: DynoRow) =>
        cells[index] && `${heading} ${cells[index]}`,
  );
  for (const labelOf of [...labels, (row: DynoRow) => row.setting]) {
    const [first, ...others] = points.filter(({ row }) => labelOf(row));
    const other = others.find(({ row }) => labelOf(row) !== labelOf(first.row));
    if (!other) continue;
    const cause = `"${labelOf(other.row)}" follows "${labelOf(first.row)}"; keep the rows of one setting`;
    throw new InputError(cause, other.row.source);
  }
}

function twoCurves({ file, line }: Source, other: Source): InputError {
  const cause = `this force and that of line ${other.line} lie on different curves; keep the rows of one damper at one setting`;
  return new InputError(cause, { file, line });
}

/** Runs at one setting, and the halves of a loop, meet at the highest speeds. */
function checkRuns(points: readonly DynoPoint[]): void {
  const speeds = points.map(({ velocity }) => Math.abs(velocity));
  const steps = new Set(speeds.slice(1).map((speed, i) => Math.sign(speed - speeds[i])));
  // One pass may fall at speed, as a regressive valve does.
  if (steps.size < 2 && !steps.has(0)) return;
  const [top, peak] = [largest(speeds), largest(points.map(({ force }) => force))];
  const sorted = points
    .map((point, i) => ({ speed: speeds[i], force: Math.abs(point.force), ...point.row.source }))
    .toSorted((a, b) => a.speed - b.speed || b.force - a.force);
  let highest = sorted[0];
  for (const point of sorted) {
    if (point.force > highest.force) highest = point;
    if (point.speed < FAST * top || highest.force - point.force <= SCATTER * peak) continue;
    throw twoCurves(point, highest);
  }
}

/** Two runs through the same speeds must agree at each, since an adjuster may act at low ones alone. */
function checkRepeats(points: readonly DynoPoint[]): void {
  const peak = largest(points.map(({ force }) => force));
  const seen = new Map<string, DynoPoint>();
  for (const [i, point] of points.length <= MOST_TABULATED ? points.entries() : []) {
    // A loop comes back through a speed in the other order.
    const [before, after] = [points[i - 1]?.velocity, points[i + 1]?.velocity];
    if (!((point.velocity - before) * (after - point.velocity) > 0)) continue;
    const key = [before, point.velocity, after].join();
    const first = seen.get(key) ?? point;
    seen.set(key, first);
    const allowed = Math.max(ROUNDING * peak, SCATTER * largest([first.force, point.force]));
    if (Math.abs(point.force - first.force) > allowed)
      throw twoCurves(point.row.source, first.row.source);
  }
}

export function checkOneCurve(layout: DynoLayout, points: readonly DynoPoint[]): void {
  for (const way of WAYS) {
    checkSettings(layout, going(way, points));
    checkRuns(going(way, points));
    checkRepeats(going(way, points));
  }
}

const SEVERAL =
  /\b(?:(?:for|of) (?:the|a|one) pair|per (?:pair|axle)|(?:both|two|2|all four) (?:dampers|shocks|struts)|at the wheel)\b/i;
const ONE = /\b(?:each|per (?:damper|shock|strut)|mean|average[ds]?)\b/i;

/** Refuses forces that a note or a heading gives to several dampers together, or to the wheel. */
export function checkOneDamper({ notes, columns, source }: DynoLayout): void {
  const texts = [...notes, ...columns.map(({ heading }) => ({ text: heading, source }))];
  const found = texts.find(({ text }) => SEVERAL.test(text) && !ONE.test(text));
  if (!found) return;
  const cause = `are these the forces in one damper? Give those, and write "per damper" beside "${found.text}"`;
  throw new InputError(cause, found.source);
}
