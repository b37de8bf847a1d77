// What the force elements and drivers promise about a step, whichever engine takes it.

import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { afterEach, expect, it, vi } from 'vitest';
import { loadModel, loadWorld } from '../cli/files.ts';
import { flatWorld } from '../world/flat.ts';
import { weld } from '../model/weld.ts';
import { describeVehicle } from '../vehicle/describe/describe.ts';
import { VehicleForces } from '../vehicle/forces.ts';
import { resolvePlacement } from './placement.ts';
import { SCENARIOS } from './scenarios.ts';
import { Replay } from './testing/replay.ts';

const LANDING = { height: 0.05, roll: 0.05, speed: 8 };

/** The functions of `Math` whose results the standard leaves to the platform. */
const UNPORTABLE = `sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh
  exp expm1 log log1p log2 log10 pow cbrt hypot random`.split(/\s+/);

afterEach(() => vi.restoreAllMocks());

async function recordLanding() {
  const replay = new Replay(loadModel(), loadWorld('circuit'));
  replay.setInput({ throttle: 0.5, brake: 0.1, steer: 0.4 });
  await replay.record(() => {}, LANDING, 300);
  return replay;
}

function loadsOf(replay) {
  const { force, torque, jointEffort } = replay.loads;
  for (const array of [force, torque, jointEffort]) array.fill(0);
  replay.play(() => {});
  return [...force, ...torque, ...jointEffort];
}

it.each(['circle', 'lap'])('a step of the %s scenario allocates nothing', (scenario) => {
  const script = fileURLToPath(new URL('testing/count-allocation.ts', import.meta.url));
  // Compile in turn, for the same code every time, and leave room so that nothing is collected.
  const flags = ['--no-concurrent-recompilation', '--expose-gc', '--min-semi-space-size=64'];
  const output = execFileSync(process.execPath, [...flags, '--import', 'tsx', script, scenario]);
  // One boxed number in each of a driver's thoughts would be 1.6 bytes a step.
  expect(Math.abs(Number.parseFloat(String(output)))).toBeLessThan(0.2);
});

it('nothing from the file to the loads calls the platform’s own elementary functions', async () => {
  const { frames } = await recordLanding();
  const spies = UNPORTABLE.map((name) => vi.spyOn(Math, name));
  for (const { start, world } of Object.values(SCENARIOS)) {
    const replay = new Replay(loadModel(), loadWorld(world));
    resolvePlacement(replay.mechanism, replay.vehicle, replay.world, LANDING);
    replay.frames = frames;
    replay.play(start(replay).drive);
  }
  const called = UNPORTABLE.filter((_, i) => spies[i].mock.calls.length > 0);
  expect(called).toEqual([]);
});

it('the elements’ states are all that they remember', async () => {
  const replay = await recordLanding();
  const other = new Replay(replay.model, replay.world);
  other.setInput(replay.controls);
  other.frames = replay.frames = replay.frames.slice(-20);
  const forgetful = loadsOf(other);
  for (const [name, state] of Object.entries(other.forces.states)) {
    state.set(replay.forces.states[name]);
  }
  const expected = loadsOf(replay);
  expect(loadsOf(other)).toEqual(expected);
  expect(forgetful).not.toEqual(expected);
});

it('the elements read and load only the watched bodies', async () => {
  const replay = await recordLanding();
  const { forces, frames, loads, mechanism } = replay;
  forces.reset(frames[0]);
  const expected = loadsOf(replay);
  const others = [...mechanism.model.links.keys()].filter((i) => !forces.watchedBodies.includes(i));
  for (const body of others) {
    expect([...loads.force.subarray(3 * body, 3 * body + 3)]).toEqual([0, 0, 0]);
    expect([...loads.torque.subarray(3 * body, 3 * body + 3)]).toEqual([0, 0, 0]);
    for (const { position, rotation, velocity, angularVelocity } of frames) {
      rotation.fill(NaN, 4 * body, 4 * body + 4);
      for (const array of [position, velocity, angularVelocity])
        array.fill(NaN, 3 * body, 3 * body + 3);
    }
  }
  forces.reset(frames[0]);
  expect(loadsOf(replay)).toEqual(expected);
});

it('only the root and the wheels are watched if the engine damps ball joints', () => {
  const model = loadModel();
  const mechanism = weld(model);
  const vehicle = describeVehicle(model);
  const forces = new VehicleForces(model, mechanism, vehicle, flatWorld().ground, 0, true);
  const wheels = vehicle.wheels.map((wheel) => mechanism.bodyOfLink[wheel.link]);
  expect(new Set(forces.watchedBodies)).toEqual(new Set([0, ...wheels]));
  const types = forces.implicitDampers.map((joint) => mechanism.model.joints[joint].type);
  expect(types).toEqual(Array(4).fill('spherical'));
});
