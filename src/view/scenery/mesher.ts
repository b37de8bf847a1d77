// Collects coloured triangles into one geometry. Faces wind anticlockwise seen from outside.

import { BufferGeometry, Color, Float32BufferAttribute } from 'three';
import { compose, IDENTITY, toOuter, type Pose } from '../../math/pose.ts';
import { fromRpy, rotate } from '../../math/quat.ts';
import { cross, length, scale, sub, UNIT_Z, ZERO, type Vec3 } from '../../math/vec3.ts';

/** Linear red, green and blue. */
export type Colour = Vec3;
export type Uv = readonly [u: number, v: number];

/** From the usual 0xrrggbb. */
export function rgb(hex: number): Colour {
  const { r, g, b } = new Color(hex);
  return [r, g, b];
}

export interface Vertex {
  readonly point: Vec3;
  readonly normal: Vec3;
  readonly colour: Colour;
  readonly uv?: Uv;
}

const NO_UV: Uv = [0, 0];

export function posed(position: Vec3, rpy: Vec3 = ZERO): Pose {
  return { position, quaternion: fromRpy(rpy) };
}

export class Mesher {
  private readonly points: number[] = [];
  private readonly normals: number[] = [];
  private readonly colours: number[] = [];
  private readonly uvs: number[] = [];
  private readonly indices: number[] = [];
  private frame = IDENTITY;

  /** Whatever `build` adds is given in the frame `pose`. */
  within(pose: Pose, build: () => void): void {
    const outer = this.frame;
    this.frame = compose(outer, pose);
    build();
    this.frame = outer;
  }

  /** A convex polygon. */
  polygon(vertices: readonly Vertex[]): void {
    const first = this.points.length / 3;
    for (const { point, normal, colour, uv } of vertices) {
      this.add(point, normal, colour, uv ?? NO_UV);
    }
    this.fan(first, vertices.length);
  }

  /** A flat convex polygon of one colour. */
  face(points: readonly Vec3[], colour: Colour): void {
    // Crossing the diagonals also serves a quadrilateral of which one edge has shrunk to nothing.
    const across = cross(sub(points[2], points[0]), sub(points[points.length - 1], points[1]));
    const size = length(across);
    const normal = size > 0 ? scale(across, 1 / size) : UNIT_Z;
    const first = this.points.length / 3;
    for (const point of points) this.add(point, normal, colour, NO_UV);
    this.fan(first, points.length);
  }

  geometry(): BufferGeometry {
    return new BufferGeometry()
      .setAttribute('position', new Float32BufferAttribute(this.points, 3))
      .setAttribute('normal', new Float32BufferAttribute(this.normals, 3))
      .setAttribute('color', new Float32BufferAttribute(this.colours, 3))
      .setAttribute('uv', new Float32BufferAttribute(this.uvs, 2))
      .setIndex(this.indices);
  }

  private add(point: Vec3, normal: Vec3, colour: Colour, uv: Uv): void {
    const { frame } = this;
    const p = frame === IDENTITY ? point : toOuter(frame, point);
    const n = frame === IDENTITY ? normal : rotate(frame.quaternion, normal);
    this.points.push(p[0], p[1], p[2]);
    this.normals.push(n[0], n[1], n[2]);
    this.colours.push(colour[0], colour[1], colour[2]);
    this.uvs.push(uv[0], uv[1]);
  }

  private fan(first: number, count: number): void {
    for (let i = 2; i < count; i++) this.indices.push(first, first + i - 1, first + i);
  }
}
