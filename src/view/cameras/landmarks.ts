// The places on a car that cameras aim at, found from its mechanism. All are in the vehicle frame.

import { compose, invert, toOuter, type Pose } from '../../math/pose.ts';
import { rotate } from '../../math/quat.ts';
import { add, distance, lerp, type Vec3 } from '../../math/vec3.ts';
import type { Model, Shape } from '../../model/model.ts';
import { linkPoses } from '../../model/poses.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';

export interface Landmarks {
  /** m, the measure of every camera distance: about the wheelbase. */
  readonly size: number;
  /** m, of its highest point. */
  readonly height: number;
  readonly middle: Vec3;
  /** The middle of the rear left suspension, and the room (m) that it takes up. */
  readonly corner: Vec3;
  readonly cornerSize: number;
  readonly eye: Vec3;
}

/** From a steering wheel's centre to the driver's eye, m, in a car of full size. */
const WHEEL_TO_EYE: Vec3 = [-0.52, 0, 0.3];
/** m, the wheelbase below which nobody sits inside. */
const SMALLEST_MANNED = 1.2;

/** m, the height of a shape's top. A mesh's size is not known here, so its origin stands for it. */
function topOf(link: Pose, { origin, geometry }: Shape): number {
  const { position, quaternion } = compose(link, origin);
  const rise = (vector: Vec3): number => Math.abs(rotate(quaternion, vector)[2]);
  if (geometry.type === 'mesh') return position[2];
  if (geometry.type === 'box') {
    const [x, y, z] = geometry.size;
    return position[2] + (rise([x, 0, 0]) + rise([0, y, 0]) + rise([0, 0, z])) / 2;
  }
  const half = geometry.type === 'sphere' ? 0 : rise([0, 0, geometry.length / 2]);
  return position[2] + half + geometry.radius;
}

/** A steering wheel is a hinge that leads the steering, above the wheels and pointing along the car. */
function findSteeringWheel(model: Model, vehicle: Vehicle, poses: Pose[]): Vec3 | undefined {
  if (!vehicle.steering || vehicle.wheelbase < SMALLEST_MANNED) return undefined;
  const { type, axis, child } = model.joints[vehicle.steering.joint];
  const { position, quaternion } = poses[child];
  const lengthwise = Math.abs(rotate(quaternion, axis)[0]) > 0.5;
  const raised = position[2] > 1.5 * vehicle.wheels[0].position[2];
  return type === 'revolute' && lengthwise && raised ? position : undefined;
}

/** m, the least size of a mechanism, which may be no more than one point. */
const SMALLEST = 0.05;

function reachOf({ geometry }: Shape): number {
  if (geometry.type === 'box') return Math.max(...geometry.size) / 2;
  if (geometry.type === 'mesh') return 0;
  return geometry.radius + (geometry.type === 'sphere' ? 0 : geometry.length / 2);
}

/** A mechanism without wheels is measured by the box round its joints, masses and shapes. */
function mechanismLandmarks(model: Model, poses: readonly Pose[]): Landmarks {
  const points = model.links.flatMap(({ com, collisions, visuals }, i) => {
    const shapes = [...collisions, ...visuals].flatMap((shape) => {
      const pose = compose(poses[i], shape.origin);
      const reach = reachOf(shape) / 2;
      const hull = shape.geometry.type === 'mesh' ? (shape.geometry.hull ?? []) : [];
      const ends = [-reach, reach].map((by) => add(pose.position, [by, by, by]));
      return [...ends, ...hull.map((corner) => toOuter(pose, corner))];
    });
    return [poses[i].position, toOuter(poses[i], com), ...shapes];
  });
  const [low, high] = [Math.min, Math.max].map((pick) =>
    points.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])]),
  );
  const size = Math.max(SMALLEST, distance(low, high));
  const middle = lerp(low, high, 0.5);
  const eye = add(middle, [-size, 0, size / 4]);
  return { size, height: high[2] - low[2], middle, corner: middle, cornerSize: size, eye };
}

export function findLandmarks(model: Model, vehicle: Vehicle): Landmarks {
  const inWorld = linkPoses(model.joints, model.nominal);
  const toVehicle = invert(compose(inWorld[0], vehicle.frame));
  const poses = inWorld.map((pose) => compose(toVehicle, pose));
  if (vehicle.wheels.length === 0) return mechanismLandmarks(model, poses);
  const tops = model.links.flatMap((link, i) => [
    toOuter(poses[i], link.com)[2],
    ...[...link.collisions, ...link.visuals].map((shape) => topOf(poses[i], shape)),
  ]);
  const rear = vehicle.wheels.findLast(({ side }) => side === 'left') ?? vehicle.wheels[0];
  const { radius } = rear.tyre;
  const height = Math.max(2 * radius, ...tops);
  const size = Math.max(vehicle.wheelbase, 1.3 * vehicle.track, 1.4 * height);

  const [x, y, z] = rear.position;
  const inboard: Vec3 = [x, 0.2 * y, z + radius];
  const steeringWheel = findSteeringWheel(model, vehicle, poses);
  return {
    size,
    height,
    middle: [0, 0, height / 2],
    corner: lerp(rear.position, inboard, 0.45),
    cornerSize: Math.max(Math.abs(y), 2 * radius),
    // With no seat to sit in, the camera rides on the roof.
    eye: steeringWheel ? add(steeringWheel, WHEEL_TO_EYE) : [0, 0, height + 0.12 * size],
  };
}
