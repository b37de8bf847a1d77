import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { TIME_STEP } from '../../engine/engine.ts';
import { fromRpy } from '../../math/quat.ts';
import { GRAVITY } from '../../math/scalar.ts';
import { add, cross, distance, readVec3, sub, type Vec3 } from '../../math/vec3.ts';
import { REFERENCE_SURFACE } from '../../world/ground.ts';
import { groundOf, LEVEL, LOADED_RADIUS, Rig, TYRE } from './testing/rig.ts';

const QUARTER_CAR = TYRE.ratedLoad / GRAVITY;
const BUMPS = groundOf((x, y) => 0.06 * Math.sin(5 * x) * Math.cos(3 * y) + 0.1 * Math.sin(x + y));

test('free rolling loses nothing', () => {
  const rig = new Rig({ mass: QUARTER_CAR }).move([17, 0, 0], [0, 17 / LOADED_RADIUS, 0]);
  rig.measure();
  const before = rig.energy();
  for (let i = 0; i < 3000; i++) rig.fall();
  expect(rig.energy() / before).toBeCloseTo(1, 12);
});

test('rolling resistance slows a wheel at the stated rate, and brings it to rest', () => {
  const ground = groundOf(() => 0, { name: 'sand', grip: 1, rollingResistance: 2 });
  const rig = new Rig({ ground, mass: QUARTER_CAR, tyre: { rollingResistance: 0.02 } });
  rig.move([3, 0, 0], [0, 3 / LOADED_RADIUS, 0]).measure();
  const speedAfter = (steps: number) => {
    for (let i = 0; i < steps; i++) rig.fall();
    return rig.motion.velocity[0];
  };
  const expected = (0.04 * TYRE.ratedLoad) / (rig.mass + rig.inertia / LOADED_RADIUS ** 2);
  expect(speedAfter(500) - speedAfter(1000)).toBeCloseTo(expected, 3);
  expect(Math.abs(speedAfter(10000))).toBeLessThan(1e-6);
});

test('a rolling road gives the same force as travel', () => {
  const travelling = new Rig().move([10, 0.5, 0], [0, 27, 0]).drive(100);
  const ground = groundOf(() => 0, REFERENCE_SURFACE, [-10, -0.5, 0]);
  const held = new Rig({ ground }).move([0, 0, 0], [0, 27, 0]).drive(100);
  expect(Math.abs(held.force[1])).toBeGreaterThan(1000);
  expect(distance(held.force, travelling.force)).toBeLessThan(1e-6);
});

test('the report, the loads and the ground all get the same action', () => {
  const pressed: unknown[] = [];
  const rig = new Rig({ tyre: { rollingResistance: 0.03 } });
  rig.ground = {
    ...BUMPS,
    press: (load, seconds) => pressed.push(Array.from(load.point), Array.from(load.force), seconds),
  };
  rig.place([0.2, 0.1, 0.42], [0.1, 0, 0.3]).move([5, 0, 0], [1, 11, 2]);
  const { force, moment, contactPoint, load } = rig.measure();
  const torque = add(moment, cross(sub(contactPoint, [0.2, 0.1, 0.42]), force));
  expect(load).toBeGreaterThan(1000);
  expect(readVec3(rig.loads.force, 0)).toEqual(force);
  expect(distance(readVec3(rig.loads.torque, 0), torque)).toBeLessThan(1e-9);
  expect(pressed).toEqual([contactPoint, force, TIME_STEP]);
});

test('a tyre welded on, turned and away from the centre of mass, acts the same', () => {
  const offset: Vec3 = [0.1, 0.2, -0.05];
  const velocity: Vec3 = [1, 5, 0];
  const spin: Vec3 = [-12, 1, 2];
  const plain = new Rig().place([0, 0, LOADED_RADIUS], [0, 0, 1.4]).move(velocity, spin);
  const welded = new Rig({ mount: { position: offset, quaternion: fromRpy([0, 0, 1.4]) } });
  welded.place(sub([0, 0, LOADED_RADIUS], offset)).move(sub(velocity, cross(spin, offset)), spin);
  const { force } = plain.measure();
  expect(distance(welded.measure().force, force)).toBeLessThan(1e-6);
  const torque = add(readVec3(plain.loads.torque, 0), cross(offset, force));
  expect(distance(readVec3(welded.loads.torque, 0), torque)).toBeLessThan(1e-6);
});

test('its state is all that a tyre remembers', () => {
  const start = () => new Rig({ ground: BUMPS }).move([4, 0.3, 0], [0, 9, 0]);
  const original = start();
  original.drive(60);
  const copy = start();
  copy.tyre.state.set(original.tyre.state);
  copy.motion.position.set(original.motion.position);
  copy.motion.rotation.set(original.motion.rotation);
  expect(copy.drive(5)).toEqual(original.drive(5));
  expect(copy.tyre.report().load).toBeGreaterThan(0);
  original.tyre.reset();
  expect(original.place([0, 0, LOADED_RADIUS]).drive(5)).toEqual(start().drive(5));
});

test.each([
  ['level ground', LEVEL],
  ['bumps', BUMPS],
])('a wheel thrown any way onto %s never gains energy', (_, ground) => {
  const part = fc.noBias(fc.integer({ min: -1000, max: 1000 })).map((n) => n / 200);
  const vector = fc.tuple(part, part, part);
  fc.assert(
    fc.property(vector, vector, vector, (rpy, velocity, spin) => {
      const rig = new Rig({ ground }).place([0, 0, 1], rpy).move(velocity, spin);
      const before = rig.energy();
      let most = -Infinity;
      for (let i = 0; i < 4000; i++) {
        rig.fall();
        most = Math.max(most, rig.energy());
      }
      expect(most).toBeLessThan(before);
      expect(rig.motion.position[2]).toBeGreaterThan(-0.1);
    }),
    { seed: 3, numRuns: 25 },
  );
});
