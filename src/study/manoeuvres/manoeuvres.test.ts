import { describe, expect, it } from 'vitest';
import { toOuter } from '../../math/pose.ts';
import { DEGREE, GRAVITY, mean } from '../../math/scalar.ts';
import { InputError } from '../../model/errors.ts';
import { bundledBuggy, startCar } from '../../sim/testing/buggy.ts';
import { flatWorld } from '../../world/flat.ts';
import { createGroundSample } from '../../world/ground.ts';
import { SURFACES } from '../../world/surfaces.ts';
import { slopeOf } from './channels.ts';
import { faultsOf, RunWatch } from './findings.ts';
import { PROFILE_SPACING, roadProfiles } from './grounds.ts';
import { checkValues, figureValues, type Values } from './manoeuvre.ts';
import { MANOEUVRES, setUp } from './manoeuvres.ts';
import { comfortWeight, powerDensity } from './spectrum.ts';

const model = bundledBuggy();

async function perform(
  name: string,
  given: Values = {},
  seconds?: number,
  interval?: number,
  surface = SURFACES.tarmac,
) {
  const manoeuvre = MANOEUVRES[name];
  const { values, world } = setUp(manoeuvre, model, given, flatWorld({ surface }));
  const car = await startCar({ engine: 'exact', world }, model);
  const run = manoeuvre.start(car, values);
  const watch = new RunWatch(car, interval ?? manoeuvre.interval);
  while (car.time < (seconds ?? run.defaultSeconds) && !run.finished()) {
    run.drive();
    car.step();
    watch.watch();
  }
  const findings = watch.findings(run);
  const figures = figureValues(findings.figures) as Record<string, number>;
  return { ...findings, car, vehicle: car.vehicle, figures, faults: faultsOf(findings) };
}

