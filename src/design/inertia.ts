// Mass properties of simple solids, in the frame that their points are given in.

import { rotateTensor } from '../math/mat3.ts';
import { IDENTITY, type Pose } from '../math/pose.ts';
import { distance, type Vec3 } from '../math/vec3.ts';
import { combineMasses } from '../model/mass.ts';
import type { MassProperties } from '../model/model.ts';
import { frameBetween } from './frames.ts';

/** A body centred on `frame`, with principal `moments` (kg·m²) about that frame's axes. */
export function bodyMass(mass: number, frame: Pose, moments: Vec3): MassProperties {
  const inertia = rotateTensor(frame.quaternion, [
    [moments[0], 0, 0],
    [0, moments[1], 0],
    [0, 0, moments[2]],
  ]);
  return { mass, com: frame.position, inertia };
}

/** A thin-walled tube or ring between two points. */
export function tubeMass(mass: number, from: Vec3, to: Vec3, radius: number): MassProperties {
  const spin = mass * radius ** 2;
  const across = spin / 2 + (mass * distance(from, to) ** 2) / 12;
  return bodyMass(mass, frameBetween(from, to), [across, across, spin]);
}

export function totalMass(pieces: readonly MassProperties[]): MassProperties {
  const poses = pieces.map(() => IDENTITY);
  return combineMasses(pieces, poses);
}
