// Suspensions and steering gear unlike the buggy's.

import { expect, it } from 'vitest';
import { body, mechanism } from '../../kinematics/testing/mechanisms.ts';
import { normalize, UNIT_X, UNIT_Y, UNIT_Z } from '../../math/vec3.ts';
import { reframeModel, scaleModel } from '../../model/testing/transform.ts';
import { describeVehicle } from './describe.ts';
import { DISC, tyreShape } from './testing/cart.ts';

const WHEEL = { ...DISC, collisions: [tyreShape(0.39, 0.25)] };
const PART = body(2, [0, 0, 0], [0.02, 0.02, 0.02]);

/** `front(add, pins)` builds the front end at x = 1.25, and returns the joints that are expected. */
function car(front) {
  const parts = [];
  const pins = [];
  const add = (parent, at, joint = {}) => parts.push({ parent, at, link: PART, ...joint });
  const expected = front(add, pins);
  for (const y of [0.8, -0.8]) add(0, [-1.25, y, 0], { axis: UNIT_Y, link: WHEEL });
  return { model: mechanism(parts, pins, body(800, [0, 0, 0.2], [250, 700, 800])), ...expected };
}

/** Struts, a rack, and an anti-roll bar whose links ride on the struts and so move as they steer. */
function struts(add, pins) {
  const ball = { type: 'spherical' };
  const rack = add(0, [1.1, 0, 0], { type: 'prismatic', axis: UNIT_Y, lower: -0.06, upper: 0.06 });
  let bar = add(0, [0.95, 0, 0.1], { axis: UNIT_Y });
  const springs = [1, -1].map((side) => {
    const top = add(0, [1.2, 0.55 * side, 0.6], ball);
    const axis = normalize([0.05, 0.15 * side, -0.7]);
    const hub = add(top, [0.05, 0.15 * side, -0.6], { type: 'prismatic', axis, stiffness: 25e3 });
    add(hub, [0, 0.1 * side, 0], { axis: UNIT_Y, link: WHEEL });
    pins.push([add(0, [1.25, 0.3 * side, -0.1], { axis: UNIT_X }), hub, [0, 0.4 * side, 0]]);
    pins.push([add(rack, [0, 0.3 * side, 0], ball), hub, [0, 0.36 * side, 0]]);
    if (side < 0) bar = add(bar, [0, 0, 0], { axis: UNIT_Y, stiffness: 1500 });
    pins.push([add(bar, [0.25, 0.55 * side, 0], ball), hub, [0, 0.02 * side, 0.25]]);
    return hub - 1;
  });
  return { steering: rack - 1, springs };
}

/** A sprung beam with a planar track rod, which a drag link works from an arm on the body. */
function beam(add, pins) {
  const heave = add(0, [1.25, 0, 0], { type: 'prismatic', axis: UNIT_Z, stiffness: 5e4 });
  const knuckles = [1, -1].map((side) => {
    const knuckle = add(heave, [0, 0.7 * side, 0], { lower: -0.6, upper: 0.6 });
    add(knuckle, [0, 0.1 * side, 0], { axis: UNIT_Y, link: WHEEL });
    return knuckle;
  });
  pins.push([add(knuckles[0], [-0.15, -0.04, 0]), knuckles[1], [0, -1.32, 0]]);
  const arm = add(0, [0.5, 0.55, 0.2], { axis: UNIT_Y });
  pins.push([add(arm, [0, 0, -0.18], { type: 'spherical' }), knuckles[0], [0.75, 0, 0]]);
  return { steering: arm - 1, springs: [heave - 1, heave - 1] };
}

it.each([
  ['strut', struts],
  ['beam', beam],
])(
  'finds the springs and the steering of a %s front end',
  (_, front) => {
    const { model, steering, springs } = car(front);
    for (const copy of [model, reframeModel(scaleModel(model, 0.2), 4)]) {
      const vehicle = describeVehicle(copy);
      expect(vehicle.wheels.map((wheel) => wheel.springJoint)).toEqual([
        ...springs,
        undefined,
        undefined,
      ]);
      expect(vehicle.wheels.map((wheel) => wheel.steered)).toEqual([true, true, false, false]);
      expect(vehicle.steering.joint).toBe(steering);
      const { curvatures } = vehicle.steering;
      expect(curvatures).toEqual(curvatures.toSorted((a, b) => a - b));
      expect(curvatures[0] * vehicle.wheelbase).toBeLessThan(-0.3);
      expect(curvatures.at(-1) * vehicle.wheelbase).toBeGreaterThan(0.3);
      expect(vehicle.warnings).toEqual([]);
    }
  },
  30_000,
);