describe('manoeuvres', () => {
  it("constant-radius keeps to its circle until the tyres' limit", async () => {
    const { figures, history, vehicle } = await perform('constant-radius', {
      radius: 30,
      rate: 0.5,
    });
    const offsets = history.map(({ position: [x, y] }) => Math.abs(Math.hypot(x, y - 30) - 30));
    expect(Math.max(...offsets)).toBeLessThan(0.6);
    const { grip } = vehicle.wheels[0].tyre;
    expect(figures.most_lateral_g).toBeLessThan(grip);
    expect(figures.most_lateral_g).toBeGreaterThan(0.75 * grip);
    const speed = figures.speed_km_per_h / 3.6;
    expect(speed ** 2 / 30 / GRAVITY / figures.most_lateral_g).toBeCloseTo(1, 1);
    const middle = history.find(({ across }) => across > 3)!;
    expect(figures.roll_deg_per_g).toBeCloseTo(middle.roll / DEGREE / (middle.across / GRAVITY), 0);
  });

  it('constant-radius gives the gradient of steady turns, however fast the speed rises', async () => {
    const { figures } = await perform('constant-radius', { radius: 39, rate: 0.7 });
    const { history, vehicle } = await perform('constant-radius', { radius: 39, rate: 0.02 }, 175);
    const slow = history.filter(({ time, along }) => time > 20 && Math.abs(along) < 0.1);
    const beyond = slow.map(
      (at) => (at.steer - (vehicle.wheelbase * at.yawRate) / at.speed) / DEGREE,
    );
    const gradient = slopeOf(
      slow.map(({ across }) => across / GRAVITY),
      beyond,
    );
    expect(Math.abs(figures.understeer_deg_per_g - gradient)).toBeLessThan(0.02);
  });

  it.each([
    ['constant-radius', 'ice'],
    ['step-steer', 'ice'],
    ['step-steer', 'mud'],
  ])('%s suits its defaults to %s', async (name, surface) => {
    const { faults } = await perform(name, {}, undefined, undefined, SURFACES[surface]);
    expect(faults).toEqual([]);
  });

  it.each([7, 15])('constant-radius steers steadily round a circle of %d m', async (radius) => {
    const { history, vehicle } = await perform('constant-radius', { radius }, 10);
    const angles = history.filter(({ time }) => time > 5).map(({ steer }) => steer / DEGREE);
    expect(Math.max(...angles) - Math.min(...angles)).toBeLessThan(0.4);
    expect(mean(angles) / (Math.asin(vehicle.wheelbase / radius) / DEGREE)).toBeCloseTo(1, 1);
  });

  it('step-steer stays in its gear, so that no shift passes for the overshoot', async () => {
    const { figures, faults, car } = await perform('step-steer', { speed: 20 });
    expect([faults, car.telemetry().driveline!.gear]).toEqual([[], 3]);
    expect(figures.yaw_overshoot_pct).toBeCloseTo(0.9, 0.5);
    expect(figures.yaw_peak_s).toBeCloseTo(0.22, 2);
  });

  it.each([
    ['drop', { height: 3 }, 0.6, 'before it had landed', true],
    ['drop', { height: 1 }, 0.47, 'before it had landed', true],
    ['kerb', {}, 1.2, 'before it had crossed the kerb', true],
    ['constant-radius', {}, 8, 'before the car was at its limit', true],
    ['constant-radius', { radius: 3 }, undefined, 'did not hold the circle', false],
    ['step-steer', {}, 1.5, 'before the turn was steady', true],
    ['step-steer', { speed: 20, lateral: 14 }, undefined, /slid|spun|settle|asked for/, false],
    ['lane-change', {}, 2, 'before it had passed the last cones', true],
    ['rough-road', {}, 3, 'before it had driven 4 s', true],
    ['rough-road', { speed: 70, class: 'A' }, 5, 'not at the 70 m/s', false],
    ['acceleration', { pedal: 0.01 }, 3, 'before it had covered 75 m', true],
    ['braking', {}, 2, 'before it had stopped', true],
    ['braking', { speed: 70 }, undefined, 'not at the 70 m/s', false],
  ])('%s with %j for %s s gives no figure', async (name, given, seconds, cause, early) => {
    const { figures, shortfall } = await perform(name, given, seconds);
    expect(shortfall!.cause).toMatch(cause);
    expect(shortfall!.early).toBe(early);
    expect(Object.values(figures).filter((value) => value !== null)).toEqual([]);
  });

  it('circle is slower on ice, and does not slide out', async () => {
    const car = await startCar({ engine: 'exact', world: flatWorld({ surface: SURFACES.ice }) });
    const run = MANOEUVRES.circle.start(car, {});
    for (; car.time < run.defaultSeconds; car.step()) run.drive();
    const { speed, velocity, angularVelocity } = car.telemetry();
    expect(speed / Math.hypot(...velocity)).toBeGreaterThan(0.99);
    expect(speed / angularVelocity[2] / car.vehicle.wheelbase).toBeCloseTo(8, 0);
    expect(run.analyse([]).shortfall).toBeUndefined();
  });

  it('step-steer reaches the lateral acceleration asked for, after the yaw rate', async () => {
    const { figures, history } = await perform('step-steer', { speed: 25, lateral: 3 });
    expect(Math.abs(history[99].yawRate)).toBeLessThan(1e-3);
    expect(figures.steady_lateral_g * GRAVITY).toBeCloseTo(3, 0.7);
    expect(figures.steady_yaw_rate_deg_per_s * DEGREE * 25).toBeCloseTo(
      figures.steady_lateral_g * GRAVITY,
      1,
    );
    expect(figures.yaw_response_s).toBeGreaterThan(0.02);
    expect(figures.lateral_response_s).toBeGreaterThan(figures.yaw_response_s);
  });

  it('step-steer steers within 0.15 s, and times its response as a sample of every step does', async () => {
    const { figures } = await perform('step-steer');
    const { history } = await perform('step-steer', {}, undefined, 0.001);
    const reaches = (key, share) =>
      history.find((s) => s.time > 1 && s[key] >= share * history.at(-1)![key])!.time;
    expect(reaches('steer', 0.9) - reaches('steer', 0.1)).toBeLessThan(0.15);
    const origin = reaches('steer', 0.5);
    expect(figures.yaw_response_s).toBeCloseTo(reaches('yawRate', 0.9) - origin, 2.4);
    expect(figures.lateral_response_s).toBeCloseTo(reaches('across', 0.9) - origin, 2.4);
  });

  it('lane-change is passed at 80 km/h and failed far above it', async () => {
    const { figures, history } = await perform('lane-change');
    expect(figures.passed).toBe(1);
    expect(Math.max(...history.map(({ position }) => position[1]))).toBeCloseTo(3.6, 0.5);
    const fast = await perform('lane-change', { speed: 37 });
    expect(fast.figures.passed).toBe(0);
    expect(fast.figures.clearance_m).toBeLessThan(0);
  });

  it('braking gives a distance, a time and a deceleration that agree', async () => {
    const { figures } = await perform('braking', { speed: 15, pedal: 0.3 });
    const deceleration = figures.deceleration_g * GRAVITY;
    expect(figures.distance_m / (15 ** 2 / 2 / deceleration)).toBeCloseTo(1, 1);
    expect(figures.time_s / (15 / deceleration)).toBeCloseTo(1, 1);
    expect(figures.locked_wheels).toBe(0);
  });

  it('acceleration takes longer than its power and grip could', async () => {
    const { figures, vehicle } = await perform('acceleration', { distance: 30 });
    const byPower = (vehicle.mass * (100 / 3.6) ** 2) / 2 / vehicle.drive.power;
    expect(figures.to_100_km_per_h_s).toBeGreaterThan(byPower);
    expect(figures.to_100_km_per_h_s).toBeLessThan(2.5 * byPower);
    expect(figures.time_s).toBeGreaterThan(Math.sqrt(60 / (figures.peak_forward_g * GRAVITY)));
  });

  it('drop lands on the wheel named, after a free fall from the height given', async () => {
    const { history } = await perform('drop', { height: 1, wheel: 'rr' }, 0.5);
    const first = history.find(({ wheels }) => wheels.some(({ load }) => load > 0))!;
    expect(first.wheels.map(({ load }) => load > 0)).toEqual([false, false, false, true]);
    // The wheel droops on the way, and so arrives a little early.
    expect((GRAVITY * first.time ** 2) / 2).toBeGreaterThan(0.85);
    expect((GRAVITY * first.time ** 2) / 2).toBeLessThan(1);
  });

  it('kerb lifts the left wheel by its height, and not the right', async () => {
    const { car, vehicle, figures } = await perform(
      'kerb',
      { speed: 2, height: 0.1, length: 50 },
      4,
    );
    const [left, right] = vehicle.wheels.map(
      ({ link, centre }) => toOuter(car.linkPoses()[link], centre)[2],
    );
    expect(left - right).toBeCloseTo(0.1, 1.5);
    expect(figures.peak_tyre_drag_n).toBeGreaterThan(500);
  });

  it('rough-road shakes twice as hard for each class', async () => {
    const [b, c] = [
      await perform('rough-road', { class: 'B' }, 6),
      await perform('rough-road', { class: 'C' }, 6),
    ];
    expect(c.figures.weighted_rms / b.figures.weighted_rms).toBeCloseTo(2, 0.7);
  });

  it.each([{ sped: 1 }, { speed: 'fast' }, { speed: -1 }, { class: 'Z' }, { constructor: 1 }])(
    'refuse %j',
    (given) => {
      expect(() => checkValues(MANOEUVRES['rough-road'], given as Values)).toThrow(InputError);
    },
  );
});

it('a random road has the density of its class, on both sides', () => {
  for (const profile of roadProfiles('C', 3, 1.5)) {
    const density = powerDensity([...profile], PROFILE_SPACING, 1024, 2.5).filter(([n]) => n > 0.2);
    expect(mean(density.map(([n, power]) => power * (n / 0.1) ** 2)) / 256e-6).toBeCloseTo(1, 1);
  }
});

it.each([
  [0.5, 0.418],
  [1, 0.482],
  [4, 0.967],
  [8, 1.036],
  [16, 0.768],
  [40, 0.314],
])("the comfort weight at %f Hz is ISO 2631-1's", (frequency, weight) =>
  expect(comfortWeight(frequency)).toBeCloseTo(weight, 2.5),
);

it.each(['kerb', 'rough-road'])('%s builds its road of the chosen surface', (name) => {
  const { world } = setUp(MANOEUVRES[name], model, {}, flatWorld({ surface: SURFACES.ice }));
  const sample = createGroundSample();
  world.ground.sample(30, 0.5, 0, sample);
  expect(sample.surface).toBe(SURFACES.ice);
});
