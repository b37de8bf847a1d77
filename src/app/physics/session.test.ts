import { expect, it } from 'vitest';
import { loadModel, loadWorld } from '../../disk/files.ts';
import { distance } from '../../math/vec3.ts';
import { createRace } from '../../race/race.ts';
import { ENGINE_NAMES } from '../../sim/api.ts';
import { readRecording } from '../../sim/history/stored.ts';
import { createSimulation } from '../../sim/simulation.ts';
import { parseUrdf } from '../../urdf/parse.ts';
import { joint, link, robot, WORLD } from '../../urdf/testing/build.ts';
import { ringTrack } from '../../vehicle/driving/testing/ring.ts';
import { flatWorld } from '../../world/flat.ts';
import { SOILS } from '../../world/surfaces.ts';
import { NO_INTENT } from '../input/hand-driver.ts';
import { Session } from './session.ts';
import { Tape } from './tape.ts';
import { Watch } from './watch.ts';
import { nearestSpot } from '../../race/track-spot.ts';

const model = loadModel();

it.each(ENGINE_NAMES)('keeps place, speed and time on changing to %s', async (engine) => {
  const session = new Session(await createSimulation(model));
  session.place({ x: 30, y: -8, heading: 2, speed: 12 });
  session.step(50);
  const before = session.snapshot().telemetry;
  await session.setEngine(engine);
  const after = session.snapshot();
  expect(after.engine).toBe(engine);
  expect(after.telemetry.time).toBe(before.time);
  expect(distance(after.telemetry.pose.position, before.pose.position)).toBeLessThan(0.02);
  expect(distance(after.telemetry.velocity, before.velocity)).toBeLessThan(0.2);
});

it('plays a recording, waits at its end, and hands the car over at a touch', async () => {
  const simulation = await createSimulation(model, { engine: 'exact' });
  const recorder = simulation.record();
  simulation.setInput({ throttle: 1, steer: 0.5 });
  simulation.step(30);
  const [hash, recording] = [simulation.stateHash(), recorder.finish()];

  const session = new Session(simulation, undefined, new Watch(simulation, recording));
  session.step(10);
  expect(session.snapshot().watching).toBe('playing');
  session.step(100);
  expect([session.snapshot().watching, session.stateHash()]).toEqual(['exact', hash]);
  session.setIntent({ ...NO_INTENT, brake: 1 });
  session.step(10);
  expect([session.snapshot().watching, simulation.time]).toEqual([undefined, 0.04]);

  const pushed = new Watch(simulation, recording);
  simulation.push(0, [1e4, 0, 0], [0, 0, 0]);
  while (pushed.step());
  expect(pushed.state).toBe('guided');
});

/** Drives a saved stint again, and says for how many steps and whether it ended as it did. */
async function replayed(session, stint, engine) {
  const simulation = await createSimulation(model, { engine });
  const playback = simulation.replay(session.save(stint).file(null));
  playback.advance(playback.steps);
  return [playback.steps, simulation.stateHash() === playback.stateHash];
}

it('goes on recording after a save, and keeps the stint before a change of engine', async () => {
  const session = new Session(await createSimulation(model, { engine: 'exact' }));
  session.setIntent({ ...NO_INTENT, forward: 1, steer: 0.5 });
  session.step(700);
  expect(await replayed(session, undefined, 'exact')).toEqual([700, true]);
  await session.recover();
  session.step(150);
  await session.setEngine('rapier');
  expect(await replayed(session, undefined, 'exact')).toEqual([850, true]);
  session.step(20);
  const [first, second] = session.tape.stints();
  expect(await replayed(session, first.id, 'exact')).toEqual([850, true]);
  expect(await replayed(session, second.id, 'rapier')).toEqual([20, true]);
});

it('holds the last eight minutes of a longer drive', async () => {
  const hinge = joint('hinge', 'continuous', 'world', 'arm', '<axis xyz="0 1 0"/>');
  const pendulum = parseUrdf(robot(WORLD, link('arm', 1, '0.5 0 0'), hinge), 'pendulum.urdf');
  const simulation = await createSimulation(pendulum, { engine: 'exact' });
  const tape = new Tape();
  tape.follow(simulation, 0);
  while (simulation.time < 545) {
    tape.roll();
    simulation.step(1000);
  }
  expect(tape.stints()).toMatchObject([{ from: 60, to: 545 }]);
  const { entries, stateHash } = readRecording(tape.save().file(null));
  expect([entries.steps, stateHash]).toEqual([485_000, simulation.stateHash()]);
});

