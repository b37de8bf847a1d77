// The steering rack's bar.

import { IDENTITY } from '../../math/pose.ts';
import { UNIT_Y, type Vec3 } from '../../math/vec3.ts';
import { CHASSIS, meshVisual, type DesignPart, type Mount } from '../assembly.ts';
import { frameAt, onSide } from '../frames.ts';
import { tubeMass } from '../inertia.ts';
import { tube } from '../mesh/shapes.ts';

export const RACK = 'rack';
/** m */
const SHORTEST_HALF_RACK = 0.02;

/** The left end of the rack's bar, which has a length even where the tie rods meet in its middle. */
export function rackEndOf([x, y, z]: Vec3): Vec3 {
  return [x, Math.max(Math.abs(y), SHORTEST_HALF_RACK), z];
}

/** A rack that slides freely along y. `inner` is the inner end of its left tie rod. */
export function freeRack(inner: Vec3, mass: number): DesignPart & { readonly mount: Mount } {
  const left = rackEndOf(inner);
  const right = onSide(left, -1);
  return {
    name: RACK,
    frame: frameAt(onSide(left, 0)),
    mount: { parent: CHASSIS, type: 'prismatic', axis: UNIT_Y },
    mass: tubeMass(mass, right, left, 0.02),
    draw: () => [meshVisual(RACK, 'chrome', IDENTITY, [tube([right, left], 0.014)])],
  };
}
