// The car at rest on level, frictionless ground, by virtual work over the whole linkage.

import { Matrix, solve } from 'ml-matrix';
import { MathUtils } from 'three';
import { NotApplicable, TestAborted } from '../aborted.ts';
import { requireSprings } from '../applicability.ts';
import type { Car } from './car.ts';
import { inertiaOf, staticForces } from './forces.ts';
import { Frame, GRAVITY } from './frames.ts';
import { assemble, constraintsOf, largestMagnitude, tangentOf, type Hold } from './linkage.ts';
import { accumulate, Posture } from './posture.ts';
import { footprintOf } from './wheel.ts';

/** m or rad, for central differences. */
const DIFFERENCE_STEP = 1e-7;
/** m for each metre of wheelbase, or rad: the longest Newton step, and the one that ends it. */
const LONGEST_STEP = 0.1;
const SHORTEST_STEP = 1e-9;
/** Below this, a step that has stopped shrinking is round-off, as in a light rod's idle spin. */
const NOISE_STEP = 1e-7;
const MAX_ITERATIONS = 60;
/** Of g over the wheelbase: a weak spring on all mass, for motions that nothing else resists. */
const TETHER = 0.01;

/** The static forces near a posture, over the motions that the linkage allows there. */
export interface Linearisation {
  /** Columns: those motions. */
  readonly free: Matrix;
  readonly force: Matrix;
  readonly stiffness: Matrix;
}

/**
 * The constraints' reactions are held while the posture is varied. They turn with the links, which
 * is the geometric stiffness of the preload.
 */
export function linearise(car: Car, posture: Posture, holds: readonly Hold[]): Linearisation {
  const { free, inverse } = tangentOf(posture, holds);
  const applied = Matrix.rowVector(staticForces(car, posture));
  const reactions = applied.mmul(inverse).to1DArray();
  const unbalanced = (varied: Posture): number[] => {
    const total = staticForces(car, varied);
    constraintsOf(varied, holds).forEach(({ row }, i) => accumulate(total, row, -reactions[i]));
    return total;
  };

  const motions = free.transpose();
  const changes = motions.to2DArray().map((motion) => {
    const behind = unbalanced(posture.moved(motion, -DIFFERENCE_STEP));
    return accumulate(behind, unbalanced(posture.moved(motion, DIFFERENCE_STEP)), -1);
  });
  const stiffness = motions.mmul(new Matrix(changes).transpose()).div(2 * DIFFERENCE_STEP);
  return { free, force: motions.mmul(applied.transpose()), stiffness };
}

/** The nominal pose at the origin, facing +x, with the tyres touching the ground. */
export function nominalPosture(car: Car): Posture {
  return Posture.nominal(car.model, Frame.of(car.vehicle.frame).inverse());
}

/** Holds the steering joints, if there are any: the first at `coordinate`, or else straight ahead. */
export function steeringHold(car: Car, coordinate?: number): Hold[] {
  const { steering, lockedJoints } = car.vehicle;
  const locked = lockedJoints.map((joint) => ({
    joint,
    coordinate: Number(car.model.nominal.coordinates[joint]),
  }));
  if (!steering) return locked;
  const { centre, left, right, inputs } = steering;
  const offset = (coordinate ?? centre) - centre;
  const input = offset / (offset * (left - centre) > 0 ? left - centre : centre - right);
  // The inputs are evenly spaced from -1 to 1.
  const place = ((input + 1) / 2) * (inputs.length - 1);
  const row = MathUtils.clamp(Math.floor(place), 0, inputs.length - 2);
  const followers = steering.followers.map(({ joint, coordinates }) => ({
    joint,
    coordinate: MathUtils.lerp(coordinates[row], coordinates[row + 1], place - row),
  }));
  return [{ joint: steering.joint, coordinate: coordinate ?? centre }, ...followers, ...locked];
}

/** Refuses a solution that leans on what the reference leaves out: stops, and tyres that pull. */
function requireFreeStanding(car: Car, posture: Posture, holds: readonly Hold[]): void {
  for (const wheel of car.vehicle.wheels) {
    if (footprintOf(wheel, posture.frames).deflection > 0) continue;
    const { source } = car.model.links[wheel.link];
    throw new NotApplicable('this wheel is off the ground when the car is at rest', source);
  }
  const { stops } = car.model.settings;
  car.model.joints.forEach((joint, index) => {
    if (joint.type === 'fixed' || joint.type === 'spherical') return;
    if (holds.some((hold) => hold.joint === index)) return;
    const coordinate = posture.coordinate(index);
    const stopLength = (limit: 'lower' | 'upper'): number =>
      stops.find((stop) => stop.joint === index && stop.limit === limit)?.length ?? 0;
    const lowest = joint.lower + stopLength('lower');
    if (coordinate >= lowest && coordinate <= joint.upper - stopLength('upper')) return;
    // Springs that cannot carry the car are a fault; a car without any is only of another kind.
    const sprung = car.vehicle.wheels.some((wheel) => wheel.springJoint !== undefined);
    throw new (sprung ? TestAborted : NotApplicable)(
      `the car rests on this joint's stop or limit (its springs alone would leave it at ` +
        `${coordinate.toPrecision(3)}), and the checks need it clear of them`,
      joint.source,
    );
  });
}

/** By Newton's method, from `start`. */
export function findEquilibrium(
  car: Car,
  holds: readonly Hold[] = steeringHold(car),
  start: Posture = nominalPosture(car),
): Posture {
  requireSprings(car);
  const { wheelbase } = car.vehicle;
  let posture = assemble(start, holds);
  let lastLength = Infinity;
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const { free, force, stiffness } = linearise(car, posture, holds);
    const tether = inertiaOf(posture)
      .over(free)
      .mul((TETHER * GRAVITY) / wheelbase);
    const step = free.mmul(solve(stiffness.add(tether), force)).to1DArray();
    const length = largestMagnitude(step);
    if (length < SHORTEST_STEP || (length < NOISE_STEP && length >= lastLength)) {
      requireFreeStanding(car, posture, holds);
      return posture;
    }
    lastLength = length;
    const longest = LONGEST_STEP * Math.min(1, wheelbase);
    posture = assemble(posture.moved(step, Math.min(1, longest / length)), holds);
  }
  throw new TestAborted('the reference finds no pose in which the car rests', car.model.source);
}

/** N on each wheel. With two axles, each axle's sum is what the lever rule gives. */
export function wheelLoads(car: Car, posture: Posture): number[] {
  return car.vehicle.wheels.map(
    (wheel) => wheel.tyre.radialStiffness * footprintOf(wheel, posture.frames).deflection,
  );
}
