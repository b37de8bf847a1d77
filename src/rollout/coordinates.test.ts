import { describe, expect, it } from 'vitest';
import { body, mechanism } from '../kinematics/testing/mechanisms.ts';
import { fromRpy, rotate } from '../math/quat.ts';
import { UNIT_Y } from '../math/vec3.ts';
import { InputError } from '../model/errors.ts';
import { ENGINE_NAMES } from '../sim/api.ts';
import { carOf } from '../sim/simulation.ts';
import { startCar } from '../sim/testing/buggy.ts';

const BAR = body(2, [0, 0, -0.5], [0.2, 0.2, 0.01]);
const PENDULUM = mechanism([{ parent: 0, axis: UNIT_Y, link: BAR }]);
const [INERTIA, WEIGHT_ARM] = [0.2 + 2 * 0.25, 2 * 9.81 * 0.5];
const [CRANK, ROD] = [0.1, 0.35];
const PART = body(2, [0, 0, 0], [0.01, 0.01, 0.01]);
const SLIDER = mechanism(
  [
    { parent: 0, link: body(2, [0, 0, 0], [1, 1, 0.5]) },
    { parent: 1, at: [CRANK, 0, 0], link: { ...PART, com: [0.2, 0, 0] } },
    { parent: 0, at: [CRANK + ROD, 0, 0], type: 'prismatic', axis: [1, 0, 0], link: PART },
  ],
  [[3, 2, [0, 0, 0]]],
);

const near = (values, digits) => [...values].map((value) => expect.closeTo(value, digits));
const ratesOf = (simulation) => [...carOf(simulation).fields.jointVelocity];
const nameOf = ({ model }, joint) => model.joints[joint].name;

