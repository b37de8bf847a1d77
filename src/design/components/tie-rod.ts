import { distance, sub, ZERO, type Vec3 } from '../../math/vec3.ts';
import { meshVisual, type Part } from '../assembly.ts';
import type { Corner } from '../corner.ts';
import { frameAlong } from '../frames.ts';
import { tubeMass } from '../inertia.ts';
import { ball, stepped } from '../mesh/shapes.ts';

// A rod between two balls is free to spin about its own line. More inertia than the bare tube has
// and a little drag in the inner ball keep that idle motion slow.
/** kg·m² */
const SPIN_INERTIA = 0.0012;
/** N·m·s/rad */
const BALL_DAMPING = 0.02;

/** The tie rod of a steered corner, or the toe link of another. A loop closes its outer end. */
export function tieRod(corner: Corner, mass: number, inner: Vec3, outer: Vec3): Part {
  const frame = frameAlong(inner, sub(outer, inner));
  const span = distance(inner, outer);
  const shank = stepped(
    0,
    [
      [0.008, 0.045],
      [0.015, 0.06],
      [0.012, span - 0.06],
      [0.015, span - 0.045],
      [0.008, span],
    ],
    10,
  );
  const pieces = [shank, ball(ZERO, 0.02), ball([0, 0, span], 0.02)];
  return {
    name: `${corner.name}_tie_rod`,
    frame,
    mount: { parent: corner.steeredBy, type: 'spherical', damping: BALL_DAMPING },
    mass: tubeMass(mass, inner, outer, Math.sqrt(SPIN_INERTIA / mass)),
    visuals: [meshVisual(`${corner.axle}_tie_rod`, 'chrome', frame, pieces)],
  };
}
