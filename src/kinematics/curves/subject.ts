// What suspension curves are taken of: one axle of a model, or one corner with its mirror image.

import type { Pose } from '../../math/pose.ts';
import type { Vec3 } from '../../math/vec3.ts';
import type { Model } from '../../model/model.ts';

export interface BenchHub {
  /** Such as `fl`. */
  readonly label: string;
  /** 1 on the left, -1 on the right. */
  readonly side: 1 | -1;
  /** The wheel, or any link that carries it. */
  readonly link: number;
  /** The wheel's centre (m) and its unit axis, pointing outboard, in that link's frame. */
  readonly centre: Vec3;
  readonly axis: Vec3;
  /** m from the centre to the ground. Without it nothing at the contact patch is known. */
  readonly radius?: number;
  readonly springJoint?: number;
  /** Joints that take no part: the wheel's spin, and slides that stand for the tyre. */
  readonly idleJoints: readonly number[];
}

export interface SteeringInput {
  /** With a rack, a position is its shift along +y in m; otherwise the steering joint's, in rad. */
  readonly rack: boolean;
  /** The positions at the two locks, ascending, if they are known. */
  readonly range?: readonly [number, number];
  /** The coordinates of the joints that steer, by index. */
  jointsAt(position: number): ReadonlyMap<number, number>;
}

/** What percentages need to know of the whole car. */
interface Proportions {
  /** m */
  readonly wheelbase?: number;
  /** m, the z of the centre of mass in `frame`. */
  readonly centreOfMassZ?: number;
  /** This axle's part of the braking and of the driving force, 0 to 1. */
  readonly brakeShare?: number;
  readonly driveShare?: number;
}

export interface CurveSubject extends Proportions {
  /** Its loops are shut at its nominal pose, which is zero travel. */
  readonly model: Model;
  /** In the root link: x forward, y left and z up. */
  readonly frame: Pose;
  readonly front: boolean;
  readonly hub: BenchHub;
  /** If absent, the other side is taken to be this one's mirror image in the plane y = 0. */
  readonly opposite?: BenchHub;
  readonly steering?: SteeringInput;
  /** N or N·m along the hub's spring joint at a coordinate, beyond that joint's linear spring. */
  readonly progression?: (position: number) => number;
  /** m, the travel at full droop and at full bump, if no joint's limits say it. */
  readonly travel?: readonly [number, number];
}
