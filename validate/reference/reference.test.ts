// The reference models against closed forms.

import { Matrix } from 'ml-matrix';
import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { describeVehicle } from '../../src/index.ts';
import { body, mechanism, sliderCrank } from '../../src/kinematics/testing/mechanisms.ts';
import { cart } from '../../src/vehicle/describe/testing/cart.ts';
import { ringTrack } from '../../src/vehicle/driving/testing/ring.ts';
import { deepestPoint, returnTime } from '../dip.ts';
import { ackermannOuterAngle, steeredPair } from './ackermann.ts';
import { findEquilibrium, nominalPosture, wheelLoads } from './equilibrium.ts';
import { centreOfMass, Frame, GRAVITY, rotationBy } from './frames.ts';
import { assemble } from './linkage.ts';
import { loopGap } from './loop-gap.ts';
import { momentNeeded, momentumBetween } from './momentum.ts';
import { Odometer } from './odometer.ts';
import { Posture } from './posture.ts';
import { pulseResponse, rideModel } from './ride.ts';

const carOf = (model) => ({ model, vehicle: describeVehicle(model) });

/** m/N, `time` seconds after a steady force starts on a mass with a spring and a light damper. */
function stepResponse({ mass, damping, stiffness }, time) {
  if (time <= 0) return 0;
  const decay = damping / (2 * mass);
  const omega = Math.sqrt(stiffness / mass - decay ** 2);
  const swing = Math.cos(omega * time) + (decay / omega) * Math.sin(omega * time);
  return (1 - Math.exp(-decay * time) * swing) / stiffness;
}

const PULSE = { timeStep: 1e-4, pushSteps: 1000, steps: 5000 };

function expectPulseOf(oscillator, response) {
  for (let step = 0; step <= PULSE.steps; step += 250) {
    const time = step * PULSE.timeStep;
    const expected = stepResponse(oscillator, time) - stepResponse(oscillator, time - 0.1);
    expect(response[step] * oscillator.stiffness).toBeCloseTo(expected * oscillator.stiffness, 4);
  }
}

describe('the linkage', () => {
  const model = sliderCrank(0.1, 0.3);

  it.each([0.3, 1, -1.4])('puts the piston of a slider-crank in its place at %f rad', (angle) => {
    const start = Posture.nominal(model, new Frame());
    const posture = assemble(start, [{ joint: 0, coordinate: angle }]);
    const reach = 0.1 * Math.cos(angle) + Math.sqrt(0.3 ** 2 - (0.1 * Math.sin(angle)) ** 2);
    expect(posture.coordinate(2)).toBeCloseTo(reach - 0.4, 10);
  });

  it('gives up on a loop that cannot close', () => {
    const start = Posture.nominal(model, new Frame());
    expect(() => assemble(start, [{ joint: 2, coordinate: 0.5 }])).toThrow(/cannot close/);
  });

  it('measures a gap along the blocked directions of the first link only', () => {
    const quarterTurn = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
    const poses = [
      { position: [0, 0, 0], quaternion: quarterTurn },
      { position: [0.4, 1.3, 0], quaternion: [0, 0, 0, 1] },
    ];
    const closure = { link1: 0, link2: 1, anchor1: [1, 0, 0], anchor2: [0, 0, 1.2] };
    const axes = Matrix.eye(3).to2DArray();
    expect(loopGap({ ...closure, axes }, poses)).toBeCloseTo(1.3, 12);
    expect(loopGap({ ...closure, axes: [axes[0]] }, poses)).toBeCloseTo(0.3, 12);
  });
});

describe('a rigid cart', () => {
  it('shares its weight by the lever rule', () => {
    const car = carOf(cart({ axles: [1, -1.5] }));
    const rest = findEquilibrium(car);
    const [front, , rear] = car.vehicle.wheels.map(({ link }) => rest.frames[link].origin.x);
    const share = (centreOfMass(car.model.links, rest.frames).x - rear) / (front - rear);
    const loads = wheelLoads(car, rest).map((load) => load / (900 * GRAVITY));
    expect(share).toBeCloseTo((820 * 0.6 + 40) / 900, 3);
    expect(loads[0] + loads[1]).toBeCloseTo(share, 7);
    expect(loads[2] + loads[3]).toBeCloseTo(1 - share, 7);
  });

  it('bounces on its tyres as one mass on one spring', () => {
    const car = carOf(cart());
    const { radialStiffness, radialDamping } = car.vehicle.wheels[0].tyre;
    const rest = findEquilibrium(car);
    const system = rideModel(car, rest, centreOfMass(car.model.links, rest.frames));
    const oscillator = { mass: 900, damping: 4 * radialDamping, stiffness: 4 * radialStiffness };
    expectPulseOf(oscillator, pulseResponse(system, PULSE));
  });

  it('meets Ackermann at cot(outer) = cot(inner) + track / wheelbase', () => {
    const car = carOf(cart({ steered: 1.25 }));
    const outer = ackermannOuterAngle(car, nominalPosture(car), steeredPair(car.vehicle), 0.4);
    expect(1 / Math.tan(outer)).toBeCloseTo(1 / Math.tan(0.4) + 1.6 / 2.5, 9);
  });
});

it('a sprung cart sags by its sprung weight over its springs’ rate', () => {
  const slide = { type: 'prismatic', axis: [0, 0, 1], stiffness: 20_000, link: body(5) };
  const car = carOf(cart({ carriers: [slide] }));
  const rest = findEquilibrium(car);
  const travel = rest.coordinate(car.model.joints.findIndex(({ type }) => type === 'prismatic'));
  expect(travel).toBeCloseTo((820 * GRAVITY) / 4 / 20_000, 8);
});

it('a spinning wheel in a turn needs m·v²/r·h, and I·spin·yaw rate on top', () => {
  const { links } = mechanism([], [], body(20, [0, 0, 0], [0.8, 1.5, 0.8]));
  const [radius, height, yawRate, spin, timeStep] = [20, 0.4, 0.4, 20, 1e-4];
  const at = (time) => {
    const yaw = rotationBy(new Vector3(0, 0, yawRate * time));
    const centre = new Vector3(0, -radius, height).applyQuaternion(yaw);
    return [new Frame(centre, yaw.multiply(rotationBy(new Vector3(0, spin * time, 0))))];
  };
  const before = momentumBetween(links, at(-timeStep), at(0), timeStep);
  const after = momentumBetween(links, at(0), at(timeStep), timeStep);
  const expected = -(20 * yawRate ** 2 * radius * height + 1.5 * spin * yawRate);
  expect(momentNeeded(before, after, height, timeStep).x).toBeCloseTo(expected, 3);
});

it('a dip is measured between its samples', () => {
  const depths = Array.from({ length: 100 }, (_, i) => 2 * Math.sin(7 * 0.01 * i));
  const { depth, time } = deepestPoint(depths, 0.01);
  expect(depth).toBeCloseTo(2, 5);
  expect(time).toBeCloseTo(Math.PI / 14, 5);
  expect(returnTime(depths, 0.01, 0)).toBeCloseTo(Math.PI / 7, 5);
  expect(returnTime(depths.slice(0, 40), 0.01, 0)).toBeUndefined();
});

it('the odometer counts along the centre line, across the start and back', () => {
  const at = (angle) => new Vector3(21 * Math.cos(angle), 21 * Math.sin(angle), 0);
  const odometer = new Odometer(ringTrack(20), at(-1));
  const readings = [0, 1, 2, 3, 4, 5, 6, 7, 6].map((angle) => odometer.read(at(angle)) / 20);
  expect(readings).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 7].map((turn) => expect.closeTo(turn, 2)));
});
