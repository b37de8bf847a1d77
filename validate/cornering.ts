// A steady turn: the ground's roll moment on the tyres against the one that the motion needs.

import { Vector3 } from 'three';
import {
  createCircleDriver,
  describeVehicle,
  type Driver,
  type Telemetry,
  type Vehicle,
} from '../src/index.ts';
import { NotApplicable, TestAborted } from './aborted.ts';
import { requireUngoverned } from './applicability.ts';
import { withinFraction, type Check } from './check.ts';
import type { Car } from './reference/car.ts';
import { centreOfMass, FORWARD, Frame, GRAVITY, totalMass, UP } from './reference/frames.ts';
import { momentNeeded, momentumBetween } from './reference/momentum.ts';
import { Rig } from './rig.ts';
import { paceOf, type Subject } from './subject.ts';

const TOLERANCE = 1e-3;
/** m/s at full size, and the most that is asked of the car's top speed. */
const SPEED = 8;
const TOP_SPEED_SHARE = 0.7;
/** m/s², and the most that is asked of what would tip the car, of its grip and of its lock. */
const LATERAL_ACCELERATION = 3;
const LIMIT_SHARE = 0.5;
/** Of the lock without slip: what a vehicle that skids round can be relied on to reach. */
const SKID_LOCK_SHARE = 0.2;
/** s at full size. */
const ENTRY_TIME = 3;
const WINDOW_TIME = 1.5;
/** The turn must reach this fraction of its planned acceleration, or it has tested nothing. */
const LEAST_TURN = 0.5;

function planTurn(
  vehicle: Vehicle,
  steering: { curvatures: readonly number[] },
): { speed: number; curvature: number } {
  const speed = Math.min(SPEED * paceOf(vehicle), TOP_SPEED_SHARE * vehicle.drive.topSpeed);
  const tipping = (GRAVITY * vehicle.track) / (2 * vehicle.com[2]);
  const sliding = GRAVITY * Math.min(...vehicle.wheels.map((wheel) => wheel.tyre.grip));
  const reach = vehicle.skidSteering ? SKID_LOCK_SHARE : 1;
  const fullLock = reach * speed * speed * Math.max(...steering.curvatures);
  const most = LIMIT_SHARE * Math.min(tipping, sliding, fullLock);
  return { speed, curvature: Math.min(LATERAL_ACCELERATION, most) / (speed * speed) };
}

/** N·m about `point`. */
function groundMoment(wheels: Telemetry['wheels'], point: Vector3): Vector3 {
  const total = new Vector3();
  for (const wheel of wheels) {
    const arm = new Vector3(...wheel.contactPoint).sub(point);
    total.add(arm.cross(new Vector3(...wheel.force))).add(new Vector3(...wheel.moment));
  }
  return total;
}

/** Means over the window. Moments are about the line on the ground under the centre of mass. */
interface Balance {
  /** N·m, from the tyres' forces. */
  measured: number;
  /** N·m, m/s and m/s², from poses. */
  needed: number;
  speed: number;
  acceleration: number;
}

function measureBalance(rig: Rig, car: Car, drive: Driver): Balance {
  const { simulation } = rig;
  const { timeStep } = simulation;
  const { links } = car.model;
  const mass = totalMass(links);
  const advance = (): Frame[] => {
    drive();
    simulation.step();
    return rig.frames();
  };

  const first = rig.frames();
  let frames = advance();
  let before = momentumBetween(links, first, frames, timeStep);
  const balance = { measured: 0, needed: 0, speed: 0, acceleration: 0 };
  const steps = rig.stepsIn(WINDOW_TIME);
  for (let step = 0; step < steps; step++) {
    // This step's forces act at `frames`, between the motion into them and the motion out.
    const next = advance();
    const after = momentumBetween(links, frames, next, timeStep);
    const centre = centreOfMass(links, frames);
    const body = frames[0].carry(Frame.of(car.vehicle.frame));
    const forward = body.direction(FORWARD).setZ(0).normalize();
    const moment = groundMoment(simulation.telemetry().wheels, centre.clone().setZ(0));
    const sideways = after.linear.clone().sub(before.linear).dot(UP.clone().cross(forward));

    // Under a window that fades in and out, the f32 noise of second differences cancels.
    const weight = (1 - Math.cos((2 * Math.PI * (step + 0.5)) / steps)) / steps;
    balance.measured += weight * moment.dot(forward);
    balance.needed += weight * momentNeeded(before, after, centre.z, timeStep).dot(forward);
    balance.speed += (weight * after.linear.length()) / mass;
    balance.acceleration += (weight * sideways) / (mass * timeStep);
    frames = next;
    before = after;
  }
  return balance;
}

export async function checkCornering(subject: Subject): Promise<Check[]> {
  const car = { model: subject.model, vehicle: describeVehicle(subject.model) };
  const steering = car.vehicle.steering ?? car.vehicle.skidSteering;
  if (!steering) throw new NotApplicable('nothing steers the car');
  requireUngoverned(car);
  const turn = planTurn(car.vehicle, steering);

  const { measured, needed, speed, acceleration } = await Rig.use(subject, (rig) => {
    subject.progress?.('entering the turn');
    rig.lockPlates();
    const drive = createCircleDriver(rig.simulation, turn);
    rig.simulation.place({ speed: turn.speed });
    for (let left = rig.stepsIn(ENTRY_TIME); left > 0; left--) {
      drive();
      rig.simulation.step();
    }
    subject.progress?.('measuring');
    return measureBalance(rig, car, drive);
  });

  const note = `${speed.toFixed(1)} m/s, ${acceleration.toFixed(1)} m/s² sideways`;
  if (acceleration < LEAST_TURN * turn.speed * turn.speed * turn.curvature) {
    throw new TestAborted(`the car did not hold the turn: ${note}`);
  }
  const reading = { measured, expected: needed, unit: 'N·m', note };
  return [withinFraction('cornering.roll-moment', reading, TOLERANCE)];
}
