// One three.js camera that follows a car in any of five ways.

import { PerspectiveCamera } from 'three';
import { clamp, DEGREE } from '../../math/scalar.ts';
import { add, lerp, type Vec3 } from '../../math/vec3.ts';
import type { Model } from '../../model/model.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import type { Ground } from '../../world/ground.ts';
import type { World } from '../../world/world.ts';
import type { Frame } from '../frame.ts';
import { Follower } from './follower.ts';
import { findLandmarks } from './landmarks.ts';
import { direction, STEEPEST, type Adjustment, type Shot } from './shot.ts';
import { CAMERAS } from './shots.ts';

/** In the order of `CameraRig.mode`. */
export const CAMERA_NAMES: readonly string[] = CAMERAS.map(({ name }) => name);

export interface CameraRig {
  /** Its owner sets `aspect`. */
  readonly camera: PerspectiveCamera;
  /** An index into `CAMERA_NAMES`. Setting it undoes `orbit`, `zoom` and `fix`. */
  mode: number;
  /** `seconds` have passed since the last update. */
  update(frame: Frame, seconds: number): void;
  /** Turns the view by a drag to the right and downward. */
  orbit(dxPixels: number, dyPixels: number): void;
  /** Multiplies the distance to the car. */
  zoom(factor: number): void;
  /** Stands still and looks `yaw` rad from +x towards +y, and `pitch` rad upward. */
  fix(position: Vec3, yaw: number, pitch: number): void;
  /** Makes the next update catch up with the car at once. */
  snap(): void;
}

export interface CameraRigOptions {
  readonly model: Model;
  readonly vehicle: Vehicle;
  readonly world: World;
}

/** m */
const FAR = 6000;
const RADIANS_PER_PIXEL = 0.006;
const ZOOM = { nearest: 0.35, farthest: 12 };
const FIXED = { fov: 55, near: 0.2 };
/** Of the camera above the ground, in sizes of the car. */
const CLEARANCE = 0.1;
/** Shares of the way from the target to the camera, at which the ground must not block the view. */
const SIGHT_PROBES = [0.5, 0.75, 1];
/** A picture narrower than this gets a taller view, so that the car still fits across it. */
const NARROWEST_ASPECT = 1.2;

function aboveGround(shot: Shot, ground: Ground, clearance: number): Shot {
  const lifts = SIGHT_PROBES.map((share) => {
    const [x, y, z] = lerp(shot.target, shot.position, share);
    return (ground.height(x, y, z) - z) / share + clearance;
  });
  return { ...shot, position: add(shot.position, [0, 0, Math.max(0, ...lifts)]) };
}

function applyShot(camera: PerspectiveCamera, shot: Shot): void {
  const widening = Math.max(1, NARROWEST_ASPECT / camera.aspect);
  camera.fov = (2 * Math.atan(widening * Math.tan((shot.fov * DEGREE) / 2))) / DEGREE;
  camera.near = shot.near;
  camera.position.fromArray(shot.position);
  camera.up.fromArray(shot.up);
  camera.lookAt(...shot.target);
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
}

export function createCameraRig({ model, vehicle, world }: CameraRigOptions): CameraRig {
  const camera = new PerspectiveCamera(FIXED.fov, 16 / 9, FIXED.near, FAR);
  const car = findLandmarks(model, vehicle);
  const follower = new Follower(car.middle, car.size);
  const user: Adjustment = { yaw: 0, pitch: 0, zoom: 1 };
  let mode = 0;
  let fixed: Shot | undefined;

  return {
    camera,
    get mode() {
      return mode;
    },
    set mode(value) {
      if (!CAMERAS[value]) throw new RangeError(`there is no camera ${value}`);
      mode = value;
      fixed = undefined;
      Object.assign(user, { yaw: 0, pitch: 0, zoom: 1 });
    },
    update({ telemetry }, seconds) {
      follower.update(telemetry, seconds);
      const { shoot, outside } = CAMERAS[mode];
      const shot = shoot({ pose: telemetry.pose, car, follower, user });
      const clear = outside ? aboveGround(shot, world.ground, CLEARANCE * car.size) : shot;
      applyShot(camera, fixed ?? clear);
    },
    orbit(dxPixels, dyPixels) {
      user.yaw -= dxPixels * RADIANS_PER_PIXEL;
      user.pitch = clamp(user.pitch + dyPixels * RADIANS_PER_PIXEL, -STEEPEST / 2, STEEPEST);
    },
    zoom(factor) {
      user.zoom = clamp(user.zoom * factor, ZOOM.nearest, ZOOM.farthest);
    },
    fix(position, yaw, pitch) {
      // Up turns with the gaze, so that even a view straight down has a bearing.
      const up = direction(yaw, pitch + Math.PI / 2);
      fixed = { ...FIXED, position, target: add(position, direction(yaw, pitch)), up };
      applyShot(camera, fixed);
    },
    snap() {
      follower.snap();
    },
  };
}
