// Range rays against the ground and the field's solids.

import { square } from '../math/elementary.ts';
import { rotate } from '../math/quat.ts';
import { UNIT_X, type Vec3 } from '../math/vec3.ts';
import { readHeights, type Ground } from '../world/ground.ts';
import type { Solid } from '../world/world.ts';

/** m, what a ray reads when it meets nothing. */
export const RANGE = 20;

/** m between looks at the ground. A ray may pass through a crest that is shorter. */
const STRIDE = 1;

/** Looks that are asked for at once, so that a ray which ends early does not pay for the rest. */
const BATCH = 5;

/** Secant steps between the last look above the ground and the first below. */
const REFINEMENTS = 3;

/** An upright cylinder or box. */
interface Column {
  /** m: its middle, half its height, and the radius that holds it in plan. */
  readonly centre: Vec3;
  readonly halfHeight: number;
  readonly radius: number;
  /** A box's own x in the world, and half its sides. */
  readonly box?: { readonly axis: Vec3; readonly halfX: number; readonly halfY: number };
}

function columnOf({ shape, pose }: Solid): Column {
  const centre = pose.position;
  if (shape.type === 'cylinder') {
    return { centre, halfHeight: shape.length / 2, radius: shape.radius };
  }
  if (shape.type !== 'box') throw new Error(`a ray cannot meet a ${shape.type}`);
  const [halfX, halfY, halfHeight] = shape.size.map((side) => side / 2);
  const box = { axis: rotate(pose.quaternion, UNIT_X), halfX, halfY };
  return { centre, halfHeight, radius: Math.sqrt(halfX * halfX + halfY * halfY), box };
}

export class RangeFinder {
  private readonly ground: Ground;
  private readonly columns: readonly Column[];
  private near: readonly Column[] = [];
  private origin: Vec3 = [0, 0, 0];
  private readonly points = new Float64Array(3 * BATCH);
  /** m along the ray in hand, between which it may be inside the column in hand. */
  private entry = 0.5;
  private exit = 0.5;

  /** The solids are upright cylinders and boxes. */
  constructor(ground: Ground, solids: readonly Solid[]) {
    this.ground = ground;
    this.columns = solids.map(columnOf);
  }

  /** Sets where the next rays start: m, in the world. */
  moveTo(origin: Vec3): void {
    this.origin = origin;
    this.near = this.columns.filter(({ centre, radius }) => {
      return square(centre[0] - origin[0]) + square(centre[1] - origin[1]) < square(RANGE + radius);
    });
  }

  /** m to the first thing along a unit direction, or `RANGE`. */
  cast(direction: Vec3): number {
    let range = RANGE;
    for (const column of this.near) {
      this.entry = 0;
      this.exit = range;
      this.clipToColumn(column, direction);
      if (this.entry <= this.exit) range = this.entry;
    }
    return Math.min(range, this.castAtGround(direction, range));
  }

  private clipToColumn({ centre, halfHeight, radius, box }: Column, direction: Vec3): void {
    const x = this.origin[0] - centre[0];
    const y = this.origin[1] - centre[1];
    const dx = direction[0];
    const dy = direction[1];
    // The circle in plan: a cylinder's wall, and a quick way to miss a box.
    const level = dx * dx + dy * dy;
    const along = x * dx + y * dy;
    const outside = x * x + y * y - radius * radius;
    const discriminant = along * along - level * outside;
    if (discriminant < 0 || (outside > 0 && along >= 0)) {
      this.exit = -1;
      return;
    }
    if (level > 0) {
      this.entry = Math.max(this.entry, (-along - Math.sqrt(discriminant)) / level);
      this.exit = Math.min(this.exit, (-along + Math.sqrt(discriminant)) / level);
    }
    this.clipToSlab(this.origin[2] - centre[2], direction[2], halfHeight);
    if (!box) return;
    const [cos, sin] = box.axis;
    this.clipToSlab(cos * x + sin * y, cos * dx + sin * dy, box.halfX);
    this.clipToSlab(cos * y - sin * x, cos * dy - sin * dx, box.halfY);
  }

  /** Keeps the stretch in which |start + rate · distance| ≤ half. */
  private clipToSlab(start: number, rate: number, half: number): void {
    const first = (-half - start) / rate;
    const second = (half - start) / rate;
    this.entry = Math.max(this.entry, Math.min(first, second));
    this.exit = Math.min(this.exit, Math.max(first, second));
  }

  /** It need not look beyond `limit`. */
  private castAtGround(direction: Vec3, limit: number): number {
    const { origin, points } = this;
    let clearance = 0;
    for (let first = 0; (first - 1) * STRIDE < limit; first += BATCH) {
      for (let i = 0; i < BATCH; i++) this.putPoint(i, direction, (first + i) * STRIDE);
      readHeights(this.ground, points, BATCH);
      for (let i = 0; i < BATCH; i++) {
        const distance = (first + i) * STRIDE;
        const next = origin[2] + distance * direction[2] - points[3 * i + 2];
        if (next <= 0) return distance > 0 ? this.refine(direction, distance, clearance, next) : 0;
        clearance = next;
      }
    }
    return limit;
  }

  /** The ray is `above` the ground (m) a stride before `end`, and `under` it (negative) there. */
  private refine(direction: Vec3, end: number, above: number, under: number): number {
    let start = end - STRIDE;
    for (let i = 0; ; i++) {
      const distance = start + ((end - start) * above) / (above - under);
      if (i === REFINEMENTS) return distance;
      this.putPoint(0, direction, distance);
      const z = this.points[2];
      readHeights(this.ground, this.points, 1);
      const clearance = z - this.points[2];
      if (clearance > 0) {
        start = distance;
        above = clearance;
      } else {
        end = distance;
        under = clearance;
      }
    }
  }

  private putPoint(index: number, direction: Vec3, distance: number): void {
    for (let axis = 0; axis < 3; axis++) {
      this.points[3 * index + axis] = this.origin[axis] + distance * direction[axis];
    }
  }
}
