// A world is plain data behind one `Ground`. x and y are horizontal and z is up, in metres.

import type { Pose } from '../math/pose.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Ground } from './ground.ts';
import type { Obstacles, SolidShape } from './obstacles.ts';

/** Something that the car's body and wheels hit, and that tyres do not feel. */
export interface Solid {
  /** What it is, for drawing and for reports: `tree`, `cone`. Physics never looks at it. */
  readonly kind: string;
  readonly shape: SolidShape;
  readonly pose: Pose;
}

/** A loose object. It stays at `pose` until something touches it. */
export interface Prop extends Solid {
  /** kg, spread evenly through the shape. */
  readonly mass: number;
}

interface TrackPoint {
  /** On the centre line, at ground level. */
  readonly position: Vec3;
  /** m that the racing line lies to the left of the centre line. */
  readonly lineOffset: number;
  /** 0 on smooth track, up to 1 where a driver must slow right down: rocks, whoops. */
  readonly roughness: number;
}

/** A closed course. The first point is the start line; the last is one `spacing` before it. */
export interface Track {
  readonly points: readonly TrackPoint[];
  /** m along the centre line, in plan, from one point to the next. */
  readonly spacing: number;
  /** m */
  readonly width: number;
}

/** A place on the ground, and a heading: rad from +x towards +y. */
export interface Spot {
  readonly x: number;
  readonly y: number;
  readonly heading: number;
}

export interface World {
  readonly name: string;
  readonly ground: Ground;
  readonly solids: readonly Solid[];
  readonly props: readonly Prop[];
  /** Only the exact engine takes them. */
  readonly obstacles?: Obstacles;
  readonly track?: Track;
  /** Where a car starts. */
  readonly start: Spot;
}
