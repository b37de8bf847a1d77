import { expect, it } from 'vitest';
import { ZERO_MATRIX } from '../math/mat3.ts';
import { IDENTITY, toOuter } from '../math/pose.ts';
import { distance, type Vec3 } from '../math/vec3.ts';
import { combineMasses } from '../model/mass.ts';
import { bundledBuggy, startCar } from './testing/buggy.ts';

const model = bundledBuggy();

it('a payload tumbles and lands as the same mass written into the model does', async () => {
  const [payload, payloadAt] = [150, [-0.8, 0.3, 1.2] as Vec3];
  const carrying = await startCar({ engine: 'exact', airDensity: 0 }, model);
  const [root, ...others] = model.links;
  const com = toOuter(carrying.vehicle.frame, payloadAt);
  const merged = combineMasses(
    [root, { mass: payload, com, inertia: ZERO_MATRIX }],
    [IDENTITY, IDENTITY],
  );
  const links = [{ ...root, ...merged }, ...others];
  const heavy = await startCar({ engine: 'exact', airDensity: 0 }, { ...model, links });

  // Each spins about its own model's centre of mass, so compare attitudes in the air.
  const tumble = { height: 20, angularVelocity: [2, 1, 3] as Vec3 };
  const noseAfter = (car: typeof heavy, extra = {}) => {
    car.place({ ...tumble, ...extra });
    car.step(1000);
    return [...car.feel().nose] as unknown as Vec3;
  };
  const nose = noseAfter(heavy);
  expect(distance(noseAfter(carrying, { payload, payloadAt }), nose)).toBeLessThan(1e-3);
  expect(distance(noseAfter(carrying), nose)).toBeGreaterThan(0.1);

  heavy.place();
  carrying.place({ payload, payloadAt });
  const [expected, loads] = [heavy, carrying].map((car) => {
    car.step(4000);
    return car.telemetry().wheels.map(({ load }) => load);
  });
  loads.forEach((load, wheel) => expect(load / expected[wheel]).toBeCloseTo(1, 2));
});

it('refuses a payload that it cannot carry', async () => {
  const car = await startCar({ engine: 'rapier' }, model);
  expect(() => car.place({ payload: 10 })).toThrow('a payload needs the engine "exact"');
  expect(() => car.place({ payload: -1 })).toThrow('payload must be 0 or more');
});
