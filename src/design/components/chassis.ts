import { lerp, sub, type Vec3 } from '../../math/vec3.ts';
import { CHASSIS, cylinder, type Part, type Solid, type Visual } from '../assembly.ts';
import { frameAt, onSide } from '../frames.ts';
import { bodyMass } from '../inertia.ts';
import type { Box, Design } from '../table.ts';

/** m */
const TUBE_RADIUS = 0.022;

function box({ min, max }: Box): Solid {
  return { pose: frameAt(lerp(min, max, 0.5)), geometry: { type: 'box', size: sub(max, min) } };
}

/** A run of tubes and its mirror image. A tube straight across the car is its own image. */
function tubes(path: readonly Vec3[]): Solid[] {
  return path.slice(1).flatMap((to, i) => {
    const from = path[i];
    const across = from[0] === to[0] && from[1] === -to[1] && from[2] === to[2];
    const sides = across ? [1] : [1, -1];
    return sides.map((side) => cylinder(onSide(from, side), onSide(to, side), TUBE_RADIUS));
  });
}

export function chassis(design: Design): Part {
  const { origin, mass, centreOfMass, inertia, colliders, panels, frame } = design.chassis;
  return {
    name: CHASSIS,
    frame: frameAt(origin),
    mass: bodyMass(mass, frameAt(centreOfMass), inertia),
    visuals: [
      ...panels.map((panel): Visual => ({ ...box(panel), material: 'body' })),
      ...frame.flatMap(tubes).map((solid): Visual => ({ ...solid, material: 'frame' })),
    ],
    collisions: colliders.map(box),
  };
}
