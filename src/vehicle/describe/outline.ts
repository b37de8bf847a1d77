// The size of a body that is round about an axis, from its shapes or from its inertia.

import { inertiaAbout } from '../../engine/wheel-inertia.ts';
import { cos } from '../../math/elementary.ts';
import { principalAxes, times } from '../../math/mat3.ts';
import { toOuter } from '../../math/pose.ts';
import { fromAxisAngle, rotate } from '../../math/quat.ts';
import { DEGREE } from '../../math/scalar.ts';
import {
  cross,
  dot,
  length,
  perpendicular,
  reject,
  scale,
  UNIT_Z,
  type Vec3,
} from '../../math/vec3.ts';
import type { Link, Shape } from '../../model/model.ts';

/** A disc about an axis through the body's origin. All in m. */
export interface WheelOutline {
  readonly radius: number;
  readonly width: number;
  /** Of its middle, along the axis. */
  readonly offset: number;
}

const COAXIAL = cos(3 * DEGREE);
/** How far from the axis a round thing's centre may lie, as a fraction of its radius. */
const RUN_OUT = 0.05;
/** Shapes this close to the largest radius are part of the tread; smaller ones are hubs. */
const TREAD = 0.98;
/** Of the spin inertia. */
const MOST_LOPSIDED = 0.1;
/** Width over radius, where nothing tells it. */
export const USUAL_WIDTH = 0.7;

/** A hull is round if it reaches alike, to within `OUT_OF_ROUND`, in this many directions. */
const SPOKES = 24;
const OUT_OF_ROUND = 0.1;

function hullOutline(corners: readonly Vec3[], axis: Vec3): WheelOutline | undefined {
  const reach = (direction: Vec3): number =>
    corners.reduce((most, corner) => Math.max(most, dot(corner, direction)), -Infinity);
  const first = perpendicular(axis);
  const reaches = Array.from({ length: SPOKES }, (_, spoke) =>
    reach(rotate(fromAxisAngle(axis, (2 * Math.PI * spoke) / SPOKES), first)),
  );
  // The corners lie on the circle that the mesh stands for; its flats lie inside.
  const radius = corners.reduce((most, corner) => Math.max(most, length(reject(corner, axis))), 0);
  if (!(Math.min(...reaches) > (1 - OUT_OF_ROUND) * radius)) return undefined;
  const [from, to] = [-reach(scale(axis, -1)), reach(axis)];
  return { radius, width: to - from || USUAL_WIDTH * radius, offset: (from + to) / 2 };
}

function shapeOutline({ origin, geometry }: Shape, axis: Vec3): WheelOutline | undefined {
  if (geometry.type === 'box') return undefined;
  if (geometry.type === 'mesh') {
    const corners = geometry.hull?.map((corner) => toOuter(origin, corner));
    return corners && hullOutline(corners, axis);
  }
  const { radius } = geometry;
  if (radius <= 0 || length(reject(origin.position, axis)) > RUN_OUT * radius) return undefined;
  const offset = dot(origin.position, axis);
  if (geometry.type === 'sphere') return { radius, width: USUAL_WIDTH * radius, offset };
  if (Math.abs(dot(rotate(origin.quaternion, UNIT_Z), axis)) < COAXIAL) return undefined;
  return { radius, width: geometry.length || USUAL_WIDTH * radius, offset };
}

/** The outline of the largest coaxial collision shapes, or failing those, visual ones. */
export function drawnOutline(body: Link, axis: Vec3): WheelOutline | undefined {
  for (const shapes of [body.collisions, body.visuals]) {
    const round = shapes.flatMap((shape) => shapeOutline(shape, axis) ?? []);
    if (round.length === 0) continue;
    const radius = Math.max(...round.map((outline) => outline.radius));
    const tread = round.filter((outline) => outline.radius >= TREAD * radius);
    const from = Math.min(...tread.map(({ offset, width }) => offset - width / 2));
    const to = Math.max(...tread.map(({ offset, width }) => offset + width / 2));
    return { radius, width: to - from, offset: (from + to) / 2 };
  }
  return undefined;
}

/** Whether the body's inertias across the axis differ by much, as when its tensor lies askew. */
export function isLopsided(body: Link, axis: Vec3): boolean {
  const u = perpendicular(axis);
  const v = cross(axis, u);
  const difference = inertiaAbout(body, u) - inertiaAbout(body, v);
  const product = 2 * dot(u, times(body.inertia, v));
  return length([difference, product, 0]) > MOST_LOPSIDED * inertiaAbout(body, axis);
}

/** The solid cylinder with the body's mass and spin inertia, if the body is balanced like a wheel. */
export function inertialOutline(body: Link, axis: Vec3): WheelOutline | undefined {
  const spin = inertiaAbout(body, axis);
  if (!(body.mass > 0 && spin > 0)) return undefined;
  const radius = Math.sqrt((2 * spin) / body.mass);
  const [least, middle, most] = principalAxes(body.inertia).values;
  const balanced = length(reject(body.com, axis)) <= RUN_OUT * radius;
  if (!balanced || spin < 0.95 * most || least < 0.9 * middle) return undefined;
  return { radius, width: USUAL_WIDTH * radius, offset: dot(body.com, axis) };
}
