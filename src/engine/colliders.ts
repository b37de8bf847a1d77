import { toOuter, type Pose } from '../math/pose.ts';
import { readVec3, sub, type Vec3 } from '../math/vec3.ts';
import type { Model } from '../model/model.ts';
import type { SolidShape } from '../world/obstacles.ts';

/** A shape by which a mechanism hits things. */
export interface Collider {
  readonly body: number;
  /** In the body's link frame. */
  readonly origin: Pose;
  readonly shape: SolidShape;
  /** On a wheel, whose contact with the ground is its tyre's business. */
  readonly tyred: boolean;
}

/** Bounds are taken about a shape's frame, and a mesh may be drawn far from its own. */
function centredHull(origin: Pose, corners: readonly Vec3[]): Pick<Collider, 'origin' | 'shape'> {
  const middles = [0, 1, 2].map((axis) => {
    const values = corners.map((corner) => corner[axis]);
    return (Math.min(...values) + Math.max(...values)) / 2;
  });
  const centre = readVec3(middles, 0);
  return {
    origin: { position: toOuter(origin, centre), quaternion: origin.quaternion },
    shape: { type: 'hull', points: corners.map((corner) => sub(corner, centre)) },
  };
}

/** A mesh hits as its convex hull. One that has none is named in the model's warnings. */
export function collidersOf(model: Model, tyredBodies: readonly number[]): Collider[] {
  return model.links.flatMap((link, body) =>
    link.collisions.flatMap(({ origin, geometry }): Collider | Collider[] => {
      // The base of a fixed mechanism cannot hit anything.
      if (body === 0 && !model.floating) return [];
      const tyred = tyredBodies.includes(body);
      if (geometry.type !== 'mesh') return { body, origin, shape: geometry, tyred };
      return geometry.hull ? { body, tyred, ...centredHull(origin, geometry.hull) } : [];
    }),
  );
}
