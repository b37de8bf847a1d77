// The five cameras. Distances are in sizes of the car.

import { toOuter, type Pose } from '../../math/pose.ts';
import { rotate } from '../../math/quat.ts';
import { clamp, DEGREE, GRAVITY } from '../../math/scalar.ts';
import { add, addScaled, lerp, normalize, UNIT_Z, type Vec3 } from '../../math/vec3.ts';
import type { Follower } from './follower.ts';
import type { Landmarks } from './landmarks.ts';
import { direction, STEEPEST, type Adjustment, type Shot } from './shot.ts';

interface Scene {
  /** The vehicle frame in the world. */
  readonly pose: Pose;
  readonly car: Landmarks;
  readonly follower: Follower;
  readonly user: Adjustment;
}

/** A place on a sphere round a target. Angles are in degrees; `bearing` 0 is ahead, 90 the left. */
interface Station {
  readonly bearing: number;
  readonly elevation: number;
  readonly distance: number;
  readonly fov: number;
}

const CHASE: Station = { bearing: 180, elevation: 13, distance: 2.3, fov: 48 };
const SUSPENSION: Station = { bearing: 170, elevation: 10, distance: 2.05, fov: 42 };
const SIDE: Station = { bearing: 90, elevation: 5, distance: 2.3, fov: 32 };
const ORBIT: Station = { bearing: 38, elevation: 9, distance: 2.4, fov: 36 };

/** Flat out, as a Froude number: speed over √(g · size). */
const FULL_PACE = 6;
/** Degrees by which the view widens flat out. */
const SPEED_FOV = 14;
/** How far the chase camera falls back for 1 g of acceleration, and closes in flat out. */
const SURGE_DISTANCE = 0.25;
const SPEED_DISTANCE = 0.3;
/** Degrees by which it rises in reverse, to show the ground behind the car. */
const REVERSE_ELEVATION = 9;
/** The share of the car's lean, and of a slope, that the driver's neck and the chase camera undo. */
const NECK = 0.55;
const SLOPE_SHARE = 0.7;
const SEAT = { fov: 64, pitch: -10 * DEGREE, near: 0.04 };
/** The nearest that is drawn, over the distance to the target. */
const NEAR_SHARE = 0.06;

/** 0 at rest, 1 flat out, and negative in reverse. */
function paceOf({ follower, car }: Scene): number {
  return clamp(follower.speed / Math.sqrt(GRAVITY * car.size) / FULL_PACE, -1, 1);
}

/** The shot from a station, in the frame in which `target` and `heading` are given. */
function around(target: Vec3, heading: number, size: number, at: Station, user: Adjustment): Shot {
  const yaw = heading + at.bearing * DEGREE + user.yaw;
  const pitch = clamp(at.elevation * DEGREE + user.pitch, -STEEPEST, STEEPEST);
  const range = at.distance * size * user.zoom;
  const position = addScaled(target, direction(yaw, pitch), range);
  return { position, target, up: UNIT_Z, fov: at.fov, near: NEAR_SHARE * range };
}

function chase(scene: Scene): Shot {
  const { car, follower, user } = scene;
  const pace = paceOf(scene);
  const rush = Math.max(pace, 0);
  const reversing = clamp(-FULL_PACE * pace, 0, 1);
  const surge = clamp(follower.surge / GRAVITY, -1, 1);
  const climb = (SLOPE_SHARE * follower.slope * Math.cos(user.yaw)) / DEGREE;
  const station = {
    bearing: CHASE.bearing,
    elevation: CHASE.elevation + REVERSE_ELEVATION * reversing - climb,
    distance: CHASE.distance + SURGE_DISTANCE * surge - SPEED_DISTANCE * rush,
    fov: CHASE.fov + SPEED_FOV * rush,
  };
  // It aims at the roof, which leaves the car low in the picture and the track above it.
  const target = addScaled(follower.centre, UNIT_Z, 0.34 * car.height * Math.min(user.zoom, 1));
  return around(target, follower.heading, car.size, station, user);
}

/** Bolted to the body, so that only the suspension moves. */
function suspension({ pose, car, user }: Scene): Shot {
  const shot = around(car.corner, 0, car.cornerSize, SUSPENSION, user);
  return {
    ...shot,
    position: toOuter(pose, shot.position),
    target: toOuter(pose, shot.target),
    up: rotate(pose.quaternion, UNIT_Z),
  };
}

function side({ car, follower, user }: Scene): Shot {
  return around(follower.centre, follower.heading, car.size, SIDE, user);
}

function orbit({ car, follower, user }: Scene): Shot {
  return around(follower.centre, follower.heading, car.size, ORBIT, user);
}

/** The eye stays in its place, while the gaze lags the body's shaking and leans less than it. */
function seat(scene: Scene): Shot {
  const { pose, car, follower, user } = scene;
  const position = toOuter(pose, car.eye);
  const pitch = clamp(SEAT.pitch - user.pitch, -STEEPEST, STEEPEST);
  const gaze = rotate(follower.attitude, direction(user.yaw, pitch));
  const roof = rotate(follower.attitude, UNIT_Z);
  return {
    position,
    target: add(position, gaze),
    // The neck gives up as the car goes over.
    up: normalize(lerp(roof, UNIT_Z, NECK * Math.max(roof[2], 0))),
    fov: clamp(SEAT.fov * user.zoom, 25, 90) + (SPEED_FOV / 2) * Math.max(paceOf(scene), 0),
    near: SEAT.near * car.size,
  };
}

export const CAMERAS = [
  { name: 'Chase', shoot: chase, outside: true },
  { name: 'Rear suspension', shoot: suspension, outside: true },
  { name: 'Side', shoot: side, outside: true },
  { name: 'Free orbit', shoot: orbit, outside: true },
  { name: "Driver's seat", shoot: seat, outside: false },
] as const;
