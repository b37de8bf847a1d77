import type { Pose } from '../math/pose.ts';
import type { Model } from '../model/model.ts';
import type { SolidShape } from '../world/world.ts';

/** A shape by which a mechanism hits things. */
export interface Collider {
  readonly body: number;
  /** In the body's link frame. */
  readonly origin: Pose;
  readonly shape: SolidShape;
  /** On a wheel, whose contact with the ground is its tyre's business. */
  readonly tyred: boolean;
}

export function collidersOf(model: Model, tyredBodies: readonly number[]): Collider[] {
  return model.links.flatMap((link, body) =>
    link.collisions.flatMap(({ origin, geometry }) => {
      // The base of a fixed mechanism cannot hit anything.
      if (geometry.type === 'mesh' || (body === 0 && !model.floating)) return [];
      return { body, origin, shape: geometry, tyred: tyredBodies.includes(body) };
    }),
  );
}
