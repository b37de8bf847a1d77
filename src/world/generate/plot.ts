import type { Pose } from '../../math/pose.ts';
import { fromAxisAngle } from '../../math/quat.ts';
import { UNIT_Z, type Vec3 } from '../../math/vec3.ts';
import type { CircuitSolid } from '../circuit.ts';
import type { Grid } from '../grid.ts';
import type { Spot } from '../world.ts';
import { Claims } from './claims.ts';
import type { Course } from './course.ts';
import { valueAt } from './fields.ts';
import { offsetFrom, type Point } from './plane.ts';
import { distanceToPad, type Road } from './road.ts';

/** m that a solid reaches below the lowest ground under it. */
const FOOTING = 0.05;

type KindWith<Type> = Extract<CircuitSolid, { shape: { type: Type } }>['kind'];
type BoxKind = KindWith<'box'>;
type CylinderKind = Exclude<CircuitSolid['kind'], BoxKind | 'boulder'>;

export function uprightPose({ x, y, heading }: Spot, z: number): Pose {
  return { position: [x, y, z], quaternion: fromAxisAngle(UNIT_Z, heading) };
}

/** The ground as it fills up: which parts are taken, and the solids that stand on it. */
export class LandUse<Plan extends Road = Course> {
  readonly heights: Grid;
  readonly course: Plan;
  readonly solids: CircuitSolid[] = [];
  private readonly claims = new Claims();
  private readonly centreLine = new Claims();

  constructor(heights: Grid, course: Plan) {
    this.heights = heights;
    this.course = course;
    course.x.forEach((x, station) => this.centreLine.add({ x, y: course.y[station] }, 0));
  }

  heightAt({ x, y }: Point): number {
    return valueAt(this.heights, x, y);
  }

  /** Whether the centre line is at least `distance` m away. */
  isOffTrack(point: Point, distance: number): boolean {
    return this.centreLine.isFree(point, distance);
  }

  /** m to the nearest pad; negative on one. */
  toPad({ x, y }: Point): number {
    return Math.min(...Object.values(this.course.pads).map((pad) => distanceToPad(pad, x, y)));
  }

  isFree(point: Point, radius: number): boolean {
    return this.claims.isFree(point, radius);
  }

  claim(point: Point, radius: number): void {
    this.claims.add(point, radius);
  }

  /** Claims a strip, as a row of discs. */
  claimStrip(spot: Spot, length: number, width: number): void {
    const discs = Math.ceil(length / Math.max(width, 1));
    const pitch = length / discs;
    for (let i = 0; i < discs; i++) {
      const centre = offsetFrom(spot, spot.heading, (i + 0.5) * pitch - length / 2, 0);
      this.claim(centre, Math.sqrt(pitch * pitch + width * width) / 2);
    }
  }

  /** The z of the centre, and the full height, of something that stands `height` m tall. */
  private footing(spot: Spot, length: number, width: number, height: number): [number, number] {
    const corners = [-0.5, 0.5].flatMap((ahead) =>
      [-0.5, 0.5].map((left) => offsetFrom(spot, spot.heading, ahead * length, left * width)),
    );
    const bottom = Math.min(...[spot, ...corners].map((point) => this.heightAt(point))) - FOOTING;
    const top = this.heightAt(spot) + height;
    return [(top + bottom) / 2, top - bottom];
  }

  standBox(kind: BoxKind, spot: Spot, [length, width, height]: Vec3): void {
    const [z, fullHeight] = this.footing(spot, length, width, height);
    const size: Vec3 = [length, width, fullHeight];
    this.solids.push({ kind, shape: { type: 'box', size }, pose: uprightPose(spot, z) });
    this.claimStrip(spot, length, width);
  }

  /** A box held up by other solids, with its underside `clearance` m above the ground. */
  hangBox(kind: BoxKind, spot: Spot, size: Vec3, clearance: number): void {
    const pose = uprightPose(spot, this.heightAt(spot) + clearance + size[2] / 2);
    this.solids.push({ kind, shape: { type: 'box', size }, pose });
  }

  standCylinder(kind: CylinderKind, spot: Spot, radius: number, height: number): void {
    const [z, length] = this.footing(spot, 2 * radius, 2 * radius, height);
    const pose = uprightPose(spot, z);
    this.solids.push({ kind, shape: { type: 'cylinder', radius, length }, pose });
    this.claim(spot, radius);
  }
}
