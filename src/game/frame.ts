// A game's Rapier world as it is handed to us. We import none of its code: it may be another build.

import type RAPIER from '@dimforge/rapier3d-compat';
import type { Pose } from '../math/pose.ts';
import { conjugate, multiply, NO_ROTATION, type Quat } from '../math/quat.ts';
import type { Vec3 } from '../math/vec3.ts';

export type UpAxis = 'y' | 'z';

/** Takes a game's y to our z. Its x stays, and its z becomes our -y. */
export const Y_UP: Quat = [Math.SQRT1_2, 0, 0, Math.SQRT1_2];

/** Between a game's axes and ours, in which z is up. */
export class HostFrame {
  private readonly yUp: boolean;
  private readonly turn: Quat;

  constructor(up: UpAxis) {
    this.yUp = up === 'y';
    this.turn = this.yUp ? Y_UP : NO_ROTATION;
  }

  vectorIn({ x, y, z }: RAPIER.Vector): Vec3 {
    return this.yUp ? [x, -z, y] : [x, y, z];
  }

  vectorOut([x, y, z]: Vec3): RAPIER.Vector {
    return this.yUp ? { x, y: z, z: -y } : { x, y, z };
  }

  poseIn(thing: Pick<RAPIER.Collider, 'translation' | 'rotation'>): Pose {
    const { x, y, z, w } = thing.rotation();
    return {
      position: this.vectorIn(thing.translation()),
      quaternion: multiply(this.turn, [x, y, z, w]),
    };
  }

  poseOut({ position, quaternion }: Pose): Pose {
    const { x, y, z } = this.vectorOut(position);
    return { position: [x, y, z], quaternion: multiply(conjugate(this.turn), quaternion) };
  }
}

export interface Host {
  readonly rapier: typeof RAPIER;
  readonly world: RAPIER.World;
  readonly frame: HostFrame;
  /** Whether the car meets a collider at all. */
  meets(collider: RAPIER.Collider): boolean;
  /** Whether tyres roll on it, instead of only knocking it aside. */
  bears(collider: RAPIER.Collider): boolean;
}
