import { constraintMobility } from '../../kinematics/mobility.ts';
import { sum } from '../../math/scalar.ts';
import type { Model } from '../../model/model.ts';
import { solvedClosures } from './closure.ts';
import { ITERATIONS } from './space.ts';
import { withTokenInertia } from './token-inertia.ts';

/** Of the largest mobility: a row with less is one along which nothing can move. */
const IDLE_ROW = 1e-12;

/** Each round leaves more of the slowest error, and less of the others. */
const ROUNDS = 4;

/**
 * The share of an error in the constraints' velocities that one step of Rapier's solver leaves, at worst.
 * It is found by doing as that solver does: Gauss-Seidel sweeps over the rows of mimics and closures. Near
 * 1, a heavy link is held through light ones, and each row only undoes the work of the last.
 */
export function unsolvedShare(original: Model): number {
  const model = withTokenInertia(original);
  const closures = solvedClosures(model).map((one) => ({
    ...one,
    axes: one.axes.slice(0, one.rows),
  }));
  const mobility = constraintMobility({ ...model, closures }, model.nominal);
  const largest = Math.max(...mobility.map((row, i) => row[i]));
  const rows = [...mobility.keys()].filter((i) => mobility[i][i] > IDLE_ROW * largest);
  const impulses = new Float64Array(mobility.length);
  for (const i of rows)
    impulses[i] = (i % 3 === 1 ? -1 : 1 + i / rows.length) / Math.sqrt(mobility[i][i]);
  const speed = (i: number): number => {
    let total = 0;
    for (let j = 0; j < impulses.length; j++) total += mobility[i][j] * impulses[j];
    return total;
  };
  const error = (): number => Math.sqrt(Math.abs(sum(rows.map((i) => impulses[i] * speed(i)))));

  const solved = 1e-6 * error();
  let share = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const before = error();
    if (before <= solved) break;
    for (let sweep = 0; sweep < ITERATIONS; sweep++) {
      for (const i of rows) impulses[i] -= speed(i) / mobility[i][i];
    }
    share = error() / before;
  }
  return share;
}
