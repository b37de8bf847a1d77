// The body rolled by a couple, on slip plates, against the linkage's springs, bars and tyres.

import { describeVehicle } from '../src/index.ts';
import { withinFraction, type Check } from './check.ts';
import type { Car } from './reference/car.ts';
import { yieldTo } from './reference/compliance.ts';
import { findEquilibrium } from './reference/equilibrium.ts';
import { FORWARD, Frame, UP } from './reference/frames.ts';
import { Rig } from './rig.ts';
import type { Subject } from './subject.ts';

const TOLERANCE = 0.01;
/** rad that the couple is sized for, each way. */
const ROLL = 0.005;
/** Of that roll. */
const STEADY_ROLL = 5e-3;

/** N·m/rad. The weight, which rolls the body further, is part of it. */
function predict(car: Car): number {
  const rest = findEquilibrium(car);
  const turn = rest.turnRow(0, FORWARD);
  return 1 / yieldTo(car, rest, turn).reduce((total, give, i) => total + give * turn[i], 0);
}

/** rad, once it is steady under `couple`, in N·m. */
function rollUnder(rig: Rig, { vehicle }: Car, couple: number): number {
  const [roll] = rig.settle(() => {
    const body = rig.frames()[0].carry(Frame.of(vehicle.frame));
    const left = UP.clone().cross(body.direction(FORWARD)).normalize();
    for (const side of [1, -1]) {
      const point = body.origin.clone().addScaledVector(left, side * vehicle.track);
      rig.simulation.push(0, [0, 0, (side * couple) / (2 * vehicle.track)], point.toArray());
    }
    return [Math.asin(body.direction([0, 1, 0]).z)];
  }, STEADY_ROLL * ROLL);
  return roll;
}

export async function checkRoll(subject: Subject): Promise<Check[]> {
  const car = { model: subject.model, vehicle: describeVehicle(subject.model) };
  const expected = predict(car);
  const couple = expected * ROLL;

  subject.progress?.('rolling the body');
  const swing = await Rig.use(
    subject,
    (rig) => rollUnder(rig, car, couple) - rollUnder(rig, car, -couple),
  );
  const bars = car.model.settings.suspension?.bars.length ?? 0;
  const note = `±${Number(couple.toPrecision(3))} N·m, ${bars || 'no'} anti-roll bar${bars === 1 ? '' : 's'}`;
  const reading = { measured: (2 * couple) / swing, expected, unit: 'N·m/rad', note };
  return [withinFraction('roll.stiffness', reading, TOLERANCE)];
}
