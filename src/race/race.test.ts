import { describe, expect, it, onTestFinished } from 'vitest';
import { bundledBuggy } from '../sim/testing/buggy.ts';
import { withParameters } from '../urdf/parameters.ts';
import { ringTrack } from '../vehicle/driving/testing/ring.ts';
import { flatWorld } from '../world/flat.ts';
import { SOILS } from '../world/surfaces.ts';
import { RaceField } from './field.ts';
import { createRace } from './race.ts';
import { spotAlong } from './track-spot.ts';

const model = bundledBuggy();

describe('two cars', () => {
  it.each([0, 1])('share their momentum when car %i runs into the other', async (moving) => {
    const field = new RaceField();
    onTestFinished(() => field.dispose());
    const world = flatWorld({ surface: { name: 'oil', grip: 1e-4, rollingResistance: 0 } });
    const cars = [await field.add(model, world), await field.add(model, world)];
    cars[moving].place({ x: 0, speed: 6 });
    cars[1 - moving].place({ x: 5 });
    field.step(700);
    const [behind, ahead] = [cars[moving].telemetry(), cars[1 - moving].telemetry()];
    expect(behind.speed + ahead.speed).toBeCloseTo(6, 1);
    expect(ahead.speed).toBeGreaterThan(2.9);
    expect(ahead.pose.position[0] - behind.pose.position[0]).toBeGreaterThan(2.8);
    expect(Math.max(behind.maxLoopError, ahead.maxLoopError)).toBeLessThan(1e-8);
  });
});

it('a car that is tuned in a race is met as one that began so', async () => {
  const values = {
    'link[chassis]/inertial/mass/value': 1500,
    'link[chassis]/inertial/origin/xyz/x': 0.2,
  };
  const speeds = [];
  for (const second of [model, withParameters(model, Object.entries(values))]) {
    const field = new RaceField();
    onTestFinished(() => field.dispose());
    const cars = [await field.add(model, flatWorld()), await field.add(second, flatWorld())];
    cars[1].setParameters(values);
    cars[0].place({ x: 0, speed: 6 });
    cars[1].place({ x: 4.5 });
    field.step(400);
    speeds.push(cars[1].telemetry().speed);
  }
  expect(speeds[1]).toBeGreaterThan(1);
  expect(speeds[0]).toBeCloseTo(speeds[1], 6);
});

describe('a race', () => {
  const ring = { ...flatWorld(), track: ringTrack(60) };
  async function startRace(opponents) {
    const race = await createRace(model, { world: ring, opponents });
    onTestFinished(() => race.dispose());
    race.cars[0].setInput({ brake: 1 });
    return race;
  }

  it('waits, gets its opponents going, one of them from its roof, and ranks them', async () => {
    const race = await startRace(2);
    const grid = race.standings();
    expect(grid.map(({ car }) => car)).toEqual([1, 2, 0]);
    race.waiting = true;
    race.step(1000);
    expect(Math.abs(race.cars[1].telemetry().speed)).toBeLessThan(0.05);
    race.waiting = false;
    const [x, y] = race.cars[1].telemetry().pose.position;
    race.cars[1].place({ x, y, roll: Math.PI });
    race.cars[1].setInput({ assists: { selfRighting: false } });
    race.step(10_000);
    const standings = race.standings();
    expect(standings).toMatchObject([
      { car: 2, gap: 0, recoveries: 0 },
      { car: 1, recoveries: 1 },
      { car: 0, gap: expect.closeTo(10, 1), recoveries: 0 },
    ]);
    expect(standings[1].distance).toBeGreaterThan(standings[2].distance + 10);
    race.restart();
    race.standings().forEach((standing, i) => expect(standing).toEqual(grid[i]));
  });

  it('steers an opponent round a car that has stopped on its line', async () => {
    const race = await startRace(1);
    const [parked, opponent] = race.cars;
    parked.place(spotAlong(ring.track, 45));
    let hits = 0;
    opponent.on('hit', () => hits++);
    race.step(7000);
    expect(race.standings()[0]).toMatchObject({ car: 1, recoveries: 0 });
    expect(opponent.telemetry().speed).toBeGreaterThan(12);
    expect([hits, parked.telemetry().distance]).toEqual([0, expect.closeTo(0, 0)]);
  });

  it('does not take a car that is set back for one that is stuck', async () => {
    const race = await startRace(0);
    race.autopilot = true;
    const start = race.cars[0].getState();
    race.step(4900);
    race.cars[0].setState(start);
    race.step(200);
    expect(race.standings()[0].recoveries).toBe(0);
  });

  it('needs a track and a sensible number', async () => {
    await expect(createRace(model, { world: flatWorld(), opponents: 1 })).rejects.toThrow(
      /no track/,
    );
    await expect(createRace(model, { world: ring, opponents: 1.5 })).rejects.toThrow(
      /whole number/,
    );
  });
});

it('a car stays where it is if the whole track is taken', async () => {
  const track = ringTrack(8);
  const race = await createRace(model, { world: { ...flatWorld(), track }, opponents: 5 });
  onTestFinished(() => race.dispose());
  const lap = track.points.length * track.spacing;
  for (let car = 1; car <= 5; car++) race.cars[car].place(spotAlong(track, (car * lap) / 5));
  const before = race.cars[0].stateHash();
  race.recover(0);
  expect(race.cars[0].stateHash()).toBe(before);
});

it('a race is the same, to the last bit, however its steps are grouped', async () => {
  const world = { ...flatWorld({ surface: SOILS.loam }), track: ringTrack(40) };
  const hashes = [];
  for (const count of [1, 70]) {
    const race = await createRace(model, { world, opponents: 2 });
    onTestFinished(() => race.dispose());
    const { position, nose } = race.cars[2].feel();
    const [x, y] = [position[0] - 12 * nose[0], position[1] - 12 * nose[1]];
    race.cars[0].place({ x, y, heading: Math.atan2(nose[1], nose[0]), speed: 22 });
    for (let step = 0; step < 1400; step += count) race.step(count);
    hashes.push(race.cars.map((car) => car.stateHash()));
    // It has run into the car ahead.
    expect(race.cars[0].telemetry().speed).toBeLessThan(16);
  }
  expect(hashes[0]).toEqual(hashes[1]);
});
