// The body pushed down and let go, against the linear ride model.

import type { Vector3 } from 'three';
import { describeVehicle } from '../src/index.ts';
import { TestAborted } from './aborted.ts';
import { withinFraction, withoutResult, type Check } from './check.ts';
import { deepestPoint, returnTime } from './dip.ts';
import type { Car } from './reference/car.ts';
import { findEquilibrium } from './reference/equilibrium.ts';
import { centreOfMass } from './reference/frames.ts';
import { pulseResponse, rideModel } from './reference/ride.ts';
import { Rig } from './rig.ts';
import { paceOf, type Subject } from './subject.ts';

const TOLERANCE = 0.02;
/** s at full size. It is cut to whole milliseconds, which are whole steps of the simulation. */
const PUSH_TIME = 0.1;
/** Of the wheelbase: the depth that the push is sized for, small enough to be linear. */
const DEPTH = 1e-3;
/** Of the depth. */
const STEADY_HEIGHT = 2e-3;
/** s at full size: how long the prediction runs, and its step. */
const HORIZON = 3;
const REFERENCE_STEP = 5e-4;
/**
 * A body that overshoots by less than this fraction of its depth has no sharp time of return to
 * rest height, so it is timed back to `CREEPING_LEVEL` of its depth.
 */
const LEAST_OVERSHOOT = 0.02;
const CREEPING_LEVEL = 0.2;

interface Prediction {
  /** Where the push acts and the depth is read: the car's centre of mass, in the root link. */
  readonly point: Vector3;
  /** N, and s for which it acts. */
  readonly force: number;
  readonly pushTime: number;
  /** m and s */
  readonly depth: number;
  readonly time: number;
  /** s at which it is back at `level` of its depth. */
  readonly back: number;
  readonly level: number;
}

function predict(car: Car): Prediction {
  const rest = findEquilibrium(car);
  const centre = centreOfMass(car.model.links, rest.frames);
  const pace = paceOf(car.vehicle);
  const pushTime = Number((PUSH_TIME * pace).toFixed(3));
  const pushSteps = Math.ceil(pushTime / (REFERENCE_STEP * pace));
  const timeStep = pushTime / pushSteps;
  const steps = pushSteps + Math.ceil((HORIZON * pace) / timeStep);
  const response = pulseResponse(rideModel(car, rest, centre), { timeStep, pushSteps, steps });

  const { depth: compliance, time } = deepestPoint(response, timeStep);
  const overshoots = response.some((value) => value < -LEAST_OVERSHOOT * compliance);
  const level = overshoots ? 0 : CREEPING_LEVEL;
  const back = returnTime(response, timeStep, level);
  if (back === undefined) throw new TestAborted('in the linear model the body does not come back');
  const depth = DEPTH * car.vehicle.wheelbase;
  const point = rest.frames[0].inverse().point(centre);
  return { point, force: depth / compliance, pushTime, depth, time, back, level };
}

/** m below rest height, at the start and after each step. */
function pushDown(rig: Rig, car: Car, prediction: Prediction): number[] {
  const { simulation } = rig;
  const heights = (): number[] => {
    const [root] = rig.frames();
    // The root's slopes, as heights half a wheelbase away, show that pitch and roll are still too.
    const tilt = root.inverse().direction([0, 0, car.vehicle.wheelbase / 2]);
    return [root.point(prediction.point).z, ...tilt];
  };
  rig.settle(heights, STEADY_HEIGHT * prediction.depth);
  rig.lockPlates();

  let point = rig.frames()[0].point(prediction.point);
  const restHeight = point.z;
  const pushSteps = Math.round(prediction.pushTime / simulation.timeStep);
  const depths = [0];
  for (let step = 0; step * simulation.timeStep < 2 * prediction.back; step++) {
    if (step < pushSteps) simulation.push(0, [0, 0, -prediction.force], point.toArray());
    simulation.step();
    point = rig.frames()[0].point(prediction.point);
    depths.push(restHeight - point.z);
  }
  return depths;
}

export async function checkHeave(subject: Subject): Promise<Check[]> {
  const car = { model: subject.model, vehicle: describeVehicle(subject.model) };
  const prediction = predict(car);
  const { force, pushTime, level } = prediction;

  subject.progress?.('settling and pushing');
  return Rig.use(subject, (rig) => {
    const depths = pushDown(rig, car, prediction);
    const { depth, time } = deepestPoint(depths, rig.simulation.timeStep);
    const back = returnTime(depths, rig.simulation.timeStep, level);
    const push = `${Number(force.toPrecision(3))} N for ${pushTime} s`;
    const creep = level > 0 ? `overdamped: timed back to ${100 * level} % of the depth` : undefined;
    const deepest = { measured: depth, expected: prediction.depth, unit: 'm', note: push };
    const when = { measured: time, expected: prediction.time, unit: 's' };
    const returned = { expected: prediction.back, unit: 's', note: creep };
    return [
      withinFraction('heave.depth', deepest, TOLERANCE),
      withinFraction('heave.time', when, TOLERANCE),
      back === undefined
        ? withoutResult('heave.return', 'fail', 'the body was not back in twice the predicted time')
        : withinFraction('heave.return', { measured: back, ...returned }, TOLERANCE),
    ];
  });
}