describe.each(ENGINE_NAMES)('setCoordinates on the %s engine', (engine) => {
  it('lets a pendulum go from an angle, to swing with the period of that amplitude', async () => {
    const swing = await startCar({ engine }, PENDULUM);
    swing.setCoordinates({ joints: { joint0: 1.5 } });
    // The complete elliptic integral, by the arithmetic-geometric mean.
    let [a, b] = [1, Math.cos(0.75)];
    for (let i = 0; i < 6; i++) [a, b] = [(a + b) / 2, Math.sqrt(a * b)];
    const period = (2 * Math.PI * Math.sqrt(INERTIA / WEIGHT_ARM)) / a;
    const crossings = [];
    for (let last = 1.5; crossings.length < 3;) {
      swing.step();
      const [angle] = swing.jointPositions();
      if (angle * last < 0) crossings.push(swing.time - (0.001 * angle) / (angle - last));
      last = angle;
    }
    expect((crossings[2] - crossings[0]) / period).toBeCloseTo(1, 3);
  });

  it('throws a pendulum as high as its energy takes it', async () => {
    const swing = await startCar({ engine }, PENDULUM);
    swing.setCoordinates({ jointRates: { joint0: 6 } });
    let highest = 0;
    for (let i = 0; i < 900; i++) {
      swing.step();
      highest = Math.max(highest, swing.jointPositions()[0]);
    }
    expect((WEIGHT_ARM * (1 - Math.cos(highest))) / (0.5 * INERTIA * 36)).toBeCloseTo(1, 2);
  });

  it("solves a slider-crank from the crank, or from the piston's rate", async () => {
    const pump = await startCar({ engine }, SLIDER);
    const closedForm = (angle, rate) => {
      const lean = Math.asin((CRANK * Math.sin(angle)) / ROD);
      const leaning = (CRANK * Math.cos(angle) * rate) / (ROD * Math.cos(lean));
      return {
        positions: [
          angle,
          -angle - lean,
          CRANK * (Math.cos(angle) - 1) + ROD * (Math.cos(lean) - 1),
        ],
        rates: [
          rate,
          -rate - leaning,
          -CRANK * Math.sin(angle) * rate - ROD * Math.sin(lean) * leaning,
        ],
      };
    };
    const expectAt = (angle, rate) => {
      expect(pump.jointPositions()).toEqual(near(closedForm(angle, rate).positions, 8));
      expect(ratesOf(pump)).toEqual(near(closedForm(angle, rate).rates, 7));
    };
    pump.setCoordinates({ joints: { joint0: 1 }, jointRates: { joint0: 20 } });
    expectAt(1, 20);
    pump.setCoordinates({ joints: { joint0: 9 } });
    expectAt(9, 20);
    pump.setCoordinates({ jointRates: { joint2: closedForm(9, -3).rates[2] } });
    expectAt(9, -3);
    pump.step(10);
    expect(pump.jointPositions()[0]).toBeCloseTo(9 - 0.03, 3);
  });

  it('spins a conical pendulum on a ball joint, which keeps its height', async () => {
    const bob = body(1, [0, 0, -1], [1e-3, 1e-3, 1e-3]);
    const cone = await startCar(
      { engine },
      mechanism([{ parent: 0, type: 'spherical', link: bob }]),
    );
    const rate = Math.sqrt(9.81 / Math.cos(0.6));
    cone.setCoordinates({
      joints: { joint0: fromRpy([0.6, 0, 0]) },
      jointRates: { joint0: [0, rate * Math.sin(0.6), rate * Math.cos(0.6)] },
    });
    cone.step(450);
    const up = rotate(cone.linkPoses()[1].quaternion, [0, 0, 1]);
    const turned = rate * 0.45;
    const expected = [Math.sin(turned), -Math.cos(turned)].map((part) => part * Math.sin(0.6));
    expect(up).toEqual(near([...expected, Math.cos(0.6)], 2));
  });

  it('reads back what is set on a car, and keeps the rest', async () => {
    const car = await startCar({ engine });
    car.setInput({ throttle: 0.6, steer: 0.2 });
    car.step(400);
    const springs = carOf(car).figures.springs.filter(({ stiffness }) => stiffness > 0);
    const [before, rates, time] = [carOf(car).fields.jointPosition.slice(), ratesOf(car), car.time];
    const { name } = carOf(car).description.mechanism.model.joints[springs[0].joint];
    const wanted = {
      pose: { position: [30, -4, 2], quaternion: fromRpy([0.1, -0.2, 2]) },
      velocity: [3, 4, -1],
      angularVelocity: [0.3, -0.2, 1],
    };
    const value = before[springs[0].joint] + 0.02;
    car.setCoordinates({ ...wanted, joints: { [name]: value }, jointRates: { [name]: 0.4 } });
    const { pose, velocity, angularVelocity } = car.telemetry();
    expect([...pose.position, ...pose.quaternion, ...velocity, ...angularVelocity]).toEqual(
      near([30, -4, 2, ...wanted.pose.quaternion, 3, 4, -1, 0.3, -0.2, 1], 9),
    );
    const { jointPosition, jointVelocity } = carOf(car).fields;
    springs.forEach(({ joint }, i) => {
      expect(jointPosition[joint]).toBeCloseTo(i === 0 ? value : before[joint], 6);
      expect(jointVelocity[joint]).toBeCloseTo(i === 0 ? 0.4 : rates[joint], 6);
    });
    expect(car.time).toBe(time);
    car.step(50);
    expect(car.telemetry().loopError).toBeLessThan(1e-4);

    // All that it reports is taken back, although its loops and mimics are not exact.
    const positions = car.jointPositions();
    car.step(20);
    car.setCoordinates({
      joints: Object.fromEntries(positions.map((q, i) => [nameOf(car, i), q])),
    });
    expect(car.jointPositions()).toEqual(near(positions, 4));
  });

  it('refuses by name, and changes nothing', async () => {
    const limited = {
      ...SLIDER,
      joints: SLIDER.joints.with(2, { ...SLIDER.joints[2], lower: -0.1 }),
    };
    const [pump, other] = await Promise.all([0, 1].map(() => startCar({ engine }, limited)));
    for (const each of [pump, other]) {
      each.setCoordinates({ joints: { joint0: 0.5 }, jointRates: { joint0: 1 } });
      each.step(7);
    }
    const refusals = [
      [{ joints: { joinr0: 1 } }, /no joint "joinr0"; did you mean "joint0"/],
      [{ joint: {} }, /did you mean "joints"/],
      [{ joints: { joint0: NaN } }, /joints.joint0 must be a finite number/],
      [{ joints: { joint2: -0.15 } }, /joint2.*past its limits/],
      [{ joints: { joint0: 3 } }, /joint2.*would drive it to -0.19/],
      [{ joints: { joint2: 0.1 } }, /cannot close with "joint2" at 0.1/],
      [{ joints: { joint0: 1, joint2: 0 } }, /cannot close with "joint0" at 1, "joint2" at 0/],
      [{ jointRates: { joint0: 1, joint2: 1 } }, /joint2.*its rate cannot be 1.*hold it at -0.06/],
      [{ jointRates: { joint0: 1e5 } }, /joint0.*more than/],
      [{ velocity: [1, 0, 0] }, /tied to the world/],
      [{ pose: { quaternion: [0, 0, 0, 0] } }, /unit quaternion/],
    ];
    for (const [coordinates, message] of refusals) {
      expect(() => pump.setCoordinates(coordinates)).toThrow(message);
      expect(() => pump.setCoordinates(coordinates)).toThrow(InputError);
    }
    for (const each of [pump, other]) each.step(20);
    expect(pump.stateHash()).toBe(other.stateHash());
  });

  it('is recorded', async () => {
    const pump = await startCar({ engine }, SLIDER);
    const recorder = pump.record();
    pump.step(5);
    pump.setCoordinates({ joints: { joint0: 2 }, jointRates: { joint0: 5 } });
    pump.step(30);
    const playback = pump.replay(recorder.finish());
    playback.advance(playback.steps);
    expect(pump.stateHash()).toBe(playback.stateHash);
  });
});

