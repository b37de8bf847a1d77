import type { Mesh } from '../../formats/mesh.ts';
import { toInner, type Pose } from '../../math/pose.ts';
import { addScaled, lerp, type Vec3 } from '../../math/vec3.ts';
import type { MassProperties } from '../../model/model.ts';
import { meshVisual, type DesignPart } from '../assembly.ts';
import type { DesignCorner } from '../corner.ts';
import { frameAlong, frameAt } from '../frames.ts';
import { totalMass, tubeMass } from '../inertia.ts';
import { scaled } from '../mesh/forms.ts';
import { ball, placed, stepped, tube } from '../mesh/shapes.ts';

/** m, from the wheel's centre to the inner end of the bearing housing, on a full-size car. */
export const HUB_DEPTH = 0.11;

/** A point on the axle, `depth` of the way along the bearing housing from the wheel's centre. */
export function onHub({ points, outward, size }: DesignCorner, depth: number): Vec3 {
  const centre = points.wheelCentre;
  return lerp(centre, addScaled(centre, outward, -HUB_DEPTH * size), depth);
}

/** The bearing housing with an arm to each of `balls`, in `frame`. */
export function drawHub(corner: DesignCorner, frame: Pose, balls: readonly Vec3[]): Mesh[] {
  const { size } = corner;
  const housing = stepped(-HUB_DEPTH, [
    [0.04, -0.1],
    [0.052, -0.04],
    [0.03, 0],
  ]);
  const axle = frameAlong(toInner(frame, corner.points.wheelCentre), corner.outward);
  const root = toInner(frame, onHub(corner, 0.65));
  const arms = balls.flatMap((point) => {
    const end = toInner(frame, point);
    return [tube([root, end], [0.034 * size, 0.016 * size], 8), ball(end, 0.022 * size)];
  });
  return [placed(scaled(housing, size), axle), ...arms];
}

/** The bearings, hub and brake make up most of the mass. */
export function hubMass(
  corner: DesignCorner,
  mass: number,
  balls: readonly Vec3[],
): MassProperties {
  const { size, points } = corner;
  const armMass = (0.4 * mass) / balls.length;
  const arms = balls.map((point) => tubeMass(armMass, onHub(corner, 0.65), point, 0.02 * size));
  const hub = tubeMass(0.6 * mass, onHub(corner, 1), points.wheelCentre, 0.07 * size);
  return totalMass([hub, ...arms]);
}

/**
 * The hub carrier, with an arm to each of its ball joints. It hangs on `parent` by the first of
 * them; loops close on the others.
 */
export function upright(
  corner: DesignCorner,
  mass: number,
  parent: string,
  balls: Vec3[],
): DesignPart {
  const frame = frameAt(balls[0]);
  return {
    name: corner.carrier,
    frame,
    mount: { parent, type: 'spherical' },
    mass: hubMass(corner, mass, balls),
    draw: () => [meshVisual(corner.carrier, 'frame', frame, drawHub(corner, frame, balls))],
  };
}
