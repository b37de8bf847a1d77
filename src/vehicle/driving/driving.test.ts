import { describe, expect, it } from 'vitest';
import { loadModel } from '../../disk/files.ts';
import { GRAVITY } from '../../math/scalar.ts';
import { flatWorld } from '../../world/flat.ts';
import { REFERENCE_SURFACE } from '../../world/ground.ts';
import { describeVehicle } from '../describe/describe.ts';
import { LapCounter } from './lap-counter.ts';
import { measureLine } from './racing-line.ts';
import { Recovery } from './recovery.ts';
import { planSpeeds } from './speed-plan.ts';
import { ringTrack } from './testing/ring.ts';

const vehicle = describeVehicle(loadModel());
const { grip, radius } = vehicle.wheels[0].tyre;

function groundOf(height, surfaceGrip = 1) {
  const surface = { ...REFERENCE_SURFACE, grip: surfaceGrip };
  const sample = (x, y, _z, out) => Object.assign(out, { height: height(x, y), surface });
  return { height, sample };
}

const plan = (track, ground = flatWorld().ground) =>
  planSpeeds(measureLine(track, ground, vehicle), vehicle);

describe('the speed plan', () => {
  it.each([1, 0.4])('corners at 0.7 of the grip, on a surface of %f', (surface) => {
    const level = groundOf(() => 0, surface);
    const expected = Math.sqrt(0.7 * grip * surface * GRAVITY * 30);
    for (const speed of plan(ringTrack(30), level)) expect(speed).toBeCloseTo(expected, 6);
  });

  it('follows the racing line and not the centre line', () => {
    const ring = ringTrack(30);
    const points = ring.points.map((point) => ({ ...point, lineOffset: 3 }));
    expect(plan({ ...ring, points })[0] / plan(ring)[0]).toBeCloseTo(Math.sqrt(27 / 30), 6);
  });

  it('takes a banked turn at v² = g·r·tan(bank + friction angle)', () => {
    const bowl = groundOf((x, y) => Math.tan(0.2) * Math.hypot(x, y));
    const expected = Math.sqrt(GRAVITY * 30 * Math.tan(0.2 + Math.atan(0.7 * grip)));
    expect(plan(ringTrack(30), bowl)[0]).toBeCloseTo(expected, 6);
  });

  it('keeps the car on the ground over a crest', () => {
    const hills = groundOf((_x, y) => 8 * Math.cos(y / 20));
    const weightless = Math.sqrt(GRAVITY / (8 / 20 ** 2));
    const speed = plan(ringTrack(500), hills)[0];
    expect(speed).toBeLessThan(weightless);
    expect(speed).toBeGreaterThan(0.8 * weightless);
  });

  it('brakes for rough ground beyond the start line', () => {
    const ring = ringTrack(500);
    const points = ring.points.map((point, i) => ({ ...point, roughness: i === 5 ? 1 : 0 }));
    const speeds = plan({ ...ring, points });
    expect(speeds[5]).toBeCloseTo(4 * Math.sqrt(GRAVITY * radius), 6);
    const slowing = (speeds.at(-15)! ** 2 - speeds[5] ** 2) / (2 * 20 * ring.spacing);
    expect(slowing / (grip * GRAVITY)).toBeCloseTo(0.6, 2);
    expect(speeds[6]).toBe(vehicle.drive.topSpeed);
  });
});

it('the lap counter counts across the start line, both ways', () => {
  const at = (angle) => [22 * Math.cos(angle), 22 * Math.sin(angle), 0] as const;
  const counter = new LapCounter(ringTrack(20), at(-1));
  for (let step = -10; step <= 70; step++) counter.moveTo(at(step / 10));
  expect(counter.distance / 20).toBeCloseTo(8, 2);
  for (let step = 70; step >= -20; step--) counter.moveTo(at(step / 10));
  expect(counter.distance / 20).toBeCloseTo(-1, 2);
});

it('recovery backs up for 2 s after 1.5 s of getting nowhere, and never while moving', () => {
  const recovery = new Recovery(4);
  const think = (count, speed) =>
    Array.from({ length: count }, () => recovery.isBackingUp({ speed }));
  expect(think(500, 1)).not.toContain(true);
  const stuck = think(450, 0);
  expect(stuck.indexOf(true) / 100).toBeCloseTo(1.5, 1);
  expect(stuck.lastIndexOf(true) / 100).toBeCloseTo(3.5, 1);
});
