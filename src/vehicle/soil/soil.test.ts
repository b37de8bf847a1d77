import { describe, expect, it } from 'vitest';
import { bundledBuggy, startCar } from '../../sim/testing/buggy.ts';
import { flatWorld } from '../../world/flat.ts';
import { functionWorld } from '../../world/own-ground.ts';
import { SOILS, SURFACES } from '../../world/surfaces.ts';
import { lawOf, TABLE_STEPS } from './law.ts';

const SAND = SOILS.drySand.soil;

function onSoil(surface = SOILS.drySand, slope = 0) {
  return startCar({ world: flatWorld({ surface, slope }), engine: 'exact', airDensity: 0 });
}

/** Pulls the body along x at a speed, with the clutch out. `watch` is called after each step. */
function tow(car, speed, steps, watch = () => {}) {
  car.setInput({ clutch: 1, gear: 1 });
  for (let i = 0; i < steps; i++) {
    const { velocity, position } = car.feel();
    car.push(0, [2e4 * (speed - velocity[0]), 0, 0], [position[0], position[1], 0.35]);
    car.step();
    watch();
  }
}

/** N/mⁿ⁺¹: Bekker's kc + b·kφ. */
function modulusOf(soil, { width }) {
  return soil.cohesiveModulus + width * soil.frictionalModulus;
}

it.each([0.2, 0.5, 1.1, 2])('the table holds z to the power %d', (exponent) => {
  const { powers } = lawOf({ ...SAND, exponent }, 'own');
  for (const i of [0, 1, 77, TABLE_STEPS]) {
    expect(powers[i]).toBeCloseTo(((i / TABLE_STEPS) ** 2) ** exponent, 12);
  }
});

it('a soil that makes no sense is named, with its figure', async () => {
  const surface = { ...SOILS.loam, soil: { ...SAND, shearModulus: 0 } };
  expect(() => flatWorld({ surface })).toThrow(/soil\.shearModulus must be/);
  const world = functionWorld(() => 0, { surface: () => surface });
  const car = await startCar({ world, engine: 'exact' });
  expect(() => car.step(50)).toThrow(/"loam".*shearModulus must be from/);
});

describe('a towed wheel', () => {
  it('is held back by the work of pressing its rut, which stays', async () => {
    const car = await onSoil();
    car.place({ speed: 2 });
    tow(car, 2, 2500);
    const [front, , rear] = car.telemetry().wheels;
    const { tyre } = car.vehicle.wheels[0];
    const n = SAND.exponent + 1;
    const work = (modulusOf(SAND, tyre) * front.sinkage ** n) / n;
    expect(car.feel().soilResistances[0] / work).toBeCloseTo(1, 1);

    const [x, y] = front.contactPoint;
    expect(car.rutDepth(x - 1, y) / front.sinkage).toBeCloseTo(1, 1);
    expect(car.rutDepth(rear.contactPoint[0] - 1, y) / rear.sinkage).toBeCloseTo(1, 1);
    expect(car.rutDepth(x + 0.5, y)).toBe(0);
    // Its cross-section is the tread's, to within one node.
    let area = 0;
    for (let aside = -0.4; aside < 0.4; aside += 0.002)
      area += 0.002 * car.rutDepth(x - 1, y + aside);
    expect(Math.abs(area / front.sinkage - tyre.width)).toBeLessThan(0.05);
  });

  it('meets firmer ground in a rut, as Bekker’s law says', async () => {
    const car = await onSoil();
    car.place({ speed: 2 });
    tow(car, 2, 2500);
    const [front, , rear] = car.telemetry().wheels;
    const { tyre } = car.vehicle.wheels[2];
    // The rim bears the pressure of its whole depth, but only where it is below the first rut.
    let load = 0;
    for (let x = 0.0005; x < tyre.radius; x += 0.001) {
      const depth = rear.sinkage - tyre.radius + Math.sqrt(tyre.radius ** 2 - x * x);
      if (depth > front.sinkage) load += 0.001 * modulusOf(SAND, tyre) * depth ** SAND.exponent;
    }
    expect(Math.abs(load / rear.load - 1)).toBeLessThan(0.1);
    expect(rear.sinkage - front.sinkage).toBeLessThan(0.5 * front.sinkage);
  });

  it('drops into soil and climbs out again without a blow', async () => {
    const surface = (x) => (x > 3 && x < 8 ? SOILS.drySand : SURFACES.tarmac);
    const car = await startCar({ world: functionWorld(() => 0, { surface }), engine: 'exact' });
    car.place({ speed: 3 });
    const fronts = [];
    tow(car, 3, 3300, () => fronts.push(car.telemetry().wheels[0]));
    expect(Math.max(...fronts.map(({ sinkage }) => sinkage))).toBeGreaterThan(0.04);
    expect(Math.max(...fronts.map(({ load }) => load))).toBeLessThan(3 * fronts.at(-1).load);
    expect(fronts.at(-1)).toMatchObject({ surface: 'tarmac', sinkage: 0 });
    expect(car.rutDepth(8.3, fronts[0].contactPoint[1])).toBe(0);
  });
});

