// A small modelling kit. Every shape is a closed surface that faces outward.

import type { Mesh, Triangle } from '../../formats/mesh.ts';
import { toOuter, type Pose } from '../../math/pose.ts';
import {
  add,
  addScaled,
  cross,
  normalize,
  perpendicular,
  reject,
  sub,
  type Vec3,
} from '../../math/vec3.ts';
import { frameAlong } from '../frames.ts';

export type Point2 = readonly [number, number];

/** `count` angles (rad), evenly round a circle. */
export function anglesRound(count: number): number[] {
  return Array.from({ length: count }, (_, i) => (2 * Math.PI * i) / count);
}

/** The wall through `rings` of equally many points, each anticlockwise seen from the next. */
function skin(rings: readonly (readonly Vec3[])[]): Triangle[] {
  const triangles: Triangle[] = [];
  for (let r = 1; r < rings.length; r++) {
    const [near, far] = [rings[r - 1], rings[r]];
    for (let i = 0; i < near.length; i++) {
      const next = (i + 1) % near.length;
      triangles.push([near[i], near[next], far[next]], [near[i], far[next], far[i]]);
    }
  }
  return triangles;
}

function fan(ring: readonly Vec3[]): Triangle[] {
  return ring.slice(2).map((point, i) => [ring[0], ring[i + 1], point]);
}

/** `skin`, shut at both ends. The first and last rings must be flat and convex. */
export function loft(rings: readonly (readonly Vec3[])[]): Mesh {
  return [...fan(rings[0].toReversed()), ...skin(rings), ...fan(rings[rings.length - 1])];
}

/** The mesh, given in the frame `pose`, in the outer frame. */
export function placed(mesh: Mesh, pose: Pose): Mesh {
  return mesh.map(([a, b, c]) => [toOuter(pose, a), toOuter(pose, b), toOuter(pose, c)]);
}

/**
 * Turns a profile of [radius, z] about the z axis. The profile runs anticlockwise (up the outside),
 * and either starts and ends on the axis or ends where it started.
 */
export function lathe(profile: readonly Point2[], sides: number = 12): Mesh {
  const angles = anglesRound(sides);
  const ring = ([radius, z]: Point2): Vec3[] =>
    angles.map((angle) => [radius * Math.cos(angle), radius * Math.sin(angle), z]);
  return skin(profile.map(ring));
}

/** Round steps along z, end to end: each is [radius, z at which it ends], from `start` upward. */
export function stepped(start: number, steps: readonly Point2[], sides: number = 12): Mesh {
  const profile: Point2[] = [[0, start]];
  let z = start;
  for (const [radius, end] of steps) {
    profile.push([radius, z], [radius, end]);
    z = end;
  }
  return lathe([...profile, [0, z]], sides);
}

/** A convex, anticlockwise outline of [x, y], made `thickness` deep about z = 0. */
export function extrusion(outline: readonly Point2[], thickness: number): Mesh {
  const ring = (z: number): Vec3[] => outline.map(([x, y]) => [x, y, z]);
  return loft([ring(-thickness / 2), ring(thickness / 2)]);
}

/** A round bar through `path`. The radius is one for all points, or one for each. */
export function tube(
  path: readonly Vec3[],
  radius: number | readonly number[],
  sides: number = 10,
): Mesh {
  const legs = path.slice(1).map((point, i) => normalize(sub(point, path[i])));
  const angles = anglesRound(sides);
  let x = perpendicular(legs[0]);
  const rings = path.map((centre, i) => {
    const tangent = normalize(add(legs[i - 1] ?? legs[i], legs[i] ?? legs[i - 1]));
    // Each ring starts from the last one's axes, so that the tube does not twist.
    x = normalize(reject(x, tangent));
    const y = cross(tangent, x);
    const size = typeof radius === 'number' ? radius : radius[i];
    return angles.map((angle) =>
      addScaled(addScaled(centre, x, size * Math.cos(angle)), y, size * Math.sin(angle)),
    );
  });
  return loft(rings);
}

/** A short cylinder about `axis`, centred on `centre`: a bush, an eye or a disc. */
export function boss(
  centre: Vec3,
  axis: Vec3,
  radius: number,
  width: number,
  sides: number = 12,
): Mesh {
  return placed(stepped(-width / 2, [[radius, width / 2]], sides), frameAlong(centre, axis));
}

export function ball(centre: Vec3, radius: number): Mesh {
  const bands = 5;
  const profile = Array.from({ length: bands + 1 }, (_, i): Point2 => {
    const angle = (Math.PI * i) / bands;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
  return placed(lathe(profile, 10), frameAlong(centre, [0, 0, 1]));
}

/** A coil spring with closed ends that fills z from 0 to `height`. `radius` is to the wire's centre. */
export function helix(radius: number, wireRadius: number, height: number, turns: number): Mesh {
  const stepsPerTurn = 10;
  const closedPitch = 2 * wireRadius;
  const openRise = height - 2 * wireRadius - turns * closedPitch;
  const path = Array.from({ length: turns * stepsPerTurn + 1 }, (_, step): Vec3 => {
    const turn = step / stepsPerTurn;
    // The first and last three quarters of a turn lie flat on their seats.
    const open = Math.min(Math.max((turn - 0.75) / (turns - 1.5), 0), 1);
    const z = wireRadius + turn * closedPitch + open * openRise;
    return [radius * Math.cos(2 * Math.PI * turn), radius * Math.sin(2 * Math.PI * turn), z];
  });
  return tube(path, wireRadius, 6);
}
