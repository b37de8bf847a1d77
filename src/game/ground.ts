// A game's colliders as ground for tyres: rays cast down at the nodes of a grid, and kept a while.

import type RAPIER from '@dimforge/rapier3d-compat';
import { setVector } from '../math/packed.ts';
import { readVec3, scale, ZERO, type Vec3 } from '../math/vec3.ts';
import {
  REFERENCE_SURFACE,
  type Ground,
  type GroundLoad,
  type GroundSample,
  type Surface,
} from '../world/ground.ts';
import type { Host } from './frame.ts';

/** m that a ray looks down. */
const DEPTH = 500;

/** Nodes are kept in a square of this many a side, which wraps round. */
const SIDE = 128;

/** s for which a node on something fixed is believed, so that changes to the level are noticed. */
const FIXED_LIFE = 0.25;

class Node {
  column = 0;
  row = 0;
  /** m, from where its ray started. */
  top = 0.5;
  expires = -Infinity;
  /** m at the time `since`, and the m/s of the material there. */
  height = 0.5;
  since = 0.5;
  readonly velocity = new Float64Array(3);
  surface = REFERENCE_SURFACE;
  /** Only if it is dynamic. */
  body: RAPIER.RigidBody | undefined = undefined;
}

export class HostGround implements Ground {
  /** s. The game's world stands still during a frame, so what moves is carried on from here. */
  time = 0;
  /** m. No ray starts higher, so a car that is put down under a bridge stays under it. */
  ceiling = Infinity;
  private frameStart = 0;
  private colliders: readonly RAPIER.Collider[] = [];
  private readonly host: Host;
  private readonly spacing: number;
  private readonly surfaceOf: (collider?: RAPIER.Collider) => Surface;
  private readonly nodes = Array.from({ length: SIDE * SIDE }, () => new Node());
  /** m, the height of the point that is being asked about. */
  private level = 0.5;
  private readonly point = new Float64Array(3);

  /** `spacing` is the m between nodes. */
  constructor(host: Host, spacing: number, surfaceOf: (collider?: RAPIER.Collider) => Surface) {
    this.host = host;
    this.spacing = spacing;
    this.surfaceOf = surfaceOf;
  }

  /** `near` is all that the car could meet in the frame. */
  beginFrame(near: readonly RAPIER.Collider[]): void {
    this.colliders = near.filter(this.host.bears);
    this.frameStart = this.time;
  }

  forget(): void {
    for (const node of this.nodes) node.expires = -Infinity;
  }

  height(x: number, y: number, z: number): number {
    setVector(this.point, x, y, z);
    this.heights(this.point, 1);
    return this.point[2];
  }

  heights(points: Float64Array, count: number): void {
    for (let at = 0; at < 3 * count; at += 3) {
      const x = points[at] / this.spacing;
      const y = points[at + 1] / this.spacing;
      const column = Math.floor(x) | 0;
      const row = Math.floor(y) | 0;
      this.level = Math.min(points[at + 2], this.ceiling);
      let total = 0;
      for (let corner = 0; corner < 4; corner++) {
        const east = corner & 1;
        const north = corner >> 1;
        const node = this.node(column + east, row + north);
        const weight = Math.abs(x - column + east - 1) * Math.abs(y - row + north - 1);
        total += weight * (node.height + node.velocity[2] * (this.time - node.since));
      }
      points[at + 2] = total;
    }
  }

  sample(x: number, y: number, z: number, out: GroundSample): void {
    const half = this.spacing / 2;
    const fallX = this.height(x - half, y, z) - this.height(x + half, y, z);
    const fallY = this.height(x, y - half, z) - this.height(x, y + half, z);
    const { velocity, surface } = this.nearest(x, y, z);
    out.height = this.height(x, y, z);
    const size = Math.sqrt(fallX * fallX + fallY * fallY + this.spacing * this.spacing);
    out.normalX = fallX / size;
    out.normalY = fallY / size;
    out.normalZ = this.spacing / size;
    out.velocityX = velocity[0];
    out.velocityY = velocity[1];
    out.velocityZ = velocity[2];
    out.surface = surface;
  }

  press({ point, force }: GroundLoad, seconds: number): void {
    const { frame } = this.host;
    const { body } = this.nearest(point[0], point[1], point[2] + this.spacing);
    if (!body?.isValid()) return;
    const impulse = frame.vectorOut(scale(readVec3(force, 0), -seconds));
    body.applyImpulseAtPoint(impulse, frame.vectorOut(readVec3(point, 0)), true);
  }

  private nearest(x: number, y: number, z: number): Node {
    this.level = Math.min(z, this.ceiling);
    return this.node(Math.round(x / this.spacing) | 0, Math.round(y / this.spacing) | 0);
  }

  private node(column: number, row: number): Node {
    const node = this.nodes[(column & (SIDE - 1)) * SIDE + (row & (SIDE - 1))];
    // A ray answers for all that it passed through, and for a little above.
    const holds = this.level <= node.top + this.spacing && this.level >= node.height;
    if (!holds || node.column !== column || node.row !== row || node.expires < this.frameStart) {
      node.column = column;
      node.row = row;
      this.cast(node);
    }
    return node;
  }

  private cast(node: Node): void {
    const { frame } = this.host;
    const [x, y] = [node.column * this.spacing, node.row * this.spacing];
    const { collider, depth } = castDown(this.host, this.colliders, [x, y, this.level]);
    const body = collider?.parent();
    const moves = body && !body.isFixed();
    node.top = this.level;
    node.height = this.level - depth;
    node.since = this.frameStart;
    node.expires = this.frameStart + (collider && !moves ? FIXED_LIFE : 0);
    node.surface = this.surfaceOf(collider);
    node.body = moves && body.isDynamic() ? body : undefined;
    const velocity = moves && body.velocityAtPoint(frame.vectorOut([x, y, node.height]));
    node.velocity.set(velocity ? frame.vectorIn(velocity) : ZERO);
  }
}

/** The first of `colliders` below a point, and the m down to it. */
export function castDown(
  { rapier, frame }: Host,
  colliders: readonly RAPIER.Collider[],
  start: Vec3,
): { collider?: RAPIER.Collider; depth: number } {
  const ray = new rapier.Ray(frame.vectorOut(start), frame.vectorOut([0, 0, -1]));
  let first: RAPIER.Collider | undefined;
  let depth = DEPTH;
  for (const collider of colliders) {
    const distance = collider.castRay(ray, depth, true);
    // Zero means that it stands higher than the start: a wall, for the wheel's collider to meet.
    if (distance > 0) [first, depth] = [collider, distance];
  }
  return { collider: first, depth };
}
