import { connectLoops, jointsAbove, loopJoints } from '../../kinematics/topology.ts';
import { square } from '../../math/elementary.ts';
import { sum } from '../../math/scalar.ts';
import { InputError } from '../../model/errors.ts';
import { cached } from '../../model/memo.ts';
import type { Model } from '../../model/model.ts';
import { TIME_STEP } from '../engine.ts';
import { memoryFor } from '../state.ts';
import { Integrator } from './integrator.ts';
import { programsOf } from './program.ts';

/** Code of up to the first `codeSize` always compiles. Beyond the second, it is slow even to try. */
const SMALL_CODE = 1000;
const LARGEST_CODE = 8000;

/**
 * The exact engine's code has terms for each pair of free speeds that move one body. A loop is taken
 * to remove a speed for each of its rows.
 */
function codeSize(model: Model): number {
  const speeds = model.joints.map(({ type, mimic }): number =>
    mimic ? 0 : type === 'spherical' ? 3 : 1,
  );
  const groups = connectLoops(model.closures, (closure) => loopJoints(model, closure));
  const groupOf = new Map(groups.flatMap((group) => group.keys.map((joint) => [joint, group])));
  const sizes = model.links.map((_, body) => {
    const above = jointsAbove(model, body);
    const inTree = above.filter((joint) => !groupOf.has(joint)).map((joint) => speeds[joint]);
    const inLoops = [...new Set(above.flatMap((joint) => groupOf.get(joint) ?? []))].map(
      ({ keys, closures }) => {
        const rows = sum(closures.map(({ axes }) => axes.length));
        return Math.max(1, sum(keys.map((joint) => speeds[joint])) - rows);
      },
    );
    return square((model.floating ? 6 : 0) + sum(inTree) + sum(inLoops));
  });
  return sum(sizes);
}

/** A WebAssembly function may have only so many variables, and only compiling it counts them. */
function compiles(model: Model): boolean {
  const settings = { timeStep: TIME_STEP, loadedBodies: [...model.links.keys()] };
  const memory = memoryFor(model, 'exact');
  try {
    const programs = programsOf(memory.pool, model, settings);
    const integrator = new Integrator(programs, memory);
    integrator.tune(programs.subject.parameters.figures);
    integrator.adopt(programs.nominalPlan);
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/**
 * Whether the exact engine is sure to run a model that has no fixed joints. Some that are too large
 * to try, such as a long train of slides, run there all the same if that engine is named.
 */
export const fitsExactEngine = cached((model: Model) => {
  const size = codeSize(model);
  return size <= SMALL_CODE || (size <= LARGEST_CODE && compiles(model));
});
