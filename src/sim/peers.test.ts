// The buggy's drop test in every engine and in MuJoCo. MuJoCo solves the linkage, its springs,
// dampers and limits. Tyres, brakes, drag and rubber stops, which it has no match for, are ours.

import { expect, test } from 'vitest';
import { invert, toOuter, type Pose } from '../math/pose.ts';
import { startMujoco } from '../urdf/testing/mujoco.ts';
import { describeVehicle } from '../vehicle/describe/describe.ts';
import { createRig } from '../vehicle/elements/testing/rig.ts';
import { flatWorld } from '../world/flat.ts';
import { ENGINE_NAMES, type EngineName, type Placement } from './api.ts';
import { resolvePlacement } from './placement.ts';
import { bundledBuggy, startCar } from './testing/buggy.ts';

/** m: the least wheel travel that the buggy is designed to have. */
const TRAVEL = 0.28;
const STEPS = 2000;

const model = bundledBuggy();
const vehicle = describeVehicle(model);

/** m: at each wheel, its height in the body's frame, and the body's own above the ground there. */
function heights(body: Pose, wheelPoses: Pose[]): number[] {
  return vehicle.wheels.flatMap(({ centre, position }, i) => [
    toOuter(invert(body), toOuter(wheelPoses[i], centre))[2],
    toOuter(body, toOuter(vehicle.frame, position))[2],
  ]);
}

async function dropOurs(engine: EngineName, placement: Placement): Promise<number[][]> {
  const car = await startCar({ engine }, model);
  car.place(placement);
  car.setInput({ brake: 1 });
  return Array.from({ length: STEPS }, () => {
    car.step();
    const poses = car.linkPoses();
    return heights(
      poses[0],
      vehicle.wheels.map((wheel) => poses[wheel.link]),
    );
  });
}

async function dropInMujoco(placement: Placement): Promise<number[][]> {
  const world = flatWorld();
  const rig = createRig(model, { figures: { springs: [], ballSprings: [] } });
  const { fields } = rig;
  const { mechanism } = rig.design;
  const twin = await startMujoco(mechanism.model, { floor: false });
  // Explicit dampers, as ours are: implicit ones would compare two rules of integration.
  const { mjtIntegrator, mjtDisableBit } = twin.mujoco;
  twin.mjModel.opt.integrator = mjtIntegrator.mjINT_EULER.value;
  twin.mjModel.opt.disableflags |= mjtDisableBit.mjDSBL_EULERDAMP.value;
  const { configuration, launch } = resolvePlacement(mechanism, vehicle, world, placement);
  twin.place(configuration, launch);

  twin.readMotion(fields);
  fields.anchor.set(fields.jointPosition);
  rig.start();
  return Array.from({ length: STEPS }, () => {
    twin.setLoads(rig.loads({ brake: 1 }));
    twin.step();
    twin.readMotion(fields);
    const poses = twin.linkPoses();
    return heights(
      poses[0],
      vehicle.wheels.map((wheel) => poses[mechanism.bodyOfLink[wheel.link]]),
    );
  });
}

/** As a fraction of the travel. */
function widestDifference(first: number[][], second: number[][]): number {
  const others = second.flat();
  return Math.max(...first.flat().map((height, i) => Math.abs(height - others[i]))) / TRAVEL;
}

test.each([
  ['level from 0.5 m', { height: 0.5 }],
  ['level from 1 m', { height: 1 }],
  ['onto one corner', { height: 0.3, roll: 0.15, pitch: 0.1 }],
])('dropped %s, all agree to a hundredth of the travel', async (_, placement) => {
  const traces = new Map([['MuJoCo', await dropInMujoco(placement)]]);
  for (const engine of ENGINE_NAMES) {
    const trace = await dropOurs(engine, placement);
    const wheel = trace.map(([height]) => height);
    expect(Math.max(...wheel) - Math.min(...wheel)).toBeGreaterThan(0.75 * TRAVEL);
    for (const [name, other] of traces) {
      expect.soft(widestDifference(trace, other), `${engine} against ${name}`).toBeLessThan(0.01);
    }
    traces.set(engine, trace);
  }
});

// Rapier's error of integration takes it to 1.3 % of the travel here; see docs/performance.md.
test('dropped from 2 m onto its stops, the exact engine still agrees with MuJoCo', async () => {
  const theirs = await dropInMujoco({ height: 2 });
  const ours = await dropOurs('exact', { height: 2 });
  expect(widestDifference(ours, theirs)).toBeLessThan(0.01);
});
