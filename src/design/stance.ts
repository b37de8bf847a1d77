// How the car stands on level ground with every joint at zero.

import { compose, IDENTITY, toOuter, type Pose } from '../math/pose.ts';
import { fromAxisAngle, rotate } from '../math/quat.ts';
import { GRAVITY } from '../math/scalar.ts';
import { addScaled, normalize, reject, UNIT_Y, UNIT_Z, type Vec3 } from '../math/vec3.ts';
import { InputError } from '../model/errors.ts';
import type { Assembly } from './assembly.ts';
import { cornerName, type AxleName } from './car.ts';
import { wheelName } from './corner.ts';
import { totalMass } from './inertia.ts';
import { inside } from './readers.ts';
import type { DesignTable } from './table.ts';

export interface Stance {
  /** The table's frame in the world. */
  readonly pose: Pose;
  /** N, on one wheel of each axle. */
  readonly loads: Readonly<Record<AxleName, number>>;
}

/** Pitch hardly moves the loads, so each round gains two digits or more. */
const ROUNDS = 8;

/** The lowest point of an unloaded tyre's centre line. The wheel's y axis is its axle. */
export function lowestPoint(wheel: Pose, radius: number): Vec3 {
  const up = normalize(reject(UNIT_Z, rotate(wheel.quaternion, UNIT_Y)));
  return addScaled(wheel.position, up, -radius);
}

/** Raises and pitches the car until each tyre is pressed in by its load from the lever rule. */
export function findStance(design: DesignTable, car: Assembly): Stance {
  const { radius, radialStiffness } = design.tyre;
  const { mass, com } = totalMass(car.parts.map((part) => part.mass));
  const contactOf = (axle: AxleName, pose: Pose): Vec3 => {
    const name = wheelName(cornerName(axle, 1));
    const { frame } = car.parts.find((part) => part.name === name)!;
    return lowestPoint(compose(pose, frame), radius);
  };

  let pose = IDENTITY;
  let pitch = 0;
  const loads = { front: 0, rear: 0 };
  for (let round = 0; round < ROUNDS; round++) {
    const [front, rear] = [contactOf('front', pose), contactOf('rear', pose)];
    const wheelbase = front[0] - rear[0];
    const frontShare = (toOuter(pose, com)[0] - rear[0]) / wheelbase;
    loads.front = (frontShare * mass * GRAVITY) / 2;
    loads.rear = ((1 - frontShare) * mass * GRAVITY) / 2;

    const frontExcess = front[2] + loads.front / radialStiffness;
    const rearExcess = rear[2] + loads.rear / radialStiffness;
    const turn = (frontExcess - rearExcess) / wheelbase;
    pitch += turn;
    const height = pose.position[2] - frontExcess + turn * front[0];
    pose = { position: [0, 0, height], quaternion: fromAxisAngle(UNIT_Y, pitch) };
  }

  const at = inside(design.source, 'chassis.centreOfMass');
  if (!(loads.front > 0 && loads.rear > 0)) {
    throw new InputError("the car's centre of mass must lie between its axles", at);
  }
  if (design.chassis.centreOfMass[1] !== 0) {
    throw new InputError('y must be 0, since both sides get the same springs', at);
  }
  return { pose, loads };
}
