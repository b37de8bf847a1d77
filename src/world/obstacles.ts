// Things to hit that belong to someone else, and come and go: a game's colliders, or other cars.

import type { Pose } from '../math/pose.ts';
import { rotate, unrotate, type Quat } from '../math/quat.ts';
import type { Vec3 } from '../math/vec3.ts';

/** Centred on its frame. Round shapes run along local z, and a cone's tip points to +z. */
export type SolidShape =
  | { readonly type: 'box'; readonly size: Vec3 }
  | { readonly type: 'sphere'; readonly radius: number }
  | {
      readonly type: 'cylinder' | 'capsule' | 'cone';
      readonly radius: number;
      /** For a capsule, between its sphere centres. */
      readonly length: number;
    }
  | { readonly type: 'hull'; readonly points: readonly Vec3[] };

/** Nine numbers a triangle, m. */
interface Triangles {
  readonly type: 'triangles';
  readonly corners: Float32Array;
}

/** A rigid body as impulses meet it, in the world. */
export interface Mover {
  /** m, of mass. */
  readonly centre: Vec3;
  /** m/s at the centre, then rad/s. An engine changes them by its impulses. */
  readonly speeds: Float64Array;
  /** kg and kg·m²; infinite where nothing can move it. */
  readonly mass: number;
  readonly principalInertia: Vec3;
  readonly principalFrame: Quat;
}

export interface Obstacle {
  /** It must not change while the obstacle is the same object. */
  readonly shape: SolidShape | Triangles;
  /** Now. */
  readonly pose: Pose;
  /** Absent if it stands still. */
  readonly mover?: Mover;
  /** Whether the ground includes it, so that what lies under a wheel is the tyre's business. */
  readonly bearsTyres: boolean;
}

export interface Obstacles {
  /** Whether the ground is among them, so that a car's body need not look for it otherwise. */
  readonly includeGround: boolean;
  /** All that may reach into a sphere, m, within the next few steps. */
  near(centre: Vec3, radius: number): readonly Obstacle[];
}

/** rad/s that an angular impulse adds. */
export function spinFrom({ principalFrame, principalInertia }: Mover, impulse: Vec3): Vec3 {
  const [x, y, z] = unrotate(principalFrame, impulse);
  const [a, b, c] = principalInertia;
  return rotate(principalFrame, [x / a, y / b, z / c]);
}
