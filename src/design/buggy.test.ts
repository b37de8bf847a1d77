import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { principalAxes } from '../math/mat3.ts';
import { toOuter } from '../math/pose.ts';
import { rotate } from '../math/quat.ts';
import { DEGREE, GRAVITY, sum } from '../math/scalar.ts';
import { cross, distance, dot, normalize, sub } from '../math/vec3.ts';
import { parseUrdf } from '../urdf/parse.ts';
import { generateCar } from './generate.ts';
import { parseTable } from './table.ts';
import {
  CORNERS,
  FOLDER,
  jointOf,
  linkIndex,
  measureKingpin,
  measureRide,
  poseCorner,
  readText,
  wholeCar,
} from './testing/bench.ts';

const model = parseUrdf(readText('buggy.urdf'), 'buggy.urdf');
const car = wholeCar(model);
const rackTravel = jointOf(model, 'steering_wheel').upper * jointOf(model, 'rack').mimic.multiplier;

/** The corner at evenly spaced damper lengths from full bump to full droop. */
function sweep(corner, count, rack = 0, beyond = 0) {
  const rod = `${corner}_damper_rod`;
  const { lower, upper } = jointOf(model, rod);
  return Array.from({ length: count }, (_, i) => {
    const extension = lower - beyond + ((upper - lower + 2 * beyond) * i) / (count - 1);
    return poseCorner(model, corner, { [rod]: extension, rack });
  });
}

/** Degrees by which a link pushing from `from` on `to` is short of locking against a hinge. */
function leverage(from, to, pivot, hinge) {
  const swing = normalize(cross(hinge, sub(to, pivot)));
  return Math.asin(Math.abs(dot(normalize(sub(to, from)), swing))) / DEGREE;
}

function expectBetween(value, lower, upper) {
  expect(value).toBeGreaterThan(lower);
  expect(value).toBeLessThan(upper);
}

test('the committed URDF and meshes are those of the table (npm run generate:buggy)', () => {
  const { urdf, meshes } = generateCar(parseTable(readText('design.json'), 'design.json'));
  expect(readText('buggy.urdf')).toBe(urdf);
  const files = readdirSync(new URL('meshes', FOLDER)).map((file) => `meshes/${file}`);
  expect(files.toSorted()).toEqual([...meshes.keys()].toSorted());
  expect(files.filter((f) => !readFileSync(new URL(f, FOLDER)).equals(meshes.get(f)))).toEqual([]);

  const shapes = model.links.flatMap((link) => link.visuals.map((visual) => visual.geometry));
  const named = shapes.filter((shape) => shape.type === 'mesh').map((shape) => shape.filename);
  expect(new Set(named)).toEqual(new Set(files));
});

describe('the whole car', () => {
  test('is one system of 900 kg with 13 constraints, read without a warning', () => {
    expect(model.warnings).toEqual([]);
    expect(car.mass).toBeCloseTo(900, -1);
    const rows = model.closures.map((closure) => closure.axes.length).toSorted();
    expect(rows).toEqual([2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3]);
    expect(model.joints.filter((joint) => joint.mimic)).toEqual([jointOf(model, 'rack')]);
    expect(model.settings.stops).toHaveLength(8);
  });

  test('has inertias that real bodies can have', () => {
    for (const link of model.links) {
      const [least, middle, most] = principalAxes(link.inertia).values;
      expect(least, link.name).toBeGreaterThan(0.001);
      expect(least + middle, link.name).toBeGreaterThan(most);
    }
  });

  test('stands in balance on its tyres at the nominal pose', () => {
    const rides = CORNERS.map((corner) => measureRide(model, corner));
    expect(sum(rides.map((ride) => ride.tyreLoad))).toBeCloseTo(car.mass * GRAVITY, 2);
    for (const axis of [0, 1]) {
      const moments = rides.map((ride) => ride.tyreLoad * (ride.contact[axis] - car.com[axis]));
      expect(sum(moments)).toBeCloseTo(0, 2);
    }
    for (const ride of rides) expect(ride.springLoad).toBeCloseTo(ride.tyreLoad, 1);
  });

  test('slides well before it tips, and its brakes can lock every wheel', () => {
    const { grip, radius } = model.settings.tyres[0];
    const [front, rear] = ['fl', 'rl'].map((corner) => poseCorner(model, corner).contact);
    expect(front[1] / car.com[2]).toBeGreaterThan(1.25 * grip);

    const { torque, frontShare } = model.settings.brakes;
    const frontLoad = (car.com[0] - rear[0] + grip * car.com[2]) / (front[0] - rear[0]);
    const locking = grip * car.mass * GRAVITY * radius;
    expect(torque * frontShare).toBeGreaterThan(locking * frontLoad);
    expect(torque * (1 - frontShare)).toBeGreaterThan(locking * (1 - frontLoad));
  });

  test('clears the ground by 0.35 m, and by 0.15 m at full bump', () => {
    const undersides = model.links[0].collisions.map(
      ({ origin, geometry }) =>
        toOuter(model.nominal.base, origin.position)[2] - geometry.size[2] / 2,
    );
    const belly = Math.min(...undersides);
    expect(belly).toBeGreaterThan(0.35);
    for (const corner of CORNERS) {
      expect(belly - sweep(corner, 2)[0].contact[2]).toBeGreaterThan(0.15);
    }
  });
});

