// One wheel on the bench, and what can be measured of it alone. Vectors are in the subject's frame.

import { atan2 } from '../../math/elementary.ts';
import { toOuter, type Pose } from '../../math/pose.ts';
import { conjugate, multiply, rotate, unrotate, type Quat } from '../../math/quat.ts';
import { addScaled, cross, dot, length, normalize, scale, sub } from '../../math/vec3.ts';
import { UNIT_Z, type Vec3 } from '../../math/vec3.ts';
import type { Model } from '../../model/model.ts';
import { along, angularJacobian, pointJacobian, velocityFrom } from '../freedoms.ts';
import { motionAlong, motionsWithout } from '../motions.ts';
import { anatomyOf, spotIn, type Anatomy, type Ball, type LinkPoint } from './anatomy.ts';
import type { Bench, BenchPose } from './bench.ts';
import type { BenchHub } from './subject.ts';

/** m of travel over which the motion ratio is differenced. */
const RATE_STEP = 1e-6;

/** The velocities of the upright: `spin` in rad/s, and m/s at the wheel's centre. */
export interface Screw {
  readonly spin: Vec3;
  readonly velocity: Vec3;
}

export interface Line {
  readonly point: Vec3;
  /** A unit vector. */
  readonly direction: Vec3;
}

export interface Springing {
  /** m (rad for a torsion spring) by which the spring is compressed from zero travel. */
  readonly compression: number;
  /** Its compression for a unit of the wheel's rise. */
  readonly ratio: number;
  /** N/m at the wheel; 0 if the joint has no spring. */
  readonly wheelRate: number;
}

function span(poses: readonly Pose[], [from, to]: readonly [LinkPoint, LinkPoint]): Vec3 {
  return sub(spotIn(poses, to), spotIn(poses, from));
}

function angleBetween(a: Vec3, b: Vec3): number {
  return atan2(length(cross(a, b)), dot(a, b));
}

/** The joints between the root and a link that are not fixed. */
function movingJointsTo(model: Model, link: number): number[] {
  if (link === 0) return [];
  const { parent, type } = model.joints[link - 1];
  return [...movingJointsTo(model, parent), ...(type === 'fixed' ? [] : [link - 1])];
}

export class BenchCorner {
  readonly bench: Bench;
  readonly hub: BenchHub;
  readonly anatomy: Anatomy;
  /** Its place among the bench's hubs. */
  readonly index: number;
  /** Whether one moving part carries both of the axle's wheels. */
  readonly onBeam: boolean;
  private readonly allUp: readonly number[];

  constructor(bench: Bench, index: number) {
    this.bench = bench;
    this.index = index;
    this.hub = bench.hubs[index];
    this.anatomy = anatomyOf(bench.model, bench.nominal.posture.poses, this.hub);
    this.allUp = bench.hubs.map(() => 1);
    const [own, other = []] = bench.hubs.map(({ link }) => movingJointsTo(bench.model, link));
    this.onBeam = own.some((joint) => other.includes(joint));
  }

  /** The wheel's centre and its outboard axis. */
  spindle({ posture }: BenchPose): Line {
    const pose = posture.poses[this.hub.link];
    return {
      point: toOuter(pose, this.hub.centre),
      direction: rotate(pose.quaternion, this.hub.axis),
    };
  }

  /** While this wheel rises at 1 m/s, and one that is linked to it at `otherRise`. */
  screw(stance: BenchPose, otherRise: number): Screw {
    const rises = this.bench.hubs.map((_, i) => (i === this.index ? 1 : otherRise));
    return this.screwOf(stance, this.bench.motion(stance, rises));
  }

  /** Through two balls if it has them; otherwise the axis that it turns about as it is steered. */
  steeringAxis(stance: BenchPose): Line | undefined {
    const { posture } = stance;
    const upward = (point: Vec3, way: Vec3): Line => ({
      point,
      direction: normalize(way[2] < 0 ? scale(way, -1) : way),
    });
    if (this.anatomy.kingpin) {
      const [a, b] = this.anatomy.kingpin.map((spot) => spotIn(posture.poses, spot));
      return upward(a, sub(b, a));
    }
    const held = this.bench.hubs.flatMap((hub) => [hub.idleJoints, hub.springJoint ?? []].flat());
    const yaws = along(angularJacobian(posture, this.hub.link), UNIT_Z);
    const { spin, velocity } = this.screwOf(
      stance,
      motionAlong(motionsWithout(posture, held), yaws),
    );
    if (Math.abs(spin[2]) < Math.max(1e-6, length(spin) / 2)) return undefined;
    const centre = this.spindle(stance).point;
    return upward(addScaled(centre, cross(spin, velocity), 1 / dot(spin, spin)), spin);
  }

  /** m between the damper's eyes. */
  shockLength({ posture }: BenchPose): number | undefined {
    const { eyes } = this.anatomy;
    return eyes && length(span(posture.poses, eyes));
  }

  /** The wheel carries F·r, with spring force F and ratio r, so its rate is k·r² + F·dr/dz. */
  springing(stance: BenchPose): Springing | undefined {
    const { bench, allUp } = this;
    const joint = this.hub.springJoint;
    if (joint === undefined || !bench.sprung) return undefined;
    const { column, rate } = bench.freedoms;
    const ratioOf = (motion: number[]): number => rate[joint] * motion[column[joint]];
    const bumpward = Math.sign(ratioOf(bench.motion(bench.nominal, allUp)));
    const ratio = ratioOf(bench.motion(stance, allUp));
    const change = (ratioOf(bench.motionAfter(stance, allUp, RATE_STEP)) - ratio) / RATE_STEP;
    const { stiffness, springRest } = bench.model.joints[joint];
    const position = stance.coordinates[joint] as number;
    const force = (at: number): number =>
      stiffness * (at - (springRest as number)) - (bench.subject.progression?.(at) ?? 0);
    const slope = (force(position + RATE_STEP) - force(position - RATE_STEP)) / (2 * RATE_STEP);
    return {
      compression: bumpward * (position - (bench.nominal.coordinates[joint] as number)),
      ratio: bumpward * ratio,
      wheelRate: slope * ratio * ratio + force(position) * change,
    };
  }

  /** rad by which a ball joint has tilted from zero travel and straight steering. */
  tilt(stance: BenchPose, { links, stud, bolt }: Ball): number {
    const both = [this.bench.nominal, stance].map(({ posture }) => posture.poses);
    if (stud && bolt) {
      const [before, now] = both.map((poses) => angleBetween(span(poses, stud), span(poses, bolt)));
      return Math.abs(now - before);
    }
    if (stud) {
      const other = links[0] === stud[0].link ? links[1] : links[0];
      const [before, now] = both.map((poses) =>
        unrotate(poses[other].quaternion, span(poses, stud)),
      );
      return angleBetween(before, now);
    }
    const [before, now] = both.map((poses): Quat =>
      multiply(conjugate(poses[links[0]].quaternion), poses[links[1]].quaternion),
    );
    const [x, y, z, w] = multiply(conjugate(before), now);
    return 2 * atan2(length([x, y, z]), Math.abs(w));
  }

  private screwOf(stance: BenchPose, motion: readonly number[]): Screw {
    const { posture } = stance;
    const { link } = this.hub;
    return {
      spin: velocityFrom(angularJacobian(posture, link), motion),
      velocity: velocityFrom(pointJacobian(posture, link, this.spindle(stance).point), motion),
    };
  }
}