describe('after setCoordinates', () => {
  it('a braked car stays still, though it and its wheels have been turned', async () => {
    const car = await startCar({ engine: 'exact' });
    car.setInput({ brake: 1 });
    car.step(4000);
    const { position, quaternion } = car.telemetry().pose;
    const joints = Object.fromEntries(
      car.vehicle.wheels.map(({ joint }) => [nameOf(car, joint), 2]),
    );
    const [x, y, z, w] = quaternion;
    car.setCoordinates({
      joints,
      pose: { position: [9, 9, position[2]], quaternion: [-y, x, w, -z] },
    });
    for (let i = 0; i < 100; i++) {
      car.step();
      expect(Math.max(...ratesOf(car).map(Math.abs))).toBeLessThan(1e-3);
    }
  });

  it('the steering goes back to what is asked no faster than hands turn it', async () => {
    const car = await startCar({ engine: 'exact' });
    const { joint, left, right } = car.vehicle.steering;
    car.setCoordinates({ joints: { [nameOf(car, joint)]: 0.8 * left } });
    car.step(50);
    const travelled = Math.abs(car.jointPositions()[joint] - 0.8 * left);
    expect(travelled).toBeLessThan((0.05 / 0.6) * Math.abs(left - right));
  });

  it('a car that is set rolling coasts as one that was placed at that speed', async () => {
    const [car, placed] = await Promise.all([0, 1].map(() => startCar({ engine: 'exact' })));
    placed.place({ speed: 25 });
    const { jointIndex } = carOf(car).description.mechanism;
    const jointRates = Object.fromEntries(
      car.vehicle.wheels.map(({ joint }) => [
        nameOf(car, joint),
        ratesOf(placed)[jointIndex[joint]],
      ]),
    );
    car.step();
    car.setCoordinates({ velocity: [25, 0, 0], jointRates });
    expect(car.telemetry().gear).toBe(placed.telemetry().gear);
    for (const each of [car, placed]) each.step(200);
    expect(car.telemetry().speed).toBeCloseTo(placed.telemetry().speed, 2);
  });
});
