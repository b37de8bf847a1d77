// A private copy of a car, on the exact engine, whose step is so short that it gives the rates of the
// continuous equations. The car itself is only read.

import { boxSurfacePoints, halfExtents } from '../engine/bounds.ts';
import { collidersOf } from '../engine/colliders.ts';
import { bodyPose } from '../engine/motion.ts';
import { launchOf } from '../engine/state.ts';
import { compose } from '../math/pose.ts';
import { InputError } from '../model/errors.ts';
import { Car, type CarField } from '../sim/car.ts';
import { designOf } from '../sim/design.ts';
import { STICK_FREQUENCY, type Rubbing } from '../vehicle/elements/friction.ts';
import { carFigures, type CarFigures } from '../vehicle/figures.ts';
import { jointFigures } from '../vehicle/joint-figures.ts';
import { carcassOf } from '../vehicle/tyre/friction.ts';
import type { Ground } from '../world/ground.ts';
import { PaddedRoad } from './road.ts';

/** s. What the step adds to a damping ratio is about half of this times the frequency in rad/s. */
export const INSTANT = 2 ** -22;

/** N or N·m of friction that no nudge can overcome. */
const UNYIELDING = 1e12;

/** m within which a collider's box counts as lying on the ground. */
const TOUCHING = 0.005;

/** Fields of the state that belong to one engine, or to one step. */
const NOT_COPIED = /^(lead|pivot|plan|push|wild|freshGear|stepsToReview|searching|resting|impulse)/;

export interface Probe {
  readonly car: Car;
  readonly road: PaddedRoad;
  /** The real ground, which `road` stands for. */
  readonly ground: Ground;
  /** The mechanism's joints that friction or a brake holds still. */
  readonly stuck: readonly number[];
  /** The bodies, other than wheels, that lie on the ground. */
  readonly grounded: readonly number[];
}

function groundedBodies({ description, engine, origin: { setting } }: Car): number[] {
  const { model } = description.mechanism;
  engine.complete();
  return collidersOf(model, description.groundless).flatMap(({ body, origin, shape, tyred }) => {
    const pose = compose(bodyPose(model, engine.motion, body), origin);
    const touches = boxSurfacePoints(halfExtents(shape), pose, Infinity).some(
      ([x, y, z]) => z < setting.world.ground.height(x, y, pose.position[2]) + TOUCHING,
    );
    return touches && !tyred ? body : [];
  });
}

function stuckJoints({ figures, fields }: Car): number[] {
  const isStuck = (
    { joint, friction, inertia }: Rubbing & { joint: number },
    brake = 0,
  ): boolean => {
    const strain = Math.abs(fields.jointPosition[joint] - fields.anchor[joint]);
    const pull = STICK_FREQUENCY * strain + Math.abs(fields.jointVelocity[joint]);
    return inertia * STICK_FREQUENCY * pull < friction + brake;
  };
  return [
    ...figures.rubbing.filter((each) => isStuck(each)),
    ...figures.wheels.filter((wheel, i) => isStuck(wheel, fields.brakeTorque[i])),
  ].map(({ joint }) => joint);
}

/** Where the car's own step has capped a stiffness or a damping, the cap is part of the car and stays. */
function instantFigures(source: Car): CarFigures {
  const { figures, description } = source;
  const wheels = figures.wheels.map((wheel) => {
    const carcass = wheel.tyre.carcass.map(({ rootStiffness, damping }) =>
      carcassOf(rootStiffness * rootStiffness, damping, INSTANT),
    );
    return { ...wheel, tyre: { ...wheel.tyre, carcass } };
  });
  const joints = jointFigures(description, { timeStep: INSTANT, engineDampsBalls: true });
  return { ...figures, ...joints, stops: figures.stops, wheels, plane: undefined };
}

/** Dispose of its `car` when done. */
export function probeOf(source: Car): Probe {
  const { origin, fields, description } = source;
  const { rapier, setting } = origin;
  const { model, vehicle } = description;
  if (fields.inSoil.includes(1)) {
    throw new InputError('linearise needs firm ground: the forces of soil depend on its ruts');
  }
  const stuck = stuckJoints(source);
  const touching = groundedBodies(source);
  // A mechanism whose base lies on the floor is as good as bolted to it.
  const isHeld = vehicle.wheels.length === 0 && touching.includes(0);
  const design = isHeld ? designOf({ ...model, floating: false }) : description;
  const road = new PaddedRoad();
  const world = { ...setting.world, ground: road, solids: [], props: [], obstacles: undefined };
  const own = { ...setting, world, engine: 'exact', timeStep: INSTANT, checksStep: false } as const;
  const figures = isHeld
    ? carFigures(design, { ...own, ground: road, engineDampsBalls: true })
    : instantFigures(source);
  const tighten = <T extends Rubbing & { joint: number }>(each: T): T =>
    stuck.includes(each.joint) ? { ...each, friction: UNYIELDING } : each;
  const [rubbing, wheels] = [figures.rubbing.map(tighten), figures.wheels.map(tighten)];

  const car = new Car(rapier, design, own, { ...figures, rubbing, wheels });
  for (const name of car.memory.pool.layout.stateNames as CarField[]) {
    if (!NOT_COPIED.test(name)) car.fields[name].set(fields[name]);
  }
  const { configuration, launch } = launchOf(car.fields, design.mechanism.model);
  car.engine.place(configuration, launch);
  const grounded = touching.filter((body) => !isHeld || body > 0);
  return { car, road, ground: setting.world.ground, stuck, grounded };
}