it('stops at a divergence, keeps the last sound state, and recovers', async () => {
  const simulation = await createSimulation(model);
  const session = new Session(simulation);
  session.step(20);
  const sound = session.snapshot();
  simulation.push(0, [1e13, 0, 0], [0, 1, 1]);
  session.step(10);
  expect(session.snapshot()).toEqual({ ...sound, failure: expect.stringContaining('diverged') });
  expect(session.save().failed).toBe(true);
  await session.recover();
  session.step(10);
  expect(session.snapshot()).not.toHaveProperty('failure');
  expect(session.snapshot().telemetry.time).toBeGreaterThanOrEqual(0.01);
});

it('hangs a pendulum clear of the ground, and holds it through a change of engine', async () => {
  const hinge = joint('hinge', 'continuous', 'world', 'arm', '<axis xyz="0 1 0"/>');
  const pendulum = parseUrdf(robot(WORLD, link('arm', 1, '0.5 0 0'), hinge), 'pendulum.urdf');
  const session = new Session(await createSimulation(pendulum));
  expect(session.snapshot().links[1].position[2]).toBeCloseTo(1, 9);
  session.holdJoint(0, -0.5);
  await session.setEngine('exact');
  session.step(1500);
  expect(session.snapshot()).toMatchObject({ heldJoints: [0], joints: [expect.closeTo(-0.5, 2)] });
});

it('keeps the lap’s clock running through a change of engine', async () => {
  const world = { ...flatWorld(), track: ringTrack(50) };
  const session = new Session(await createSimulation(model, { world }));
  session.place({ x: 50, y: -1, heading: Math.PI / 2, speed: 10 });
  session.step(300);
  const before = session.snapshot().readout.lap.current;
  await session.setEngine(ENGINE_NAMES.at(-1));
  session.step(100);
  expect(before).toBeGreaterThan(0.1);
  expect(session.snapshot().readout.lap.current - before).toBeCloseTo(0.1, 6);
});

it('reports ruts once, and wipes them with their simulation', async () => {
  const world = flatWorld({ surface: SOILS.drySand });
  const session = new Session(await createSimulation(model, { world, engine: 'exact' }));
  session.place({ speed: 5 });
  session.step(300);
  const { tiles } = session.snapshot().ruts;
  expect(Math.max(...tiles.flatMap(({ depths }) => [...depths]))).toBeGreaterThan(0.01);
  expect(session.snapshot().ruts).toBeUndefined();
  await session.setEngine('exact');
  const wiped = tiles.map((tile) => ({ ...tile, depths: tile.depths.map(() => 0) }));
  expect(session.snapshot().ruts.tiles).toEqual(wiped);
});

it('holds a race until the driver moves, refuses what it cannot do, and restarts it', async () => {
  const world = { ...flatWorld(), track: ringTrack(50) };
  const race = await createRace(model, { world, opponents: 1 });
  const session = new Session(race.cars[0], race);
  const grid = session.snapshot();
  const moved = () =>
    distance(session.snapshot().rivals[0].pose.position, grid.rivals[0].pose.position);
  session.step(1000);
  expect(moved()).toBeLessThan(0.05);
  session.setIntent({ ...NO_INTENT, handbrake: 1 });
  session.step(1500);
  expect(moved()).toBeGreaterThan(2);
  const { pose, close } = session.snapshot().rivals[0];
  expect(pose).toEqual(close.telemetry.pose);

  await expect(session.setEngine('rapier')).rejects.toThrow('exact engine only');
  expect(() => session.save()).toThrow('cannot be saved');
  session.setIntent(NO_INTENT);
  await session.restart();
  expect(session.snapshot().readout.race).toEqual(grid.readout.race);
  expect(session.snapshot().telemetry.time).toBeCloseTo(2.5, 9);
});

it('reports only the props that move, and hands over from the autopilot', async () => {
  const world = loadWorld('circuit');
  const session = new Session(await createSimulation(model, { world }));
  session.setAutopilot(true);
  session.setIntent(NO_INTENT);
  expect(session.snapshot()).toMatchObject({ autopilot: true, movedProps: [] });

  const bale = world.props.findIndex(({ kind }) => kind === 'bale');
  const [x, y] = world.props[bale].pose.position;
  const road = nearestSpot(world.track, { x, y });
  const heading = Math.atan2(y - road.y, x - road.x);
  session.setIntent({ ...NO_INTENT, forward: 1 });
  session.place({ x: x - 3 * Math.cos(heading), y: y - 3 * Math.sin(heading), heading, speed: 10 });
  session.step(300);
  const { autopilot, movedProps } = session.snapshot();
  expect(autopilot).toBe(false);
  expect(movedProps.map(([index]) => index)).toContain(bale);
  expect(movedProps.length).toBeLessThan(world.props.length / 4);
});
