import { addMatrices, rotateTensor, symmetricFrom, ZERO_MATRIX } from '../math/mat3.ts';
import { toOuter, type Pose } from '../math/pose.ts';
import { sum } from '../math/scalar.ts';
import { addScaled, cross, scale, sub, ZERO } from '../math/vec3.ts';
import type { MassProperties } from './model.ts';

/** The mass properties of parts held rigidly together, in the frame that `poses` are given in. */
export function combineMasses(
  parts: readonly MassProperties[],
  poses: readonly Pose[],
): MassProperties {
  const mass = sum(parts.map((part) => part.mass));
  const centres = parts.map((part, i) => toOuter(poses[i], part.com));
  let com = ZERO;
  if (mass > 0) {
    com = centres.reduce(
      (total, centre, i) => addScaled(total, centre, parts[i].mass / mass),
      ZERO,
    );
  }

  let inertia = ZERO_MATRIX;
  parts.forEach((part, i) => {
    const arm = sub(centres[i], com);
    const parallelAxis = symmetricFrom((v) => scale(cross(arm, cross(v, arm)), part.mass));
    const own = rotateTensor(poses[i].quaternion, part.inertia);
    inertia = addMatrices(inertia, addMatrices(own, parallelAxis));
  });
  return { mass, com, inertia };
}
