// Where a tyre is, and the ground's push on it before friction. Vectors are in the world frame.

import type { BodyMotion } from '../../engine/state.ts';
import { add, choose, cross, dot, length, rotate, scale, sub } from '../../trace/algebra.ts';
import { type Vector } from '../../trace/algebra.ts';
import { inverse, isPositive, less, max, minus, negate, over } from '../../trace/arithmetic.ts';
import { plus, product, select, sqrt, square, sum, times } from '../../trace/arithmetic.ts';
import { hypot, TINY } from '../../trace/functions.ts';
import type { Given } from '../../trace/parameters.ts';
import type { Value } from '../../trace/trace.ts';
import { clamp } from '../../math/scalar.ts';
import type { Surface } from '../../world/ground.ts';
import { SLICES } from '../state.ts';
import { radialForce, type RadialSpring } from './radial.ts';

/** A tyre's shape, as its contact with the ground sees it. Lengths are in m. */
export interface Tread {
  /** The middle of the tyre from its body's centre of mass, and its unit spin axis, in that body. */
  readonly centre: readonly number[];
  readonly axis: readonly number[];
  readonly radius: number;
  /** Between neighbouring slices, and along the axis of each. */
  readonly gauge: number;
  readonly offsets: readonly number[];
  /** The cosine of the camber below which the sidewall is rounded. */
  readonly rounding: number;
  readonly radial: RadialSpring;
}

/** A `rigid` tyre is one slice in the middle. Three that cannot give would stand on one edge or the other. */
export function slicesOf(
  radius: number,
  width: number,
  rigid: boolean,
): Pick<Tread, 'gauge' | 'offsets' | 'rounding'> {
  const gauge = width / SLICES;
  // Rounding lifts a flat wheel by radius · rounding / 2, which makes up the rest of its width.
  const rounding = clamp((rigid ? width : gauge) / radius, 0.1, 0.5);
  return { gauge, offsets: rigid ? [0] : [-gauge, 0, gauge], rounding };
}

export interface Disc {
  /** m, the middle of the tyre, and that less its body's centre of mass. */
  readonly centre: Vector;
  readonly fromMassCentre: Vector;
  readonly axis: Vector;
  /** m/s of the centre, and rad/s. */
  readonly velocity: Vector;
  readonly spin: Vector;
  /** In the wheel's plane: the level unit vector, or zero if it lies flat, and the one most nearly up. */
  readonly forward: Vector;
  readonly up: Vector;
}

export function discOf(tread: Given<Tread>, motion: BodyMotion): Disc {
  const spin = motion.angularVelocity;
  const fromMassCentre = rotate(motion.rotation, tread.centre);
  const axis = rotate(motion.rotation, tread.axis);
  const level = hypot(axis[0], axis[1]);
  const forward = scale([axis[1], negate(axis[0]), 0], select(less(1e-9, level), inverse(level)));
  return {
    centre: add(motion.position, fromMassCentre),
    fromMassCentre,
    axis,
    velocity: add(motion.velocity, cross(spin, fromMassCentre)),
    spin,
    forward,
    up: [times(axis[2], forward[1]), negate(times(axis[2], forward[0])), level],
  };
}

export type SurfaceFigures = Required<Omit<Surface, 'name' | 'soil'>>;

export function surfaceFigures({
  grip,
  peakSlip = 1,
  fallOff = 1,
  rollingResistance,
}: Surface): SurfaceFigures {
  return { grip, peakSlip, fallOff, rollingResistance };
}

export interface Patch {
  /** N along `normal`. When it is 0, only `deflection` means anything. */
  readonly load: Value;
  readonly normal: Vector;
  /** m, from the tyre's centre to where the load acts, and N·m that is left over about that point. */
  readonly arm: Vector;
  readonly moment: Vector;
  /** m, along the normal and averaged across the tread. */
  readonly deflection: Value;
}

