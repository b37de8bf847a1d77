import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { TIME_STEP } from '../../engine/engine.ts';
import { fromRpy } from '../../math/quat.ts';
import { GRAVITY } from '../../math/scalar.ts';
import { add, cross, distance, readVec3, sub, type Vec3 } from '../../math/vec3.ts';
import { startCar } from '../../sim/testing/buggy.ts';
import { flatWorld } from '../../world/flat.ts';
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

test('the report and the loads get the same action', () => {
  const rig = new Rig({ ground: BUMPS, tyre: { rollingResistance: 0.03 } });
  rig.place([0.2, 0.1, 0.42], [0.1, 0, 0.3]).move([5, 0, 0], [1, 11, 2]);
  const { force, moment, contactPoint, load } = rig.measure();
  const torque = add(moment, cross(sub(contactPoint, [0.2, 0.1, 0.42]), force));
  expect(load).toBeGreaterThan(1000);
  expect(readVec3(rig.loads.force, 0)).toEqual(force);
  expect(distance(readVec3(rig.loads.torque, 0), torque)).toBeLessThan(1e-9);
});

test.each([
  ['bumps', BUMPS],
  ['a plane', flatWorld().ground],
])('the ground gets the action that each wheel reports, on %s', async (_, ground) => {
  const pressed: unknown[] = [];
  const press = ({ point, force }, seconds) => pressed.push([[...point], [...force], seconds]);
  const world = { ...flatWorld(), ground: { ...ground, press } };
  const car = await startCar({ world, engine: 'exact' });
  car.place({ speed: 3 });
  car.step(300);
  pressed.length = 0;
  car.step();
  const touching = car.telemetry().wheels.filter(({ load }) => load > 0);
  expect(touching.length).toBeGreaterThan(2);
  expect(pressed).toEqual(touching.map((wheel) => [wheel.contactPoint, wheel.force, TIME_STEP]));
});

test.each([false, true])(
  'a plane in closed form is the plane that a search finds: %s',
  (onSlide) => {
    const part = fc.noBias(fc.integer({ min: -1000, max: 1000 })).map((n) => n / 1000);
    const vector = fc.tuple(part, part, part);
    const { ground } = flatWorld({ slope: 0.3 });
    fc.assert(
      fc.property(part, vector, vector, (lean, velocity, spin) => {
        const [closed, searched] = [ground, groundOf(ground.height)].map((each) =>
          new Rig({ ground: each, onSlide })
            .place([0, 0, 0.37 * Math.cos(1.5 * lean) + 0.02], [1.5 * lean, 0, 0])
            .move(velocity, spin)
            .drive(5),
        );
        expect(closed.load).toBeGreaterThan(0);
        expect(distance(closed.force, searched.force)).toBeLessThan(1e-6);
        expect(distance(closed.contactPoint, searched.contactPoint)).toBeLessThan(1e-9);
      }),
      { seed: 4 },
    );
  },
);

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
  copy.memory.state.set(original.memory.state);
  copy.motion.position.set(original.motion.position);
  copy.motion.rotation.set(original.motion.rotation);
  expect(copy.drive(5)).toEqual(original.drive(5));
  expect(copy.report().load).toBeGreaterThan(0);
  original.memory.state.fill(0);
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
