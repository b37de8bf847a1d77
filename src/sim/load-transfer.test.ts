import { describe, expect, it } from 'vitest';
import { GRAVITY } from '../math/scalar.ts';
import { ENGINE_NAMES } from './api.ts';
import { LoadTransferMeter } from './load-transfer.ts';
import { AIR_DENSITY } from './simulation.ts';
import { startCar } from './testing/buggy.ts';

async function meteredCar(engine) {
  const car = await startCar({ engine });
  const meter = new LoadTransferMeter(car.model.links, car.vehicle, AIR_DENSITY);
  car.place({ speed: 14 });
  const drive = (input, seconds, beforeStep = () => {}) => {
    car.setInput(input);
    for (let step = 1; step <= 1000 * seconds; step++) {
      beforeStep();
      car.step();
      if (step % 5 === 0) meter.sample(car.linkPoses(), car.telemetry());
    }
    return meter.read();
  };
  const atOneG = car.vehicle.mass * GRAVITY * car.vehicle.com[2];
  return { car, drive, atOneG };
}

describe.each(ENGINE_NAMES)('with %s', (engine) => {
  it('moves load outward in a turn and forward under braking, alike by both routes', async () => {
    const { drive, atOneG } = await meteredCar(engine);
    const turning = drive({ steer: 0.15 }, 1);
    expect(turning.acceleration[1]).toBeGreaterThan(2);
    expect(turning.measured.roll).toBeGreaterThan(0.2 * atOneG);
    const braking = drive({ steer: 0, brake: 0.4 }, 0.6);
    expect(braking.acceleration[0]).toBeLessThan(-2);
    expect(braking.measured.pitch).toBeGreaterThan(0.2 * atOneG);
    for (const { measured, predicted } of [turning, braking]) {
      expect(Math.abs(measured.roll - predicted.roll)).toBeLessThan(0.01 * atOneG);
      expect(Math.abs(measured.pitch - predicted.pitch)).toBeLessThan(0.01 * atOneG);
    }
  });

  it('shows an outside couple as the gap between the routes', async () => {
    const { car, drive } = await meteredCar(engine);
    const { measured, predicted } = drive({}, 0.6, () => {
      const [x, y, z] = car.telemetry().pose.position;
      car.push(0, [0, 0, 500], [x, y + 1, z]);
      car.push(0, [0, 0, -500], [x, y - 1, z]);
    });
    expect((measured.roll - predicted.roll) / 1000).toBeCloseTo(1, 1);
  });
});
