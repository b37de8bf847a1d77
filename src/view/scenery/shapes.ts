// The few shapes from which every model is put together. Lengths are in m.

import { fromAxes } from '../../math/quat.ts';
import { cross, distance, normalize, perpendicular, sub, type Vec3 } from '../../math/vec3.ts';
import type { Colour, Mesher, Vertex } from './mesher.ts';

/** A level rectangle, with its corners cut off by `chamfer`. Its colour runs up to the next one. */
export interface Storey {
  readonly z: number;
  readonly length: number;
  readonly width: number;
  readonly colour: Colour;
  readonly x?: number;
  readonly y?: number;
}

const QUADRANTS = [
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
];

function outline({ z, length, width, x = 0, y = 0 }: Storey, chamfer: number): Vec3[] {
  const points: Vec3[] = [];
  for (const [sx, sy] of QUADRANTS) {
    const [cornerX, cornerY] = [x + (sx * length) / 2, y + (sy * width) / 2];
    const onEnd: Vec3 = [cornerX, cornerY - sy * chamfer, z];
    const onSide: Vec3 = [cornerX - sx * chamfer, cornerY, z];
    if (chamfer === 0) points.push(onEnd);
    else if (sx === sy) points.push(onEnd, onSide);
    else points.push(onSide, onEnd);
  }
  return points;
}

/** A closed skin over storeys, from the lowest up. */
export function stack(mesh: Mesher, storeys: readonly Storey[], chamfer = 0): void {
  const rings = storeys.map((storey) => outline(storey, chamfer));
  const top = rings.length - 1;
  for (let i = 0; i < top; i++) {
    const [low, high] = [rings[i], rings[i + 1]];
    for (let j = 0; j < low.length; j++) {
      const next = (j + 1) % low.length;
      mesh.face([low[j], low[next], high[next], high[j]], storeys[i].colour);
    }
  }
  mesh.face(rings[0].toReversed(), storeys[0].colour);
  mesh.face(rings[top], storeys[top].colour);
}

/** A box whose underside is centred on `foot`. */
export function block(mesh: Mesher, foot: Vec3, size: Vec3, colour: Colour): void {
  const [[x, y, z], [length, width, height]] = [foot, size];
  stack(mesh, [
    { x, y, z, length, width, colour },
    { x, y, z: z + height, length, width, colour },
  ]);
}

/** A point of a turned outline. Its colour runs to the next one. */
export type LathePoint = readonly [radius: number, z: number, colour: Colour];

/** Turns an outline about z. Going up the outside, it faces outwards. */
export function lathe(mesh: Mesher, profile: readonly LathePoint[], sides: number): void {
  for (let i = 1; i < profile.length; i++) {
    const [[lowRadius, low, colour], [highRadius, high]] = [profile[i - 1], profile[i]];
    const slant = Math.hypot(highRadius - lowRadius, high - low);
    const [out, up] = [(high - low) / slant, (lowRadius - highRadius) / slant];
    const vertex = (side: number, radius: number, z: number): Vertex => {
      const angle = (2 * Math.PI * side) / sides;
      const [x, y] = [Math.cos(angle), Math.sin(angle)];
      return { point: [radius * x, radius * y, z], normal: [out * x, out * y, up], colour };
    };
    for (let side = 0; side < sides; side++) {
      const corners = [vertex(side, lowRadius, low)];
      if (lowRadius > 0) corners.push(vertex(side + 1, lowRadius, low));
      corners.push(vertex(side + 1, highRadius, high));
      if (highRadius > 0) corners.push(vertex(side, highRadius, high));
      mesh.polygon(corners);
    }
  }
}

/** An open tube between two points. */
export function rod(
  mesh: Mesher,
  [from, to]: readonly [Vec3, Vec3],
  radius: number,
  colour: Colour,
  { sides = 5, taper = 1 } = {},
): void {
  const axis = normalize(sub(to, from));
  const x = perpendicular(axis);
  const profile: LathePoint[] = [
    [radius, 0, colour],
    [radius * taper, distance(from, to), colour],
  ];
  const quaternion = fromAxes(x, cross(axis, x), axis);
  mesh.within({ position: from, quaternion }, () => lathe(mesh, profile, sides));
}

/** A rectangle in the plane z = 0, facing +z, from its lower left corner. */
export function patch(
  mesh: Mesher,
  [x, y]: readonly [number, number],
  [width, height]: readonly [number, number],
  colour: Colour,
): void {
  const corners: Vec3[] = [
    [x, y, 0],
    [x + width, y, 0],
    [x + width, y + height, 0],
    [x, y + height, 0],
  ];
  mesh.face(corners, colour);
}