describe.each(CORNERS)('corner %s', (corner) => {
  test('meets its ride targets', () => {
    const ride = measureRide(model, corner);
    const frequency = corner.startsWith('f') ? 1.45 : 1.55;
    expect(ride.frequency).toBeCloseTo(frequency, 3);
    expectBetween(ride.textbookFrequency / frequency, 0.98, 1.02);
    expect(ride.dampingRatio).toBeCloseTo(0.38, 3);
    expectBetween(ride.motionRatio, 0.62, 0.68);
  });

  test('travels 280 mm with camber gain, little bump steer and a coil that stays seated', () => {
    const poses = sweep(corner, 9);
    expect(poses[0].centre[2] - poses[8].centre[2]).toBeGreaterThan(0.28);
    expect(Math.max(...poses.map((pose) => Math.abs(pose.steerDeg)))).toBeLessThan(0.1);
    const cambers = poses.map((pose) => pose.camberDeg);
    expect(cambers).toEqual(cambers.toSorted((a, b) => a - b));
    expectBetween(cambers[0], -7, -3);
    expectBetween(poseCorner(model, corner).camberDeg, -1, -0.2);

    const rod = jointOf(model, `${corner}_damper_rod`);
    expect(rod.springRest).toBeGreaterThan(rod.upper);
  });

  test("keeps the damper's eye on its arm in the direction that the equality leaves free", () => {
    const eye = model.closures.find((c) => c.link2 === linkIndex(model, `${corner}_damper_rod`));
    for (const { poses } of sweep(corner, 2)) {
      const onArm = toOuter(poses[eye.link1], eye.anchor1);
      expect(distance(onArm, toOuter(poses[eye.link2], eye.anchor2))).toBeLessThan(1e-8);
    }
  });

  test('is far from locking with 20 mm more wheel travel and 20 mm more rack', () => {
    const link = (name) => linkIndex(model, `${corner}_${name}`);
    const reach = Math.abs(rackTravel) + 0.02;
    const racks = corner.startsWith('f') ? [-reach, 0, reach] : [0];
    for (const { poses } of racks.flatMap((rack) => sweep(corner, 3, rack, 0.02 * 0.7))) {
      const origin = (name) => poses[link(name)].position;
      const end = (name) => {
        const closure = model.closures.find((c) => c.link1 === link(name));
        return toOuter(poses[link(name)], closure.anchor1);
      };
      const hinge = rotate(poses[0].quaternion, jointOf(model, `${corner}_lower_arm`).axis);
      const kingpin = sub(end('upper_arm'), origin('upright'));
      const angles = [
        leverage(origin('tie_rod'), end('tie_rod'), origin('upright'), kingpin),
        leverage(origin('upright'), end('upper_arm'), origin('upper_arm'), hinge),
        leverage(origin('damper_body'), end('lower_arm'), origin('lower_arm'), hinge),
      ];
      expect(Math.min(...angles)).toBeGreaterThan(15);
    }
  });
});

describe('the steering', () => {
  const kingpin = measureKingpin(model, 'fl');
  const anglesAt = (rack) => ['fl', 'fr'].map((c) => poseCorner(model, c, { rack }).steerDeg);

  test('has caster, kingpin inclination, trail and a small scrub radius', () => {
    expectBetween(kingpin.casterDeg, 4, 7);
    expectBetween(kingpin.inclinationDeg, 8, 12);
    expectBetween(kingpin.trail, 0.02, 0.05);
    expectBetween(kingpin.scrub, 0.01, 0.04);
  });

  test('turns the inner wheel 32° at full lock, left for a positive angle', () => {
    expect(anglesAt(rackTravel)[0]).toBeCloseTo(32, 1);
    expect(anglesAt(-rackTravel)[1]).toBeCloseTo(-32, 1);
    expect(jointOf(model, 'rack').upper).toBeGreaterThan(Math.abs(rackTravel));
  });

  test('is within 1 % of Ackermann at 22°, by the kingpins and by the track', () => {
    let rack = rackTravel;
    for (let i = 0; i < 8; i++) rack *= 22 / anglesAt(rack)[0];
    const [inner, outer] = anglesAt(rack);
    expect(inner).toBeCloseTo(22, 3);

    const [front, rear] = ['fl', 'rl'].map((corner) => poseCorner(model, corner).centre);
    for (const width of [kingpin.spacing, 2 * front[1]]) {
      const cotangent = 1 / Math.tan(inner * DEGREE) + width / (front[0] - rear[0]);
      expectBetween((outer * DEGREE) / Math.atan(1 / cotangent), 0.99, 1.01);
    }
  });
});
