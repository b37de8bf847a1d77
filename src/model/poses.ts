import { compose, IDENTITY, type Pose } from '../math/pose.ts';
import { fromAxisAngle, NO_ROTATION } from '../math/quat.ts';
import { scale, ZERO } from '../math/vec3.ts';
import type { Configuration, Coordinate, Joint } from './model.ts';

/** The child's frame in the joint frame. */
export function jointMotion(joint: Joint, coordinate: Coordinate): Pose {
  if (typeof coordinate !== 'number') return { position: ZERO, quaternion: coordinate };
  if (joint.type === 'prismatic') {
    return { position: scale(joint.axis, coordinate), quaternion: NO_ROTATION };
  }
  if (joint.type === 'revolute') {
    return { position: ZERO, quaternion: fromAxisAngle(joint.axis, coordinate) };
  }
  return IDENTITY;
}

/** Forward kinematics of the tree: every link's pose in the world. Loops are not looked at. */
export function linkPoses(joints: readonly Joint[], configuration: Configuration): Pose[] {
  const poses = [configuration.base];
  joints.forEach((joint, index) => {
    const frame = compose(poses[joint.parent], joint.origin);
    poses.push(compose(frame, jointMotion(joint, configuration.coordinates[index])));
  });
  return poses;
}
