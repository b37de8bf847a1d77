import { addMatrices, rotateTensor, symmetricFrom, ZERO_MATRIX } from '../math/mat3.ts';
import { toOuter, type Pose } from '../math/pose.ts';
import { sum } from '../math/scalar.ts';
import { addScaled, cross, scale, sub, ZERO, type Vec3 } from '../math/vec3.ts';
import type { MassProperties } from './model.ts';

/** Of parts held rigidly together, in the frame that `poses` are given in. */
export function centreOfMass(
  parts: readonly MassProperties[],
  poses: readonly Pose[],
): Pick<MassProperties, 'mass' | 'com'> {
  const mass = sum(parts.map((part) => part.mass));
  const add = (total: Vec3, part: MassProperties, i: number): Vec3 =>
    addScaled(total, toOuter(poses[i], part.com), part.mass / mass);
  return { mass, com: mass > 0 ? parts.reduce(add, ZERO) : ZERO };
}

/** The same, with their inertia. */
export function combineMasses(
  parts: readonly MassProperties[],
  poses: readonly Pose[],
): MassProperties {
  const { mass, com } = centreOfMass(parts, poses);
  let inertia = ZERO_MATRIX;
  parts.forEach((part, i) => {
    const arm = sub(toOuter(poses[i], part.com), com);
    const parallelAxis = symmetricFrom((v) => scale(cross(arm, cross(v, arm)), part.mass));
    const own = rotateTensor(poses[i].quaternion, part.inertia);
    inertia = addMatrices(inertia, addMatrices(own, parallelAxis));
  });
  return { mass, com, inertia };
}
