import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { fromRpy } from '../../math/quat.ts';
import { flatWorld } from '../../world/flat.ts';
import { frameOf, loadBuggy } from '../testing/scene.ts';
import { createCameraRig } from './camera-rig.ts';

const car = loadBuggy();
const pose = { position: [5, -3, 0], quaternion: fromRpy([0, 0, 2]) } as const;
const frame = frameOf(car, { pose });

function rigAt(mode: number, aspect = 16 / 9) {
  const rig = createCameraRig({ ...car, world: flatWorld() });
  rig.mode = mode;
  rig.camera.aspect = aspect;
  rig.update(frame, 0);
  return rig;
}

test.each([0, 2, 3])('camera %i shows every wheel, on a wide screen and on a phone', (mode) => {
  for (const aspect of [16 / 9, 9 / 19]) {
    const { camera } = rigAt(mode, aspect);
    for (const { contactPoint } of frame.telemetry.wheels) {
      const { x, y, z } = new Vector3(...contactPoint).project(camera);
      expect(Math.max(Math.abs(x), Math.abs(y), Math.abs(z))).toBeLessThan(1);
    }
  }
});

test('the suspension camera shows the rear left damper from eye to eye', () => {
  const { camera } = rigAt(1);
  for (const name of ['rl_damper_body', 'rl_damper_rod']) {
    const { position } = frame.links[car.model.links.findIndex((link) => link.name === name)];
    const { x, y } = new Vector3(...position).project(camera);
    expect(Math.max(Math.abs(x), Math.abs(y))).toBeLessThan(0.9);
  }
});

test('the driver looks along the car', () => {
  const gaze = rigAt(4).camera.getWorldDirection(new Vector3());
  expect(Math.atan2(gaze.y, gaze.x)).toBeCloseTo(2, 6);
});

test.each([0, 1, 2, 3])('camera %i cannot be dragged under the ground', (mode) => {
  const rig = rigAt(mode);
  rig.orbit(0, -5000);
  rig.zoom(100);
  rig.update(frame, 0.1);
  expect(rig.camera.position.z).toBeGreaterThan(0.1);
});

test('the chase camera lags a turn, but not a car that is put down elsewhere', () => {
  const rig = rigAt(0);
  const bearingAfter = (x: number, heading: number) => {
    const moved = { position: [x, -3, 0], quaternion: fromRpy([0, 0, heading]) } as const;
    rig.update(frameOf(car, { pose: moved }), 1 / 60);
    const gaze = rig.camera.getWorldDirection(new Vector3());
    return Math.atan2(gaze.y, gaze.x);
  };
  const lagging = bearingAfter(5, 2.5);
  expect(lagging).toBeGreaterThan(2);
  expect(lagging).toBeLessThan(2.1);
  expect(bearingAfter(50, -1)).toBeCloseTo(-1, 6);
});
