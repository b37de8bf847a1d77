// The car at rest: its weight, how the axles share it, and the tyres' springs.

import { describeVehicle, type Wheel } from '../src/index.ts';
import { NotApplicable } from './aborted.ts';
import { withinFraction, withoutResult, type Check, type Reading } from './check.ts';
import type { Car } from './reference/car.ts';
import { findEquilibrium, wheelLoads } from './reference/equilibrium.ts';
import { GRAVITY, totalMass, type Frame } from './reference/frames.ts';
import type { Posture } from './reference/posture.ts';
import { carries, coordinateFromFrames } from './reference/tree.ts';
import { footprintOf } from './reference/wheel.ts';
import { Rig } from './rig.ts';
import type { Subject } from './subject.ts';

const WEIGHT_TOLERANCE = 1e-4;
const AXLE_TOLERANCE = 3e-4;
const TYRE_TOLERANCE = 1e-3;
/** Of the weight. */
const STEADY_LOAD = 2e-5;

/** N: the deflection that the frames show, of the tyre or of its sprung slide, times its rate. */
function tyreSpringForce(car: Car, wheel: Wheel, frames: Frame[]): number {
  if (wheel.radialSlide === undefined) {
    return wheel.tyre.radialStiffness * footprintOf(wheel, frames).deflection;
  }
  const slide = car.model.joints[wheel.radialSlide];
  const travel = coordinateFromFrames(car.model, wheel.radialSlide, frames);
  const upwards = Math.sign(frames[slide.child].direction(slide.axis).z);
  return upwards * slide.stiffness * (travel - (slide.springRest as number));
}

/** N: the part of a wheel's `load` that its tyre's spring must carry. */
function tyreSpringLoad(car: Car, wheel: Wheel, rest: Posture, load: number): number {
  const { radialSlide } = wheel;
  if (radialSlide === undefined) return load;
  const slide = car.model.joints[radialSlide];
  const below = car.model.links.filter((_, link) => carries(car.model, radialSlide, link));
  const cosine = Math.abs(rest.frames[slide.child].direction(slide.axis).z);
  return (load - totalMass(below) * GRAVITY) * cosine;
}

/** The weight needs no prediction of the pose, so it is checked where the others cannot be. */
async function checkWeightAlone(subject: Subject, reason: string): Promise<Check[]> {
  const expected = totalMass(subject.model.links) * GRAVITY;
  const loads = await Rig.use(subject, (rig) =>
    rig.settle(
      () => rig.simulation.telemetry().wheels.map((wheel) => wheel.load),
      STEADY_LOAD * expected,
    ),
  );
  const reading = { measured: loads.reduce((a, b) => a + b), expected, unit: 'N' };
  return [
    withinFraction('statics.weight', reading, WEIGHT_TOLERANCE),
    ...['front-axle', 'tyre-spring.front', 'tyre-spring.rear'].map((check) =>
      withoutResult(`statics.${check}`, 'skipped', reason),
    ),
  ];
}

export async function checkStatics(subject: Subject): Promise<Check[]> {
  try {
    return await checkAtRest(subject);
  } catch (error) {
    if (!(error instanceof NotApplicable) || subject.bundled) throw error;
    return checkWeightAlone(subject, error.message);
  }
}

async function checkAtRest(subject: Subject): Promise<Check[]> {
  const car = { model: subject.model, vehicle: describeVehicle(subject.model) };
  const { wheels } = car.vehicle;
  const weight = totalMass(car.model.links) * GRAVITY;
  const rest = findEquilibrium(car);
  const expectedLoads = wheelLoads(car, rest);
  const expectedSprings = wheels.map((wheel, i) =>
    tyreSpringLoad(car, wheel, rest, expectedLoads[i]),
  );

  subject.progress?.('settling');
  const readings = await Rig.use(subject, (rig) =>
    rig.settle(() => {
      const frames = rig.frames();
      const springs = wheels.map((wheel) => tyreSpringForce(car, wheel, frames));
      return [...springs, ...rig.simulation.telemetry().wheels.map((wheel) => wheel.load)];
    }, STEADY_LOAD * weight),
  );
  const springs = readings.slice(0, wheels.length);
  const loads = readings.slice(wheels.length);

  const onAxle = (axle: number, measured: number[], expected: number[]): Reading => {
    const sum = (values: number[]): number =>
      wheels.reduce((total, wheel, i) => total + (wheel.axle === axle ? values[i] : 0), 0);
    return { measured: sum(measured), expected: sum(expected), unit: 'N' };
  };
  const total = { measured: loads.reduce((a, b) => a + b), expected: weight, unit: 'N' };
  const frontSprings = onAxle(0, springs, expectedSprings);
  const rearSprings = onAxle(wheels[wheels.length - 1].axle, springs, expectedSprings);
  return [
    withinFraction('statics.weight', total, WEIGHT_TOLERANCE),
    withinFraction('statics.front-axle', onAxle(0, loads, expectedLoads), AXLE_TOLERANCE),
    withinFraction('statics.tyre-spring.front', frontSprings, TYRE_TOLERANCE),
    withinFraction('statics.tyre-spring.rear', rearSprings, TYRE_TOLERANCE),
  ];
}
