import { ENGINE_NAMES, TIME_STEP, type EngineName } from '../../src/engine/engine.ts';
import { createEngine } from '../../src/engine/engines.ts';
import { loadRapier } from '../../src/engine/rapier/library.ts';
import { doubtAbout } from '../../src/engine/rapier/doubts.ts';
import { mobilityOf } from '../../src/kinematics/mobility.ts';
import { jointsInLoops, loopJoints } from '../../src/kinematics/topology.ts';
import { ZERO } from '../../src/math/vec3.ts';
import { DivergenceError } from '../../src/model/errors.ts';
import type { Model } from '../../src/model/model.ts';
import { weld } from '../../src/model/weld.ts';
import { flatWorld } from '../../src/world/flat.ts';

const STEPS = 250;
/** rad/s², which turns a free crank by 0.5 rad in that time. */
const ACCELERATION = 16;
/** m above the ground, which nothing then reaches. */
const HEIGHT = 20;
/** rad and m */
const LEAST_TURN = 0.05;
const WIDEST_GAP = 1e-4;

/** The hinge that is in most loops. */
function findCrank(model: Model): number | undefined {
  const loops = model.joints.map(() => 0);
  for (const joint of model.closures.flatMap((closure) => loopJoints(model, closure))) {
    if (model.joints[joint].type === 'revolute') loops[joint]++;
  }
  const most = Math.max(0, ...loops);
  return most > 0 ? loops.indexOf(most) : undefined;
}

async function turnCrank(name: EngineName, model: Model, crank: number): Promise<string[]> {
  const torque = ACCELERATION * mobilityOf(model, model.nominal).jointInertia(crank);
  const options = { timeStep: TIME_STEP, tyredBodies: [], implicitDampers: [] };
  const engine = createEngine(await loadRapier(), name, model, flatWorld(), options);
  const { base, coordinates } = model.nominal;
  engine.place(
    { base: { ...base, position: [0, 0, HEIGHT] }, coordinates },
    { velocity: ZERO, angularVelocity: ZERO, jointVelocity: model.joints.map(() => 0) },
  );
  let [turn, gap] = [0, 0];
  for (let step = 0; step < STEPS; step++) {
    // The engine leaves what limits and contacts took in the loads.
    for (const loads of Object.values(engine.loads)) loads.fill(0);
    engine.loads.jointEffort[crank] = torque;
    engine.step();
    turn = Math.max(
      turn,
      Math.abs(engine.motion.jointPosition[crank] - Number(coordinates[crank])),
    );
    gap = Math.max(gap, ...engine.closureGaps);
  }
  engine.dispose();
  if (turn >= LEAST_TURN && gap <= WIDEST_GAP) return [];
  return [`on ${name}, "${model.joints[crank].name}" turns ${turn} rad and a loop opens ${gap} m`];
}

/**
 * A linkage must move when its crank is turned, and keep its loops shut. One that has a body without
 * mass or a mimic in a loop is left out: the engines do not promise to simulate all of those.
 * Rapier may stop instead, on a linkage for which it is not the default.
 */
export async function loopFaults(original: Model): Promise<string[]> {
  const { model } = weld(original);
  const crank = findCrank(model);
  const isPlain = (joint: number): boolean =>
    model.links[joint + 1].mass > 0 && !model.joints[joint].mimic;
  if (crank === undefined || ![...jointsInLoops(model)].every(isPlain)) return [];
  const faults: string[] = [];
  const mayStop = doubtAbout(model, { tyredBodies: [] }) !== undefined;
  for (const name of ENGINE_NAMES) {
    try {
      faults.push(...(await turnCrank(name, model, crank)));
    } catch (error) {
      if (!(name === 'rapier' && mayStop && error instanceof DivergenceError)) throw error;
    }
  }
  return faults;
}
