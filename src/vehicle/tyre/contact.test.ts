import * as fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { fromRpy, rotate } from '../../math/quat.ts';
import { clamp, DEGREE, GRAVITY } from '../../math/scalar.ts';
import { distance, dot, normalize, scale, UNIT_Y, type Vec3 } from '../../math/vec3.ts';
import { groundOf, LOADED_RADIUS, Rig, TYRE } from './testing/rig.ts';

const { radius: R, radialStiffness: K, width } = TYRE;
const SLIPPERY = { name: 'ice', grip: 0, rollingResistance: 0 };

const between = (low: number, high: number) =>
  fc.integer({ min: 0, max: 1e6 }).map((n) => low + ((high - low) * n) / 1e6);

describe('on a plane', () => {
  test.each([false, true])('the load is k · (R·cos camber - height); on a slide: %s', (onSlide) => {
    const slope = between(-0.6, 0.6);
    const cases = fc.tuple(slope, slope, between(-0.2, 0.2), between(-4, 4), fc.boolean());
    fc.assert(
      fc.property(cases, between(0.025, 0.07), ([gx, gy, lean, yaw, inverted], depth) => {
        const normal = normalize([-gx, -gy, 1]);
        const bank = Math.atan(gy * Math.cos(yaw) - gx * Math.sin(yaw));
        const rpy: Vec3 = [bank + lean + (inverted ? Math.PI : 0), 0, yaw];
        const sinCamber = dot(rotate(fromRpy(rpy), UNIT_Y), normal);
        const height = R * Math.sqrt(1 - sinCamber ** 2) - depth;
        const rig = new Rig({ ground: groundOf((x, y) => gx * x + gy * y), onSlide });
        const report = rig.place(scale(normal, height), rpy).measure();
        expect(distance(report.force, scale(normal, K * depth))).toBeLessThan(1e-6);
        expect(report.deflection).toBeCloseTo(depth, 10);
        expect(dot(report.contactPoint, normal)).toBeCloseTo(0, 10);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test('camber moves the load towards the lower shoulder', () => {
    const camber = 2 * DEGREE;
    const { contactPoint, deflection } = new Rig().place([0, 0, 0.38], [camber, 0, 0]).measure();
    const shift = ((2 / 3) * (width / 3) ** 2 * Math.sin(camber) * Math.cos(camber)) / deflection;
    expect(contactPoint[1]).toBeCloseTo(R * Math.sin(camber) - shift, 10);
  });

  test('rolled right over, the torque is the slope of the stored energy all the way', () => {
    // Work is path independent: press down upright, roll to each angle, and lift off again.
    const rig = new Rig({ ground: groundOf(() => 0, SLIPPERY) });
    const heightAt = (roll: number) => 0.09 + 0.28 * Math.cos(roll) ** 2;
    const path = (t: number): [number, number] => {
      if (t < 1) return [0.5 + (heightAt(0) - 0.5) * t, 0];
      if (t < 2) return [heightAt(1.6 * (t - 1)), 1.6 * (t - 1)];
      return [heightAt(1.6) + 0.3 * (t - 2), 1.6];
    };
    let work = 0;
    let most = 0;
    const step = 2e-4;
    for (let t = 0; t < 3 - step; t += step) {
      const [[z0, roll0], [z, roll], [z1, roll1]] = [t, t + step / 2, t + step].map(path);
      rig.place([0, 0, z], [roll, 0, 0]).measure();
      work -= rig.loads.force[2] * (z1 - z0) + rig.loads.torque[0] * (roll1 - roll0);
      most = Math.max(most, work);
    }
    expect(most).toBeGreaterThan(100);
    expect(Math.abs(work)).toBeLessThan(0.01);
  });

  test.each([90, -90])('a wheel at %i° touches at half its width, under its centre', (roll) => {
    const at = (z: number) => new Rig().place([0, 0, z], [roll * DEGREE, 0, 0]).measure();
    expect(at(width / 2 + 1e-6).load).toBe(0);
    expect(at(width / 2 - 0.01).load).toBeCloseTo((0.01 * K) / 3, 6);
    expect(distance(at(width / 2 - 0.01).contactPoint, [0, 0, 0])).toBeLessThan(1e-9);
  });

  test('the load grows without a break until the hub is under the ground', () => {
    let last = 0;
    for (let z = R - 0.001; z > -R; z -= 0.001) {
      const { load } = new Rig().place([0, 0, z]).measure();
      expect(load - last).toBeGreaterThan(0.999 * K * 0.001);
      expect(load - last).toBeLessThan(11.001 * K * 0.001);
      last = load;
    }
  });

  test('damping is linear, and never pulls', () => {
    const at = (speed: number) => new Rig().move([0, 0, speed]).measure().load;
    expect(at(-1)).toBeCloseTo(TYRE.ratedLoad + TYRE.radialDamping, 6);
    expect(at(50)).toBe(0);
  });

  test.each([25, 2])('a %i kg wheel bounces lower after a hit that reaches the rim', (mass) => {
    const rig = new Rig({ mass }).place([0, 0, R]).move([0, 0, -80 / Math.sqrt(mass)]);
    const before = rig.energy();
    let deepest = 0;
    for (let i = 0; i < 100; i++) deepest = Math.max(deepest, rig.fall().deflection);
    expect(deepest).toBeGreaterThan(R / 4);
    expect(rig.energy()).toBeLessThan(0.8 * before);
  });

  test('a quarter of a car dropped 2 m stays off its hub', () => {
    const rig = new Rig({ mass: 225 }).place([0, 0, R]).move([0, 0, -Math.sqrt(4 * GRAVITY)]);
    let deepest = 0;
    for (let i = 0; i < 100; i++) deepest = Math.max(deepest, rig.fall().deflection);
    expect(deepest).toBeLessThan(0.45 * R);
  });
});

describe('on rough ground', () => {
  const sweep = (height: (x: number, y: number) => number, z: number, speed = 0.5) => {
    const rig = new Rig({ ground: groundOf(height, SLIPPERY), tyre: { radialDamping: 0 } });
    rig.place([-0.5, 0, z]).move([speed, 0, 0]);
    return Array.from({ length: 1000 / speed }, () => ({
      ...rig.drive(),
      x: rig.motion.position[0],
    }));
  };

  test('a kerb is met early, smoothly, and costs the energy that it stores', () => {
    const kerb = 0.06;
    const run = sweep((x) => (x > 0 ? kerb : 0), LOADED_RADIUS);
    const reach = Math.sqrt(R ** 2 - (LOADED_RADIUS - kerb) ** 2);
    const first = run.find(({ force }) => force[0] < -1)!;
    expect(Math.abs(first.x + reach)).toBeLessThan(0.12);
    // A jump would not shrink with the step. The force on a new face starts as a square root.
    const steepest = (samples: typeof run) =>
      Math.max(...samples.slice(1).map(({ force }, i) => distance(force, samples[i].force)));
    const slow = sweep((x) => (x > 0 ? kerb : 0), LOADED_RADIUS, 0.05);
    expect(steepest(slow)).toBeLessThan(steepest(run) / 2);
    const work = slow.reduce((total, { force }) => total - force[0] * 0.00005, 0);
    const depth = R - LOADED_RADIUS;
    expect(work).toBeCloseTo((K * ((depth + kerb) ** 2 - depth ** 2)) / 2, 2);
  });

  test('a stone is enveloped, and gives back what it takes', () => {
    const run = sweep((x) => clamp(0.04 - 4 * x * x, 0, 1), LOADED_RADIUS);
    const peak = Math.max(...run.map(({ load }) => load));
    expect(peak).toBeGreaterThan(TYRE.ratedLoad + 0.3 * K * 0.04);
    expect(peak).toBeLessThan(TYRE.ratedLoad + 0.8 * K * 0.04);
    expect(run.reduce((total, { force }) => total + force[0] * 0.0005, 0)).toBeCloseTo(0, 2);
  });

  test('a ridge under one shoulder carries load there and pushes the tyre off', () => {
    const [{ contactPoint, force, load }] = sweep((_, y) => (y > 0.05 ? 0.03 : 0), LOADED_RADIUS);
    expect(contactPoint[1]).toBeGreaterThan(0.02);
    expect(force[1]).toBeLessThan(0);
    expect(load).toBeGreaterThan(1.5 * TYRE.ratedLoad);
  });
});

test('high in the air a tyre asks little of the ground and does nothing', () => {
  const height = vi.fn<() => number>(() => 0);
  const rig = new Rig({ ground: groundOf(height) });
  expect(rig.place([0, 0, 2]).measure()).toMatchObject({ load: 0, force: [0, 0, 0], surface: '' });
  expect(height.mock.calls.length).toBeLessThanOrEqual(3);
});

test('a tumbling wheel high above a cliff does not meet the plane of its face', () => {
  const rig = new Rig({ ground: groundOf((x) => clamp(20 * x, -1, 0.5)) });
  expect(rig.place([0, 0, 2], [1.2, 0, 0]).measure().load).toBe(0);
});

test('a bound on the slope saves queries and changes no force', () => {
  const queries = [0, 0];
  const pose = fc.tuple(between(-0.05, 0.15), between(-0.7, 0.7), between(-4, 4), between(0, 9));
  const waves = fc.tuple(between(0, 0.8), between(1, 20));
  fc.assert(
    fc.property(pose, waves, fc.boolean(), ([depth, lean, yaw, x], [steepest, k], onSlide) => {
      const height = (along: number) => (steepest / k) * Math.sin(k * along);
      const [plain, bounded] = [Infinity, steepest].map((bound, i) => {
        const ground = groundOf((along) => (queries[i]++, height(along)));
        ground.boundSlope = (area) => void (area.steepest = bound);
        const rig = new Rig({ ground, onSlide });
        rig.place([x, 0, height(x) + R * Math.cos(lean) - depth], [lean, 0, yaw]);
        return rig.move([9, 9, 0]).drive(5);
      });
      expect(bounded).toEqual(plain);
    }),
    { seed: 5, numRuns: 1000 },
  );
  expect(queries[1]).toBeLessThan(queries[0]);
});
