import { toInner } from '../../math/pose.ts';
import { addScaled, lerp, type Vec3 } from '../../math/vec3.ts';
import { meshVisual, type Part } from '../assembly.ts';
import { uprightName, type Corner } from '../corner.ts';
import { frameAlong, frameAt } from '../frames.ts';
import { totalMass, tubeMass } from '../inertia.ts';
import { ball, placed, stepped, tube } from '../mesh/shapes.ts';

/** m, from the wheel's centre to the inner end of the bearing housing. */
export const HUB_DEPTH = 0.11;

/**
 * The hub carrier, with an arm to each of its ball joints. It hangs on `parent` by the first of
 * them; loops close on the others.
 */
export function upright(corner: Corner, mass: number, parent: string, balls: Vec3[]): Part {
  const name = uprightName(corner.name);
  const frame = frameAt(balls[0]);
  const centre = corner.points.wheelCentre;
  const hubEnd = addScaled(centre, corner.outward, -HUB_DEPTH);
  const root = lerp(centre, hubEnd, 0.65);

  const housing = stepped(-HUB_DEPTH, [
    [0.04, -0.1],
    [0.052, -0.04],
    [0.03, 0],
  ]);
  const pieces = [placed(housing, frameAlong(toInner(frame, centre), corner.outward))];
  for (const point of balls) {
    const end = toInner(frame, point);
    pieces.push(tube([toInner(frame, root), end], [0.034, 0.016], 8), ball(end, 0.022));
  }

  // The bearings, hub and brake make up most of the mass.
  const arms = balls.map((point) => tubeMass((0.4 * mass) / balls.length, root, point, 0.02));
  return {
    name,
    frame,
    mount: { parent, type: 'spherical' },
    mass: totalMass([tubeMass(0.6 * mass, hubEnd, centre, 0.07), ...arms]),
    visuals: [meshVisual(name, 'frame', frame, pieces)],
  };
}
