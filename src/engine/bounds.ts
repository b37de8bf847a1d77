// The spheres and boxes around shapes.

import type { PackedVector } from '../math/packed.ts';
import { toOuter, type Pose } from '../math/pose.ts';
import { rotate } from '../math/quat.ts';
import { length, scale, UNIT_AXES, type Vec3 } from '../math/vec3.ts';
import type { SolidShape } from '../world/obstacles.ts';

export interface Sphere {
  /** m, in the world. */
  readonly centre: Vec3;
  readonly radius: number;
}

/** A box in the world. */
export interface OrientedBox {
  /** m */
  readonly centre: PackedVector;
  readonly half: PackedVector;
  readonly axes: readonly PackedVector[];
}

/** m, half the edges of the box around a shape, centred on its frame. */
export function halfExtents(shape: SolidShape): Vec3 {
  switch (shape.type) {
    case 'box':
      return scale(shape.size, 0.5);
    case 'sphere':
      return [shape.radius, shape.radius, shape.radius];
    case 'hull': {
      const reach = (axis: number): number =>
        Math.max(...shape.points.map((point) => Math.abs(point[axis])));
      return [reach(0), reach(1), reach(2)];
    }
    default: {
      const cap = shape.type === 'capsule' ? shape.radius : 0;
      return [shape.radius, shape.radius, shape.length / 2 + cap];
    }
  }
}

export function boundingSphere(shape: SolidShape, pose: Pose): Sphere {
  return { centre: pose.position, radius: length(halfExtents(shape)) };
}

/** Grown by `margin`, m. */
export function boundingBox(shape: SolidShape, pose: Pose, margin: number): OrientedBox {
  return {
    centre: Float64Array.from(pose.position),
    half: Float64Array.from(halfExtents(shape), (half) => half + margin),
    axes: UNIT_AXES.map((axis) => Float64Array.from(rotate(pose.quaternion, axis))),
  };
}

/** Points on the faces of a box at `pose`, at most `spacing` apart. */
export function boxSurfacePoints(half: Vec3, pose: Pose, spacing: number): Vec3[] {
  const [xs, ys, zs] = half.map((extent) => {
    const gaps = Math.max(1, Math.ceil((2 * extent) / spacing));
    return Array.from({ length: gaps + 1 }, (_, i) => (2 * i) / gaps - 1);
  });
  const grid = xs.flatMap((x) => ys.flatMap((y) => zs.map((z): Vec3 => [x, y, z])));
  return grid
    .filter((point) => point.some((part) => Math.abs(part) === 1))
    .map(([x, y, z]) => toOuter(pose, [x * half[0], y * half[1], z * half[2]]));
}