/** One slice's contact. */
export interface Touch {
  /** m along the normal; 0 if it is clear. */
  readonly depth: Value;
  /** The growth of `depth` for each metre moved against the normal: 1 on a plane. */
  readonly gain: Value;
  /** The fraction of the tyre's stiffness that acts here. */
  readonly share: Value;
  readonly normal: Vector;
  /** m, from the tyre's centre to the contact. */
  readonly arm: Vector;
}

/** The contact of the slice at `offset` with a plane, in closed form. `along` is its arm's part on the axis. */
export function touchPlane(
  { radius, rounding }: Given<Tread>,
  { centre, axis }: Disc,
  offset: Value,
  plane: { readonly point: Vector; readonly normal: Vector },
): Pick<Touch, 'depth' | 'normal' | 'arm'> & { along: Value } {
  const { normal } = plane;
  const sinCamber = dot(normal, axis);
  const cosSquared = max(minus(1, square(sinCamber)), 0);
  // A parabola takes the corner off cos(camber), or a flat wheel would rattle like a coin.
  const widestSquared = max(cosSquared, square(rounding));
  const reach = over(radius, sqrt(widestSquared));
  const height = dot(sub(centre, plane.point), normal);
  const middle = minus(product(0.5, plus(cosSquared, widestSquared), reach), height);
  const along = plus(offset, times(reach, sinCamber));
  const arm = sub(scale(axis, along), scale(normal, plus(height, times(along, sinCamber))));
  return { depth: max(minus(middle, times(offset, sinCamber)), 0), normal, arm, along };
}

/** On ground that is all one plane through the origin, at rest. */
export function patchOnPlane(tread: Given<Tread>, disc: Disc, normal: Vector): Patch {
  const plane = { point: [0, 0, 0], normal };
  // m/s at which the centre leaves the plane, and the more for each metre along the axis.
  const rising = dot(disc.velocity, normal);
  const tilting = dot(disc.spin, cross(disc.axis, normal));
  const touches = tread.offsets.map((offset) => touchPlane(tread, disc, offset, plane));
  const pushes = touches.map(({ depth, along }) =>
    radialForce(tread.radial, depth, negate(plus(rising, times(along, tilting)))),
  );
  const offset = over(dot(pushes, tread.offsets), max(sum(pushes), TINY));
  return {
    load: over(sum(pushes), touches.length),
    normal,
    arm: touchPlane(tread, disc, offset, plane).arm,
    moment: [0, 0, 0],
    deflection: over(sum(touches.map(({ depth }) => depth)), touches.length),
  };
}

export function deflectionOf(touches: readonly Touch[]): Value {
  return sum(touches.map(({ share, depth }) => times(share, depth)));
}

/** Sums touches into one force at their load-weighted point. `groundVelocity` is in m/s. */
export function patchOf(
  tread: Given<Tread>,
  disc: Disc,
  touches: readonly Touch[],
  groundVelocity: Vector,
): Patch {
  const pushes = touches.map(({ depth, gain, share, normal, arm }) => {
    const parting = plus(
      dot(sub(disc.velocity, groundVelocity), normal),
      dot(disc.spin, cross(arm, normal)),
    );
    return product(share, gain, radialForce(tread.radial, depth, negate(times(gain, parting))));
  });
  const weighted = (read: (touch: Touch) => Vector): Vector =>
    add(...touches.map((touch, i) => scale(read(touch), pushes[i])));
  const force = weighted(({ normal }) => normal);
  const point = scale(
    weighted(({ arm }) => arm),
    inverse(max(sum(pushes), TINY)),
  );
  const load = length(force);
  return {
    load,
    normal: choose(isPositive(load), scale(force, inverse(load)), [0, 0, 1]),
    arm: point,
    moment: sub(
      weighted(({ arm, normal }) => cross(arm, normal)),
      cross(point, force),
    ),
    deflection: deflectionOf(touches),
  };
}
