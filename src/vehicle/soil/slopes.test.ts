// One wheel carried over sloping soil, in every direction.

import { expect, it } from 'vitest';
import { fromRpy, rotate, unrotate } from '../../math/quat.ts';
import { distance, length, type Vec3 } from '../../math/vec3.ts';
import { SOILS } from '../../world/surfaces.ts';
import { groundOf, Rig, TYRE } from '../tyre/testing/rig.ts';
import { RESISTANCE } from './strip.ts';

/** m that the unloaded rim is held below the surface. */
const DEPTH = 0.08;

/** The ground rises by `ahead` and `left` along the wheel's axes, and it slides at `aside` m/s. */
function carry(heading: number, ahead: number, left: number, aside: number) {
  const turn = fromRpy([0, 0, heading]);
  const [east, north] = rotate(turn, [ahead, left, 0]);
  const rig = new Rig({ ground: groundOf((x, y) => east * x + north * y, SOILS.drySand) });
  const stretch = Math.hypot(1, ahead);
  const velocity: Vec3 = [1, aside, ahead + left * aside];
  rig.place([0, 0, (TYRE.radius - DEPTH) * stretch], [0, 0, heading]);
  rig.move(rotate(turn, velocity), rotate(turn, [0, stretch / TYRE.radius, 0]));
  const { force, sinkage } = rig.drive(800);
  return { force: unrotate(turn, force), sinkage, resistance: rig.fields.strips[RESISTANCE] };
}

it.each([0.7, 2, -2.5])('a slide on a slope meets the same force at a heading of %f', (heading) => {
  const { force } = carry(0, 0.1, 0.2, 0.4);
  expect(distance(carry(heading, 0.1, 0.2, 0.4).force, force)).toBeLessThan(0.02 * length(force));
});

it.each([-0.2, 0.2])('soil without shear strength pushes square to a side slope of %f', (slope) => {
  const soil = { ...SOILS.drySand.soil, cohesion: 0, frictionAngle: 0 };
  const rig = new Rig({ ground: groundOf((_, y) => slope * y, { ...SOILS.drySand, soil }) });
  const { force } = rig.place([0, 0, TYRE.radius]).move([0, 0, -0.1]).drive(500);
  expect(force[2]).toBeGreaterThan(500);
  expect(force[1] / force[2]).toBeCloseTo(-slope, 6);
});

it.each([-0.15, 0.15])('on a grade of %f, the resistance is still the rut’s work', (grade) => {
  const { exponent, cohesiveModulus, frictionalModulus } = SOILS.drySand.soil;
  const { sinkage, resistance } = carry(0, grade, 0, 0);
  const modulus = cohesiveModulus + TYRE.width * frictionalModulus;
  const work = (modulus * sinkage ** (exponent + 1)) / (exponent + 1);
  expect(resistance / work).toBeCloseTo(1, 1);
});

it('a wheel pressed into clay bears Bekker’s pressure, much of it from cohesion', () => {
  const { exponent, cohesiveModulus, frictionalModulus } = SOILS.clay.soil;
  const width = 0.06;
  const rig = new Rig({ ground: groundOf(() => 0, SOILS.clay), tyre: { width } });
  const { load, sinkage } = rig.place([0, 0, TYRE.radius]).move([0, 0, -0.02]).drive(2000);
  let expected = 0;
  for (let x = 0.0005; x < TYRE.radius; x += 0.001) {
    const depth = Math.max(sinkage - TYRE.radius + Math.sqrt(TYRE.radius ** 2 - x * x), 0);
    expected += 2 * 0.001 * (cohesiveModulus + width * frictionalModulus) * depth ** exponent;
  }
  // Shear on the rim carries a little too.
  expect(load / expected).toBeGreaterThan(0.98);
  expect(load / expected).toBeLessThan(1.15);
});

it.each([-0.3, 0.2])('soil with no shear pushes square to a side slope of %f', (slope) => {
  const soil = { ...SOILS.drySand.soil, cohesion: 0, frictionAngle: 0 };
  const rig = new Rig({ ground: groundOf((_, y) => slope * y, { ...SOILS.drySand, soil }) });
  const { force } = rig.place([0, 0, TYRE.radius]).move([0, 0, -0.1]).drive(500);
  expect(force[2]).toBeGreaterThan(1000);
  expect(force[1] / force[2]).toBeCloseTo(-slope, 9);
});
