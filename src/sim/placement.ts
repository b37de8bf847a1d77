import { boxSurfacePoints, halfExtents } from '../engine/bounds.ts';
import { collidersOf } from '../engine/colliders.ts';
import type { Launch } from '../engine/engine.ts';
import { compose, invert, toOuter, type Pose } from '../math/pose.ts';
import { fromAxes, fromRpy, multiply, rotate } from '../math/quat.ts';
import { GRAVITY, mean, sum } from '../math/scalar.ts';
import {
  add,
  addScaled,
  cross,
  dot,
  normalize,
  scale,
  sub,
  UNIT_X,
  UNIT_Y,
  UNIT_Z,
  ZERO,
  type Vec3,
} from '../math/vec3.ts';
import type { Configuration } from '../model/model.ts';
import { linkPoses } from '../model/poses.ts';
import type { Mechanism } from '../model/weld.ts';
import type { Vehicle } from '../vehicle/vehicle.ts';
import type { Ground } from '../world/ground.ts';
import type { Spot, World } from '../world/world.ts';
import type { Placement } from './api.ts';

/** m, the z from which the ground is looked for: above anything. */
export const SKY = 1e4;

/** The vehicle frame at a spot, tilted to the ground's mean slope under the car. */
function alignWithGround(vehicle: Vehicle, ground: Ground, { x, y, heading }: Spot): Pose {
  const level = fromRpy([0, 0, heading]);
  const under = (forward: number, left: number): Vec3 => {
    const [px, py] = add([x, y, 0], rotate(level, [forward, left, 0]));
    return [px, py, ground.height(px, py, SKY)];
  };
  if (vehicle.wheels.length === 0) return { position: under(0, 0), quaternion: level };
  const reach = Math.max(vehicle.wheelbase, vehicle.track / 2) / 2;
  const side = vehicle.track / 2;
  const [fl, fr] = [under(reach, side), under(reach, -side)];
  const [rl, rr] = [under(-reach, side), under(-reach, -side)];
  const forward = normalize(sub(add(fl, fr), add(rl, rr)));
  const up = normalize(cross(forward, sub(add(fl, rl), add(fr, rr))));
  return { position: under(0, 0), quaternion: fromAxes(forward, cross(up, forward), up) };
}

/** m to raise the car so that its tyres are deflected by about its weight, and none by much more. */
function liftOntoTyres(vehicle: Vehicle, ground: Ground, frame: Pose): number {
  const axis = rotate(frame.quaternion, UNIT_Y);
  const up = rotate(frame.quaternion, UNIT_Z);
  const depths = vehicle.wheels.map((wheel) => {
    const [x, y, z] = addScaled(toOuter(frame, wheel.position), up, -wheel.tyre.radius);
    const shoulders = [-0.5, 0.5].map((part) =>
      addScaled([x, y, z], axis, part * wheel.tyre.width),
    );
    // Asked from the hub's height, since the tyre's lowest point may be under the ground.
    const hub = z + wheel.tyre.radius;
    return mean(shoulders.map((point) => ground.height(point[0], point[1], hub) - point[2]));
  });
  const stiffness = sum(vehicle.wheels.map((wheel) => wheel.tyre.radialStiffness));
  const sag = (vehicle.mass * GRAVITY) / stiffness;
  return Math.max(mean(depths) - sag, Math.max(...depths) - 2 * sag);
}

/** m to raise a tilted car so that no tyre or collider is in the ground. */
function liftClear(mechanism: Mechanism, vehicle: Vehicle, ground: Ground, frame: Pose): number {
  const { model } = mechanism;
  const base = compose(frame, invert(vehicle.frame));
  const poses = linkPoses(model.joints, { ...model.nominal, base });
  const corners = collidersOf(model, []).flatMap(({ body, origin, shape }) =>
    boxSurfacePoints(halfExtents(shape), compose(poses[body], origin), Infinity),
  );
  const tyres = vehicle.wheels.map(({ position, tyre }) =>
    addScaled(toOuter(frame, position), UNIT_Z, -tyre.radius - tyre.width / 2),
  );
  const parts = model.links.flatMap(({ mass, com }, body) =>
    mass > 0 ? [toOuter(poses[body], com)] : [],
  );
  // What is fixed to the world is never put lower than its file has it.
  const anchor = model.floating ? [] : [frame.position];
  const points = [...corners, ...tyres, ...parts, ...anchor];
  return points.reduce((most, [x, y, z]) => Math.max(most, ground.height(x, y, SKY) - z), -SKY);
}

/** The engine's starting state for a placement. */
export function resolvePlacement(
  mechanism: Mechanism,
  vehicle: Vehicle,
  world: World,
  placement: Placement,
): { configuration: Configuration; launch: Launch } {
  const { x = world.start.x, y = world.start.y, heading = world.start.heading } = placement;
  const { height = 0, roll = 0, pitch = 0, speed = 0, angularVelocity = ZERO } = placement;
  const aligned = alignWithGround(vehicle, world.ground, { x, y, heading });
  const quaternion = multiply(aligned.quaternion, fromRpy([roll, pitch, 0]));
  const lift =
    roll === 0 && pitch === 0 && vehicle.wheels.length > 0
      ? liftOntoTyres(vehicle, world.ground, aligned)
      : liftClear(mechanism, vehicle, world.ground, { position: aligned.position, quaternion });
  const frame: Pose = { position: addScaled(aligned.position, UNIT_Z, lift + height), quaternion };
  const { joints, nominal } = mechanism.model;
  const configuration = { ...nominal, base: compose(frame, invert(vehicle.frame)) };

  const spin = rotate(frame.quaternion, angularVelocity);
  const fromCom = sub(configuration.base.position, toOuter(frame, vehicle.com));
  const velocity = add(scale(rotate(aligned.quaternion, UNIT_X), speed), cross(spin, fromCom));

  const poses = linkPoses(joints, configuration);
  const left = rotate(frame.quaternion, UNIT_Y);
  const jointVelocity = joints.map(() => 0);
  for (const wheel of vehicle.wheels) {
    const index = mechanism.jointIndex[wheel.joint];
    const axis = rotate(poses[joints[index].child].quaternion, joints[index].axis);
    const sag = (vehicle.mass * GRAVITY) / vehicle.wheels.length / wheel.tyre.radialStiffness;
    jointVelocity[index] = (Math.sign(dot(axis, left)) * speed) / (wheel.tyre.radius - sag);
  }
  const { payload: mass = 0, payloadAt = vehicle.com } = placement;
  const offset = sub(toOuter(vehicle.frame, payloadAt), mechanism.model.links[0].com);
  const payload = { mass, offset };
  return { configuration, launch: { velocity, angularVelocity: spin, jointVelocity, payload } };
}
