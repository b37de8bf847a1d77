import { describe, expect, it, onTestFinished } from 'vitest';
import { loadWorld } from '../cli/files.ts';
import { bundledBuggy } from '../sim/testing/buggy.ts';
import { flatWorld } from '../world/flat.ts';
import { Field } from './field.ts';
import { createRace } from './race.ts';

const model = bundledBuggy();

describe('two cars', () => {
  it.each([0, 1])('share their momentum when car %i runs into the other', async (moving) => {
    const field = new Field();
    onTestFinished(() => field.dispose());
    const world = flatWorld({ surface: { name: 'oil', grip: 1e-4, rollingResistance: 0 } });
    const cars = [await field.add(model, world), await field.add(model, world)];
    cars[moving].place({ x: 0, speed: 6 });
    cars[1 - moving].place({ x: 5 });
    for (let step = 0; step < 700; step++) field.step();
    const [behind, ahead] = [cars[moving].telemetry(), cars[1 - moving].telemetry()];
    expect(behind.speed + ahead.speed).toBeCloseTo(6, 1);
    expect(ahead.speed).toBeGreaterThan(2.9);
    expect(ahead.pose.position[0] - behind.pose.position[0]).toBeGreaterThan(2.8);
    expect(Math.max(behind.maxLoopError, ahead.maxLoopError)).toBeLessThan(1e-8);
  });
});

describe('a race', () => {
  it('gets its opponents going, one of them from its roof, and ranks them', async () => {
    const race = await createRace(model, { world: await loadWorld('circuit'), opponents: 2 });
    onTestFinished(() => race.dispose());
    expect(race.standings().map(({ car }) => car)).toEqual([1, 2, 0]);
    race.cars[0].setInput({ brake: 1 });
    race.step(3000);
    const [x, y] = race.cars[1].telemetry().pose.position;
    race.cars[1].place({ x, y, roll: Math.PI });
    race.step(24_000);
    const standings = race.standings();
    expect(standings.map(({ car }) => car)).toEqual([2, 1, 0]);
    expect(standings[1].distance).toBeGreaterThan(40);
    expect(standings[0].distance).toBeGreaterThan(150);
    for (const car of race.cars) expect(car.telemetry().upright).toBe(true);
  });

  it('needs a track and a sensible number', async () => {
    await expect(createRace(model, { world: flatWorld(), opponents: 1 })).rejects.toThrow(
      /no track/,
    );
    await expect(
      createRace(model, { world: loadWorld('circuit'), opponents: 1.5 }),
    ).rejects.toThrow(/whole number/);
  });
});
