// The force elements on the whole car: the bundled buggy, and a copy with scrambled frames and axes.

import { afterAll, describe, expect, it } from 'vitest';
import { loadModel } from '../disk/files.ts';
import { toOuter } from '../math/pose.ts';
import { rotate } from '../math/quat.ts';
import { GRAVITY, mean, sum } from '../math/scalar.ts';
import { scale } from '../math/vec3.ts';
import { reframeModel } from '../model/testing/transform.ts';
import { createSimulation } from '../sim/simulation.ts';
import { NO_INPUT } from './input.ts';

const bundled = loadModel();
/** With a motor in each hub. Drivelines have their own tests. */
const buggy = { ...bundled, settings: { ...bundled.settings, power: {} } };
const plain = await createSimulation(buggy);
const scrambled = await createSimulation(reframeModel(buggy, 7));
afterAll(() => [plain, scrambled].forEach((simulation) => simulation.dispose()));

describe('a car with scrambled frames', { timeout: 120_000 }, () => {
  const simulation = scrambled;
  const { model, vehicle } = simulation;
  const { radius } = vehicle.wheels[0].tyre;

  function run(seconds, input) {
    simulation.setInput({ ...NO_INPUT, ...input });
    simulation.step(1000 * seconds);
    return simulation.telemetry();
  }

  it('locks all four wheels under full brake, and slides to a lasting stop', () => {
    simulation.place({ speed: 8 });
    const sliding = run(0.5, { brake: 1 });
    expect(sliding.speed).toBeGreaterThan(2);
    for (const wheel of sliding.wheels) expect(Math.abs(wheel.spin)).toBeLessThan(0.5);
    expect(Math.abs(run(2, { brake: 1 }).speed)).toBeLessThan(0.02);
  });

  it('locks only the rear wheels on the handbrake', () => {
    simulation.place({ speed: 10 });
    const { wheels, speed } = run(0.5, { handbrake: 1 });
    for (const wheel of wheels.slice(0, 2)) expect((wheel.spin * radius) / speed).toBeCloseTo(1, 1);
    for (const wheel of wheels.slice(2)) expect(Math.abs(wheel.spin)).toBeLessThan(0.5);
  });

  it('reverses, up to its reverse speed', () => {
    simulation.place();
    const { speed } = run(2, { throttle: 1, reverse: true });
    expect(-speed).toBeGreaterThan(0.9 * vehicle.drive.reverseSpeed);
    expect(-speed).toBeLessThan(vehicle.drive.reverseSpeed);
  });

  it('accelerates at speed as its power, drag and rolling resistance say', () => {
    simulation.place({ speed: 24 });
    const before = run(0.7, { throttle: 1 });
    const after = run(0.3, { throttle: 1 });
    const speed = (before.speed + after.speed) / 2;
    const spin = mean([...before.wheels, ...after.wheels].map((wheel) => wheel.spin));
    const lever = radius - mean(after.wheels.map((wheel) => wheel.deflection));
    const rolling = vehicle.wheels[0].tyre.rollingResistance * vehicle.mass * GRAVITY;
    const drag = 0.5 * 1.2 * vehicle.aero.dragArea * speed * speed;
    // A wheel's spin inertia is its largest principal value, and these are in principal axes.
    const spinInertia = sum(
      vehicle.wheels.map((wheel) => Math.max(...buggy.links[wheel.link].inertia.flat())),
    );
    const mass = vehicle.mass + (spinInertia * spin) / speed / lever;
    const expected = (vehicle.drive.power / spin / lever - rolling - drag) / mass;
    expect((after.speed - before.speed) / 0.3 / expected).toBeCloseTo(1, 1);
  });

  it('turns its released steering wheel when the rack is pushed, but not a held one', () => {
    const rack = model.joints.find((joint) => joint.mimic)!;
    const wheelTurn = (steer) => {
      const wheel = model.joints[vehicle.steering!.joint].child;
      simulation.place({ height: 1 });
      simulation.setInput({ ...NO_INPUT, steer });
      const before = simulation.linkPoses()[wheel].quaternion;
      for (let step = 0; step < 100; step++) {
        const pose = simulation.linkPoses()[rack.child];
        const force = scale(rotate(pose.quaternion, rack.axis), 1000);
        simulation.push(rack.child, force, toOuter(pose, model.links[rack.child].com));
        simulation.step();
      }
      const after = simulation.linkPoses()[wheel].quaternion;
      return 2 * Math.acos(Math.min(1, Math.abs(sum(before.map((part, i) => part * after[i])))));
    };
    expect(wheelTurn(null)).toBeGreaterThan(0.3);
    expect(wheelTurn(0)).toBeLessThan(0.05);
  });

  it('reports a left turn in the wheels’ own terms, just as the plain car does', () => {
    const [wheels, reference] = [scrambled, plain].map((car) => {
      car.place({ speed: 10 });
      car.setInput({ ...NO_INPUT, steer: 0.3 });
      car.step(700);
      return car.telemetry().wheels;
    });
    const [inner, outer] = wheels;
    expect(inner.steerAngle).toBeGreaterThan(outer.steerAngle);
    expect(outer.steerAngle).toBeGreaterThan(0.05);
    expect(outer.spring!.travel).toBeGreaterThan(0.005);
    expect(outer.spring!.compression).toBeGreaterThan(0);
    expect(inner.spring!.compression).toBeLessThan(0);
    expect(outer.spring!.springForce).toBeGreaterThan(inner.spring!.springForce);
    // Caster and camber gain tip the outer wheel's top inwards.
    expect(outer.camber).toBeLessThan(inner.camber);
    wheels.forEach((wheel, i) => {
      expect(wheel.spin).toBeCloseTo(reference[i].spin, 1);
      expect(wheel.camber).toBeCloseTo(reference[i].camber, 3);
      expect(wheel.steerAngle).toBeCloseTo(reference[i].steerAngle, 3);
      expect(wheel.spring!.travel).toBeCloseTo(reference[i].spring!.travel, 3);
    });
  });

  it('hangs on its droop stops in the air, which then balance the springs', () => {
    simulation.place({ height: 3 });
    for (const { spring } of run(0.6, {}).wheels) {
      expect(spring!.compression).toBeLessThan(-0.8);
      expect(spring!.springForce).toBeGreaterThan(0);
      expect(spring!.stopForce / spring!.springForce).toBeCloseTo(-1, 1);
    }
  });
});