it('a spinning wheel digs in by what its tread throws out', async () => {
  const car = await onSoil();
  tow(car, 0, 500);
  const before = car.telemetry().wheels[0].sinkage;
  car.setInput({ clutch: 0, throttle: 1, gear: 1 });
  let slid = 0;
  for (let i = 0; i < 2500; i++) {
    const { velocity, position } = car.feel();
    car.push(0, [-2e5 * position[0] - 3e4 * velocity[0], 0, 0], [position[0], position[1], 0.35]);
    car.step();
    slid += car.telemetry().wheels[0].spin * car.vehicle.wheels[0].tyre.radius * car.timeStep;
  }
  const { sinkage, contactPoint } = car.telemetry().wheels[0];
  expect(slid).toBeGreaterThan(20);
  expect(Math.abs((sinkage - before) / (SAND.digging * slid) - 1)).toBeLessThan(0.15);
  expect(car.rutDepth(contactPoint[0], contactPoint[1])).toBeGreaterThan(0.9 * sinkage);
});

it('a car that slides sideways is slowed by friction and by ploughing', async () => {
  const car = await onSoil(SOILS.loam);
  car.setInput({ brake: 1 });
  car.step(300);
  let drag = 0;
  let expected = 0;
  for (let i = 0; i < 1500; i++) {
    const { velocity, position } = car.feel();
    car.push(0, [0, 2e4 * (1.3 - velocity[1]), 0], [position[0], position[1], 0]);
    car.step();
    if (i < 1000) continue;
    for (const { force, sinkage } of car.telemetry().wheels) {
      const { tyre } = car.vehicle.wheels[0];
      const { cohesion, frictionAngle, exponent } = SOILS.loam.soil;
      const area = 2 * tyre.width * Math.sqrt(2 * tyre.radius * sinkage);
      // The mean depth under the load is about 0.78 of the greatest.
      const ploughing = (0.78 * sinkage) / (tyre.width * (exponent + 1));
      expected += cohesion * area + force[2] * (Math.tan(frictionAngle) + ploughing);
      drag -= force[1];
    }
  }
  expect(drag / expected).toBeCloseTo(1, 1);
});

it.each(Object.values(SOILS))('a car parked on a slope of $name stays put', async (surface) => {
  const car = await onSoil(surface, 0.2);
  car.place({ heading: 0.7 });
  car.setInput({ brake: 1, handbrake: 1 });
  car.step(4000);
  const before = car.telemetry().pose.position;
  car.step(2000);
  const { pose, wheels } = car.telemetry();
  expect(Math.hypot(...pose.position.map((part, i) => part - before[i]))).toBeLessThan(1e-4);
  const weight = wheels.reduce((total, { force }) => total + force[2], 0);
  expect(weight / (9.81 * car.vehicle.mass)).toBeCloseTo(1, 3);
});

it('traction control leaves enough slip to drive on sand', async () => {
  const car = await onSoil();
  car.setInput({ throttle: 1, assisted: true });
  car.step(3000);
  expect(car.telemetry().speed).toBeGreaterThan(5);
});

it('a snapshot holds the ruts', async () => {
  const engine = 'exact';
  const world = flatWorld({ surface: SOILS.drySand });
  const [car, other] = [await startCar({ world, engine }), await startCar({ world, engine })];
  car.place({ speed: 6 });
  car.setInput({ throttle: 0.6, steer: 0.2 });
  car.step(620);
  const snapshot = car.snapshot();
  const [x, y] = car.telemetry().wheels[0].contactPoint;
  car.step(150);
  const after = [car.stateHash(), car.rutDepth(x, y), car.rutDepth(0, y)];
  expect(after[1]).toBeGreaterThan(0.03);
  for (const one of [other, car]) {
    one.restore(snapshot);
    expect(one.rutDepth(x + 0.6, y)).toBe(0);
    one.step(150);
    expect([one.stateHash(), one.rutDepth(x, y), one.rutDepth(0, y)]).toEqual(after);
  }
  car.reset();
  expect(car.rutDepth(x, y)).toBe(0);
});

it('a wheel with only its edge on soil is borne by the firm ground', async () => {
  let edge = 0;
  const surface = (_, y) => (y > 0 && y < edge ? SOILS.drySand : SURFACES.tarmac);
  const car = await startCar({ world: functionWorld(() => 0, { surface }), engine: 'exact' });
  car.step(300);
  edge = car.telemetry().wheels[0].contactPoint[1] + 0.005;
  car.reset();
  car.place({ speed: 3 });
  const fronts = Array.from({ length: 200 }, () => {
    car.step();
    return car.telemetry().wheels[0];
  });
  // As the wheel sinks its camber changes, which takes the tread's middle out of the soil.
  const leaving = fronts.findIndex(({ sinkage }) => sinkage === 0);
  expect(fronts[leaving].surface).toBe('dry sand');
  expect(fronts[leaving].load).toBeGreaterThan((9.81 * car.vehicle.mass) / 4);
});

it('ruts stay in their place, and surfaces have their names, when restored to narrower tyres', async () => {
  const options = { world: flatWorld({ surface: SOILS.drySand }), engine: 'exact' } as const;
  const narrow = structuredClone(bundledBuggy());
  for (const tyre of narrow.settings.tyres) tyre.width = 0.2;
  const [car, other] = [await startCar(options), await startCar(options, narrow)];
  car.place({ speed: 6 });
  car.step(500);
  other.restore(car.snapshot());
  const [x, y] = car.telemetry().wheels[0].contactPoint;
  expect(other.vehicle.wheels[0].tyre.width).toBe(0.2);
  expect(other.rutDepth(x - 0.2, y)).toBeGreaterThan(0.03);
  expect(other.rutDepth(x - 0.2, y)).toBe(car.rutDepth(x - 0.2, y));
  expect(other.telemetry().wheels[0].surface).toBe('dry sand');
});
