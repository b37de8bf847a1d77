// The steering solved for one value of its leading joint, with the suspension held.

import { solve } from 'ml-matrix';
import { assemble } from '../../kinematics/assemble.ts';
import { atan2, cos, sin } from '../../math/elementary.ts';
import { compose, invert, toOuter, type Pose } from '../../math/pose.ts';
import { rotate } from '../../math/quat.ts';
import { mean } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import type { Configuration, Model } from '../../model/model.ts';
import { linkPoses } from '../../model/poses.ts';
import type { Wheel } from '../vehicle.ts';
import type { SteeringJoint } from './steering-joint.ts';

interface Stance {
  readonly model: Model;
  readonly nominal: Configuration;
  /** The vehicle frame in the world. */
  readonly frame: Pose;
  /** In the order of each joint's `yawRates`. */
  readonly wheels: readonly Wheel[];
}

export interface Linkage extends Stance {
  /** The leading joint, and the wheels that it turns. */
  readonly joint: number;
  readonly turned: readonly number[];
  /** rad of the fastest of them for each unit of the joint, at the nominal pose. */
  readonly gain: number;
  readonly followers: readonly SteeringJoint[];
  /** m, the x of the line across the vehicle on which followers put the centre of the turn. */
  readonly pivotLine: number;
}

export interface SteeringLock {
  readonly value: number;
  readonly configuration: Configuration;
  /** rad, left positive, for each wheel. */
  readonly angles: readonly number[];
  readonly curvature: number;
}

/** A configuration, with each wheel's angle and its centre in the vehicle frame. */
interface Attitude extends Pick<SteeringLock, 'configuration' | 'angles'> {
  readonly centres: readonly Vec3[];
}

/** rad of wheel angle to which followers are aimed, and the most tries at it. */
const AIM_TOLERANCE = 1e-7;
const MOST_AIMS = 12;
/** Of the longest: a joint whose wheels have less lever than this about the pivot line cannot lead. */
const LEAST_LEVER = 0.5;

function turnedBy({ yawRates }: SteeringJoint): number[] {
  return [...yawRates.keys()].filter((i) => yawRates[i] !== 0);
}

/** The first of `joints` leads, if its wheels are far enough fore or aft to set the turn. */
export function linkageOf(stance: Stance, joints: readonly SteeringJoint[]): Linkage {
  const { wheels } = stance;
  const fixed = wheels.filter(({ steered, castor }) => !steered && !castor);
  const pivotLine = fixed.length > 0 ? mean(fixed.map(({ position }) => position[0])) : 0;
  const levers = joints.map((joint) =>
    mean(turnedBy(joint).map((i) => Math.abs(wheels[i].position[0] - pivotLine))),
  );
  const leader = joints[levers.findIndex((lever) => lever >= LEAST_LEVER * Math.max(...levers))];
  return {
    joint: leader.joint,
    ...stance,
    turned: turnedBy(leader),
    gain: Math.max(...leader.yawRates.map(Math.abs)),
    followers: joints.filter((joint) => joint !== leader),
    pivotLine,
  };
}

function attitudeAt(linkage: Linkage, held: Map<number, number>, start: Configuration): Attitude {
  const { model, nominal, frame, wheels } = linkage;
  const configuration = assemble(model, held, start);
  const base = compose(invert(frame), nominal.base);
  const poses = linkPoses(model.joints, { ...configuration, base });
  const axes = wheels.map(({ link, axis }) => rotate(poses[link].quaternion, axis));
  return {
    configuration,
    angles: axes.map(([x, y], i) => (wheels[i].castor ? 0 : atan2(-x, y))),
    centres: wheels.map(({ link, centre }) => toOuter(poses[link], centre)),
  };
}

/** rad by which each wheel must turn to roll about the centre that the leading joint's wheels set. */
function misalignments({ turned, pivotLine }: Linkage, { angles, centres }: Attitude): number[] {
  const curvature = mean(
    turned.map((i) => {
      const [x, y] = centres[i];
      return sin(angles[i]) / ((x - pivotLine) * cos(angles[i]) + y * sin(angles[i]));
    }),
  );
  return centres.map(
    ([x, y], i) => atan2(curvature * (x - pivotLine), 1 - curvature * y) - angles[i],
  );
}

/** The yaw rate that, at 1 m/s forwards and the best sideways speed, leaves least side slip. */
function curvatureOf({ wheels }: Linkage, { angles, centres }: Attitude): number {
  const guiding = [...wheels.keys()].filter((i) => !wheels[i].castor);
  const rows = guiding.map((i) => {
    const [x, y] = centres[i];
    return [cos(angles[i]), x * cos(angles[i]) + y * sin(angles[i])];
  });
  const slips = guiding.map((i) => [sin(angles[i])]);
  return solve(rows, slips, true).get(1, 0);
}

export function lockAt(linkage: Linkage, value: number, start: Configuration): SteeringLock {
  const { nominal, wheels, joint, followers } = linkage;
  const held = new Map([[joint, value]]);
  for (const { springJoint } of wheels) {
    if (springJoint === undefined) continue;
    held.set(springJoint, nominal.coordinates[springJoint] as number);
  }

  let attitude = attitudeAt(linkage, held, start);
  for (let aim = 0; aim < MOST_AIMS && followers.length > 0; aim++) {
    const errors = misalignments(linkage, attitude);
    let worst = 0;
    for (const follower of followers) {
      const own = turnedBy(follower);
      const error = mean(own.map((i) => errors[i]));
      const now = attitude.configuration.coordinates[follower.joint] as number;
      held.set(follower.joint, now + mean(own.map((i) => errors[i] / follower.yawRates[i])));
      worst = Math.max(worst, Math.abs(error));
    }
    if (worst < AIM_TOLERANCE) break;
    attitude = attitudeAt(linkage, held, attitude.configuration);
  }
  const { configuration, angles } = attitude;
  return { value, configuration, angles, curvature: curvatureOf(linkage, attitude) };
}
