// Joints that a load presses against a hard limit. They stay there, so they are no freedoms.

import { Matrix, solve } from 'ml-matrix';
import type { Car } from '../sim/car.ts';

/** m or rad, and that for each second, within which a joint lies on its limit. */
const NEAR = 1e-4;
const STILL = 1e-2;

/** Works out the accelerations under the loads in memory, with `held` joints still. Returns their efforts. */
export function accelerate({ engine, fields }: Car, held: readonly number[]): number[] {
  const measure = (): number[] => {
    const { joint } = engine.inspect!();
    return held.map((index) => joint[index]);
  };
  const loose = measure();
  if (held.length === 0) return [];
  const mobilities = held.map((joint) => {
    fields.jointEffort[joint] += 1;
    const column = measure().map((value, i) => loose[i] - value);
    fields.jointEffort[joint] -= 1;
    return column;
  });
  const efforts = solve(new Matrix(mobilities), Matrix.columnVector(loose), true).to1DArray();
  held.forEach((joint, i) => (fields.jointEffort[joint] += efforts[i]));
  measure();
  return efforts;
}

/** Under the loads in memory. A limit that would have to pull is let go. */
export function pressedJoints(car: Car): number[] {
  const { jointPosition, jointVelocity, jointEffort } = car.fields;
  const sides = car.description.mechanism.model.joints.map(({ type, lower, upper }, joint) => {
    if (type === 'spherical' || Math.abs(jointVelocity[joint]) > STILL) return 0;
    const position = jointPosition[joint];
    if (upper - lower < NEAR) return NaN;
    return Number(position < lower + NEAR) - Number(position > upper - NEAR);
  });
  const loads = jointEffort.slice();
  for (let held = [...sides.keys()].filter((joint) => sides[joint] !== 0); ;) {
    const efforts = accelerate(car, held);
    jointEffort.set(loads);
    const pressed = held.filter((joint, i) => !(efforts[i] * sides[joint] < 1e-9));
    if (pressed.length === held.length) return held;
    held = pressed;
  }
}
