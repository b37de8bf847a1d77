// Brings what the force elements remember into line with coordinates that have jumped.

import { conjugate, multiply, readQuat, rotate } from '../math/quat.ts';
import { clamp, sum } from '../math/scalar.ts';
import { distance, readVec3 } from '../math/vec3.ts';
import type { Car } from '../sim/car.ts';
import { ratioIn, startGearbox } from '../vehicle/driveline/gearbox.ts';
import type { CarState } from '../vehicle/step.ts';

type Fields = Car['fields'];

/** m that a car may be moved before its tyres forget the soil that they have sheared. */
const SAME_PLACE = 1e-3;

/** The crank follows the wheels. The gear stays unless the engine could not run in it. */
function matchDriveline({ figures, fields }: Car, before: Fields): void {
  const { gearbox, engine } = figures.driveline!;
  const [was, wheels] = [before, fields].map(({ jointVelocity }) =>
    sum(figures.wheels.map(({ share, forward, joint }) => share * forward * jointVelocity[joint])),
  );
  if (Math.abs(wheels - was) < 1e-9) return;
  const least = engine?.idleSpeed ?? -Infinity;
  const geared = (speed: number): number => Number(ratioIn(gearbox, fields.gear[0])) * speed;
  const revs = (speed: number): number => Math.max(geared(speed), least);
  const slip = fields.crankSpeed[0] - revs(was);
  const isRunnable = (speed: number): boolean =>
    geared(speed) <= gearbox.limitSpeed && (fields.gear[0] <= 1 || geared(speed) >= least);
  if (engine && isRunnable(was) && !isRunnable(wheels) && fields.gear[0] > 0) {
    const chosen = {} as CarState;
    startGearbox(gearbox, chosen, { wheels: Math.max(wheels, 0), road: 0 });
    for (const name of ['gear', 'sinceShift', 'eagerness'] as const)
      fields[name][0] = Number(chosen[name]);
  }
  // A clutch that slips goes on slipping, unless the wheels have jumped by more than that.
  const isSmall = Math.abs(revs(wheels) - revs(was)) <= Math.abs(slip);
  fields.crankSpeed[0] = Math.max(revs(wheels) + (isSmall ? slip : 0), least);
}

/** Whatever is tied to a joint or to the car moves with it, and so pulls as hard as it did. */
export function carryOver(car: Car, before: Fields): void {
  const { fields, figures } = car;
  const moves = fields.jointPosition.map((position, i) => position - before.jointPosition[i]);
  moves.forEach((move, joint) => {
    fields.anchor[joint] += move;
    fields.holdTarget[joint] += move;
  });
  if (figures.steering) {
    const { joint, left, right } = figures.steering;
    const target = fields.steerTarget[0] + moves[joint];
    fields.steerTarget[0] = clamp(target, Math.min(left, right), Math.max(left, right));
  }
  const turn = multiply(
    readQuat(fields.rootRotation, 0),
    conjugate(readQuat(before.rootRotation, 0)),
  );
  for (const { wheel } of figures.wheels) {
    fields.strain.set(rotate(turn, readVec3(fields.strain, 3 * wheel)), 3 * wheel);
  }
  const shift = distance(readVec3(fields.rootPosition, 0), readVec3(before.rootPosition, 0));
  if (shift + distance(readVec3(turn, 0), [0, 0, 0]) > SAME_PLACE) fields.strips.fill(0);
  if (figures.driveline) matchDriveline(car, before);
  fields.wild[0] = 0;
}
