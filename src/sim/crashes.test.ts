import { describe, expect, it } from 'vitest';
import { fromRpy } from '../math/quat.ts';
import { DEGREE } from '../math/scalar.ts';
import { length } from '../math/vec3.ts';
import { flatWorld } from '../world/flat.ts';
import type { World } from '../world/world.ts';
import { ENGINE_NAMES, type Placement, type Simulation } from './api.ts';
import { startCar } from './testing/buggy.ts';

/** A long wall whose middle is 6 m ahead, turned `angle` from square to the car's path. */
function walled(angle: number): World {
  const pose = { position: [6, 0, 1.5], quaternion: fromRpy([0, 0, angle]) } as const;
  const shape = { type: 'box', size: [1, 80, 4] } as const;
  return { ...flatWorld(), solids: [{ kind: 'wall', shape, pose }] };
}

/** Brakes until the car has been still for half a second. Returns its greatest tilt, as a cosine. */
function comeToRest(car: Simulation) {
  let leastUp = 1;
  car.setInput({ brake: 1 });
  for (let still = 0; still < 25;) {
    car.step(20);
    const { pose, velocity, angularVelocity } = car.telemetry();
    const [x, y] = pose.quaternion;
    leastUp = Math.min(leastUp, 1 - 2 * (x * x + y * y));
    still = length(velocity) + length(angularVelocity) < 0.2 ? still + 1 : 0;
    expect(car.time).toBeLessThan(20);
  }
  return leastUp;
}

function expectWhole(car: Simulation) {
  const { maxLoopError, loopError, wheels } = car.telemetry();
  expect(maxLoopError).toBeLessThan(10e-3);
  expect(loopError).toBeLessThan(100e-6);
  // In another assembly an axle points tens of degrees away from the car's y.
  for (const { camber, steerAngle } of wheels) {
    expect(Math.abs(camber)).toBeLessThan(8 * DEGREE);
    expect(Math.abs(steerAngle)).toBeLessThan(8 * DEGREE);
  }
}

describe.each(ENGINE_NAMES)('on the %s engine, the buggy', (engine) => {
  it('survives a 2 m drop', async () => {
    const car = await startCar({ engine });
    car.place({ height: 2 });
    comeToRest(car);
    expectWhole(car);
    expect(car.telemetry().pose.position[2]).toBeCloseTo(0, 1);
  });

  it.each<Placement>([
    { speed: 15, height: 0.3, roll: 1, angularVelocity: [6, 0, 0] },
    { speed: 12, height: 0.2, pitch: 1.1, angularVelocity: [1, 4, 0] },
  ])('survives a roll-over from %j', async (placement) => {
    const car = await startCar({ engine });
    car.place(placement);
    expect(comeToRest(car)).toBeLessThan(-0.5);
    expectWhole(car);
    expect(car.telemetry().pose.position[2]).toBeGreaterThan(-0.1);
  });

  it.each([0, 30, 45, 65])('survives a wall at 20 m/s, %d° from head-on', async (degrees) => {
    const angle = degrees * DEGREE;
    const car = await startCar({ engine, world: walled(angle) });
    car.place({ x: -2, speed: 20 });
    car.step(500);
    comeToRest(car);
    expectWhole(car);
    const [x, y] = car.telemetry().pose.position;
    expect((x - 6) * Math.cos(angle) + y * Math.sin(angle)).toBeLessThan(-0.5);
  });
});
