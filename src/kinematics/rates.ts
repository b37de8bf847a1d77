// Joint rates that keep every loop shut, from some that are given and those that there were before.

import { sum } from '../math/scalar.ts';
import { InputError } from '../model/errors.ts';
import { columnsOf, RANK_TOLERANCE, type Posture } from './freedoms.ts';
import { allowedMotions, motionAlong } from './motions.ts';
import { isReluctant } from './newton.ts';

/** A joint keeps its old rate only if that asks at most 1 / this times as much of the others. */
const LEAST_LEVERAGE = 0.05;
/** The part of the fastest given rate by which those that depend on each other may disagree. */
const DISAGREEMENT = 1e-4;

/** For each joint: its rate, or a ball's spin about each of its child's axes. */
export type JointRates = readonly (readonly number[])[];

function dot(a: readonly number[], b: readonly number[]): number {
  return sum(a.map((value, i) => value * b[i]));
}

/**
 * The `given` joints get their rates. Then, as far as the loops allow, the `favoured` ones keep theirs,
 * then springs and steering, and the rest change by as little as they can. The base stands still.
 */
export function solveRates(
  posture: Posture,
  before: JointRates,
  given: ReadonlyMap<number, readonly number[]>,
  favoured: Iterable<number>,
): JointRates {
  const { freedoms } = posture;
  const { model, rate, count } = freedoms;
  const old = Array<number>(count).fill(0);
  model.joints.forEach(({ mimic }, joint) => {
    if (mimic) return;
    columnsOf(freedoms, joint).forEach(
      (column, i) => (old[column] = before[joint][i] / rate[joint]),
    );
  });
  // What is still free to change, and the columns' rates so far.
  let motions = allowedMotions(posture);
  let speeds = motionAlong(motions, old);
  const ratesOf = (joint: number): number[] => {
    const columns = columnsOf(freedoms, joint);
    return columns.length > 0 ? columns.map((column) => speeds[column] * rate[joint]) : [0];
  };

  const fix = (joint: number, wanted: readonly number[], leverage: number): void => {
    if (rate[joint] === 0) return;
    columnsOf(freedoms, joint).forEach((column, i) => {
      const motion = motionAlong(
        motions,
        old.map((_, other) => Number(other === column)),
      );
      const gain = motion[column];
      if (gain < leverage * leverage) return;
      const amount = (wanted[i] / rate[joint] - speeds[column]) / gain;
      speeds = speeds.map((speed, k) => speed + amount * motion[k]);
      motions = motions.map((other) => {
        const share = dot(other, motion) / gain;
        return other.map((part, k) => part - share * motion[k]);
      });
    });
  };

  for (const [joint, wanted] of given) fix(joint, wanted, RANK_TOLERANCE);
  const reluctant = [...model.joints.keys()].filter((joint) => isReluctant(model, joint));
  for (const joint of [...favoured, ...reluctant]) fix(joint, before[joint], LEAST_LEVERAGE);

  const inColumns = [...given].flatMap(([joint, wanted]) =>
    wanted.map((part) => Math.abs(part / (rate[joint] || 1))),
  );
  const slack = DISAGREEMENT * Math.max(...inColumns);
  for (const [joint, wanted] of given) {
    const reached = ratesOf(joint);
    const allowed = slack * Math.abs(rate[joint]);
    if (wanted.every((part, i) => Math.abs(part - reached[i]) <= allowed)) continue;
    const shown = reached.map((part) => (Math.abs(part) > allowed ? +part.toPrecision(6) : 0));
    const cause = `its loops, its mimics and the other rates that are given hold it at ${shown.join(', ')}`;
    throw new InputError(
      `its rate cannot be ${wanted.join(', ')}: ${cause}`,
      model.joints[joint].source,
    );
  }
  return model.joints.map((_, joint) => ratesOf(joint));
}
