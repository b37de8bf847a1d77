// Turns a dyno's signs into ours, and takes off the gas force.

import { InputError, located, type Source } from '../../model/errors.ts';
import { statedSign } from '../signs.ts';
import { toNumber } from '../text.ts';
import { BUMP, FORCE, GROSS, isGas, NET, REBOUND, spaced, unitIn, VELOCITY } from './columns.ts';
import { wayIn, type DynoSeries } from './columns.ts';
import type { DynoLayout } from './layout.ts';
import { readCell, type DynoPoint, type Mark } from './points.ts';

export interface Remarks {
  readonly warnings: string[];
  readonly notes: string[];
}

function mean(points: readonly DynoPoint[]): number {
  return points.reduce((total, { force }) => total + force, 0) / points.length;
}

/** The sign of the force's rise from the lowest velocity to the highest. */
function slopeOf(points: readonly DynoPoint[]): number {
  const sorted = points.toSorted((a, b) => a.velocity - b.velocity);
  return Math.sign(sorted.at(-1)!.force - sorted[0].force);
}

/** 1 if bump is at positive velocities, as it is unless a note, a heading or a cell says otherwise. */
function bumpSign(layout: DynoLayout, points: readonly DynoPoint[], remarks: Remarks): number {
  const { notes, columns, source } = layout;
  const slope = slopeOf(points);
  const headings = columns.map(({ heading }) => ({ text: spaced(heading), source }));
  const cells = points.flatMap(({ row, velocity }) =>
    row.cells
      .filter((text) => /\p{L}{3}/u.test(text))
      .map((text) => ({ text, source: row.source, velocity })),
  );
  const marked = cells.flatMap(({ text, source: at, velocity }) => {
    const way = /^\w+$/.test(text) && wayIn(text);
    return way && velocity !== 0 ? [{ text, source: at, sign: way * Math.sign(velocity) }] : [];
  });
  const said = [...notes, ...headings, ...cells].flatMap((note) => {
    const sign = statedSign(note.text, BUMP, REBOUND);
    if (sign === undefined) return [];
    if (VELOCITY.test(note.text)) return [{ ...note, sign }];
    // Where force and velocity have opposite signs, it matters which of them is meant.
    return [{ ...note, sign: FORCE.test(note.text) || slope > 0 ? sign * slope : 0 }];
  });
  const stated = [...said, ...marked];
  const doubt = stated.find(({ sign }) => sign === 0 || sign !== stated[0].sign);
  if (doubt) {
    const cause = `which velocities are bump? In place of "${doubt.text}", write "bump velocity is positive" or "rebound velocity is positive"`;
    throw new InputError(cause, doubt.source);
  }
  if (stated[0]?.sign !== -1) return 1;
  remarks.notes.push(located(stated[0].source, 'rebound is read at positive velocities.'));
  return -1;
}

/** Velocities positive in bump, and forces with the sign of the gas force that pushes the rod out. */
export function oriented(
  layout: DynoLayout,
  all: readonly DynoPoint[][],
  remarks: Remarks,
): DynoPoint[][] {
  const unnamed = all.flat().filter(({ way }) => !way);
  const bump = unnamed.some(({ velocity }) => velocity !== 0)
    ? bumpSign(layout, unnamed, remarks)
    : 1;
  const turned = all.map((points) => {
    // Beside velocities of both signs, a column of one way has zeros for the other.
    const padded = [1, -1].every((sign) => points.some(({ velocity }) => sign * velocity > 0));
    return points
      .filter(({ way, velocity, force }) => !(padded && way && velocity !== 0 && force === 0))
      .map((point) => ({
        ...point,
        velocity: point.way ? point.way * Math.abs(point.velocity) : bump * point.velocity,
      }));
  });
  const [rebound, push] = [-1, 1].map((way) =>
    turned.flat().filter((one) => way * one.velocity > 0),
  );
  if (rebound.length === 0 || push.length === 0) {
    const cause = 'it needs both bump, at positive velocities, and rebound, at negative ones';
    throw new InputError(cause, { file: layout.source.file });
  }
  const unsigned = mean(push) * mean(rebound) > 0 && [...push, ...rebound].every(({ way }) => way);
  // Some dynos give the force on the damper, and some the force from it.
  const sign = unsigned ? Math.sign(mean(push)) : slopeOf(turned.flat());
  return turned.map((points) =>
    points.map((point) => ({
      ...point,
      force: sign * point.force * (unsigned ? (point.way ?? 1) : 1),
    })),
  );
}

interface Gas {
  /** N */
  readonly force: number;
  readonly source: Source;
}

/** The gas force that a column or a note gives. */
function statedGas(layout: DynoLayout, mark: Mark): Gas | undefined {
  const column = layout.columns.find(isGas);
  const row = column && layout.rows.find(({ cells }) => cells[column.index]);
  if (row) return { force: Math.abs(readCell(layout, row, column, mark)), source: row.source };
  for (const { text, source } of layout.notes) {
    const [, said = '', digits = ''] =
      /\bgas\b(\D*(\d+(?:[.,]\d+)?)\W*[a-z]*)/i.exec(spaced(text)) ?? [];
    const force = toNumber(digits.replace(',', '.')) * (unitIn(said, 'force') ?? NaN);
    if (force > 0) return { force, source };
  }
  return undefined;
}

/** N that is in every force and is no damping. */
export function gasForce(
  layout: DynoLayout,
  series: readonly DynoSeries[],
  points: readonly DynoPoint[],
  mark: Mark,
  remarks: Remarks,
): number {
  const takeOff = ({ force, source }: Gas, what: string): number => {
    const remark = `the ${Number(force.toPrecision(4))} N ${what}, and is taken off every force`;
    if (force !== 0) remarks.warnings.push(located(source, remark));
    return force;
  };
  // Friction at rest has opposite signs in bump and rebound, and so drops out of the mean.
  const rest = points.filter(({ velocity }) => velocity === 0);
  const gas = statedGas(layout, mark);
  const texts = [
    ...series.map(({ force }) => spaced(force.heading)),
    ...layout.notes.map(({ text }) => text).filter((text) => /\bgas\b/i.test(text)),
  ];
  const gross = texts.some((text) => GROSS.test(text) && !/not incl/i.test(text));
  const bothWays = rest.some(({ way }) => !way) || new Set(rest.map(({ way }) => way)).size === 2;
  if (bothWays && !(gas && gross && mean(rest) === 0)) {
    return takeOff({ force: mean(rest), source: rest[0].row.source }, 'at rest is gas pressure');
  }
  if (!gas || gas.force === 0) return 0;
  if (gross) return takeOff(gas, 'of gas force is said to be included');
  if (texts.some((text) => NET.test(text))) return 0;
  throw new InputError(
    'is this gas force part of the forces? Add a line "gas force included" or "gas force removed"',
    gas.source,
  );
}
