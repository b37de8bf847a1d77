// The understeer gradient of a car on two axles: the single-track model with linear tyres, with
// each axle's two wheels at the loads, camber and toe that the linkage gives them as it rolls.

import type { Wheel } from '../../src/index.ts';
import type { Car } from './car.ts';
import { yieldTo } from './compliance.ts';
import { centreOfMass, Frame, totalMass, UP } from './frames.ts';
import { accumulate, type Posture } from './posture.ts';
import { footprintOf } from './wheel.ts';

/** m/s², at which the slope is taken. */
const ACCELERATION = 0.1;

/** N to the left: `force` when the wheel runs true, and `stiffness` more for each rad of steer. */
interface LinearTyre {
  readonly force: number;
  readonly stiffness: number;
}

/** `lean` is in rad, positive with the top to the right. */
function linearTyre({ tyre, side }: Wheel, load: number, lean: number): LinearTyre {
  if (!tyre.fit) {
    const carried = load * (1 - tyre.loadSensitivity * (load / tyre.ratedLoad - 1));
    return {
      force: -tyre.camberCoefficient * carried * lean,
      stiffness: tyre.corneringCoefficient * carried,
    };
  }
  const p = tyre.fit.coefficients;
  const mirror = side === tyre.fit.side ? 1 : -1;
  const nominal = p.FNOMIN * p.LFZO;
  const excess = load / nominal - 1;
  const camber = mirror * lean * p.LGAY;
  const slope =
    p.PKY1 *
    nominal *
    p.LKY *
    Math.sin(2 * Math.atan(load / (p.PKY2 * nominal))) *
    (1 - p.PKY3 * Math.abs(camber));
  const shift = (p.PHY1 + p.PHY2 * excess) * p.LHY + p.PHY3 * camber * p.LKYG;
  const offset = (p.PVY1 + p.PVY2 * excess) * p.LVY + (p.PVY3 + p.PVY4 * excess) * camber * p.LKYG;
  return { force: mirror * (slope * shift + load * offset * p.LMUY), stiffness: Math.abs(slope) };
}

function mean(values: readonly number[]): number {
  return values.reduce((a, b) => a + b) / values.length;
}

/** rad about the vertical, positive to the left. */
function headingOf(wheel: Wheel, frames: readonly Frame[]): number {
  const { forward } = footprintOf(wheel, frames);
  return Math.atan2(forward.y, forward.x);
}

/** rad by which the axle's mean heading is left of its path, when it pushes left with `force`. */
function axleSlip(wheels: readonly Wheel[], { frames }: Posture, force: number): number {
  const headings = wheels.map((wheel) => headingOf(wheel, frames));
  let wanted = force;
  let stiffness = 0;
  wheels.forEach((wheel, i) => {
    const load = wheel.tyre.radialStiffness * footprintOf(wheel, frames).deflection;
    const tyre = linearTyre(wheel, load, Math.asin(frames[wheel.link].direction(wheel.axis).z));
    wanted -= tyre.force + tyre.stiffness * (headings[i] - mean(headings));
    stiffness += tyre.stiffness;
  });
  return wanted / stiffness;
}

/** rad of steer at the wheels, beyond the geometric, for each m/s² sideways. */
export function understeerGradient(car: Car, rest: Posture): number {
  const { links } = car.model;
  const { frames } = rest;
  const body = frames[0].carry(Frame.of(car.vehicle.frame));
  const left = body.direction([0, 1, 0]).setZ(0).normalize();
  const forward = left.clone().cross(UP);
  const centre = centreOfMass(links, frames);
  const axles = [0, 1].map((axle) => car.vehicle.wheels.filter((wheel) => wheel.axle === axle));

  // kg that each axle turns, by the lever rule about where the side forces act.
  const [front, rear] = axles.map((wheels) =>
    mean(
      wheels.map(
        (wheel) =>
          footprintOf(wheel, frames).point.sub(centre).dot(forward) - wheel.tyre.pneumaticTrail,
      ),
    ),
  );
  const masses = [-rear, front].map((arm) => (totalMass(links) * arm) / (front - rear));

  const load = rest.zeroRow();
  links.forEach(({ mass, com }, link) => {
    accumulate(load, rest.pointRow(link, frames[link].point(com), left), -mass);
  });
  for (const wheel of axles.flat()) {
    const point = footprintOf(wheel, frames).point.addScaledVector(
      forward,
      -wheel.tyre.pneumaticTrail,
    );
    accumulate(
      load,
      rest.pointRow(wheel.link, point, left),
      masses[wheel.axle] / axles[wheel.axle].length,
    );
  }
  const give = yieldTo(car, rest, load);

  const [leftTurn, rightTurn] = [ACCELERATION, -ACCELERATION].map((acceleration) => {
    const rolled = rest.moved(give, acceleration);
    const slips = axles.map((wheels, i) => axleSlip(wheels, rolled, masses[i] * acceleration));
    return slips[0] - slips[1];
  });
  return (leftTurn - rightTurn) / (2 * ACCELERATION);
}
