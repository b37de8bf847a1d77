import { expect, it } from 'vitest';
import { startCar } from '../../sim/testing/buggy.ts';
import { flatWorld } from '../../world/flat.ts';
import { SURFACES } from '../../world/surfaces.ts';
import { mixOf } from './mix.ts';

async function listen(surface, placement, input) {
  const car = await startCar({ engine: 'exact', world: flatWorld({ surface }) });
  car.place(placement);
  car.setInput(input);
  car.step(300);
  return { ...mixOf(car.telemetry(), car.vehicle), rpm: car.telemetry().driveline.rpm };
}

it('has only the idling engine at rest, and no tyres in the air', async () => {
  const { cycle, rpm, squeal, scrabble, rumble, wind } = await listen(SURFACES.tarmac, {}, {});
  expect(cycle * 120).toBeCloseTo(rpm, 6);
  expect(squeal + scrabble + rumble + wind).toBeLessThan(0.01);
  const flying = await listen(SURFACES.tarmac, { speed: 30, height: 3 }, { brake: 1 });
  expect(flying.squeal + flying.rumble).toBe(0);
  expect(flying.wind).toBeGreaterThan(0.3);
});

it.each([
  ['tarmac', 'squeal', 'scrabble'],
  ['gravel', 'scrabble', 'squeal'],
])('gives locked wheels on %s a %s', async (surface, heard, unheard) => {
  const mix = await listen(SURFACES[surface], { speed: 20 }, { brake: 1, handbrake: 1 });
  expect(mix[heard]).toBeGreaterThan(0.3);
  expect(mix[unheard]).toBe(0);
});
