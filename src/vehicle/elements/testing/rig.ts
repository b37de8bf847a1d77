import { TIME_STEP } from '../../../engine/engine.ts';
import { mechanismFields } from '../../../engine/state.ts';
import { body, mechanism, type Part } from '../../../kinematics/testing/mechanisms.ts';
import type { Model } from '../../../model/model.ts';
import { designOf } from '../../../sim/design.ts';
import { AIR_DENSITY } from '../../../sim/simulation.ts';
import { Layout } from '../../../trace/layout.ts';
import { Parameters } from '../../../trace/parameters.ts';
import { emit } from '../../../trace/wasm/emit.ts';
import { Pool } from '../../../trace/wasm/memory.ts';
import { flatWorld } from '../../../world/flat.ts';
import { carFigures, type CarFigures } from '../../figures.ts';
import { addForces, startForces } from '../../forces.ts';
import { commandsOf, Controls, NO_INPUT, type Commands, type Input } from '../../input.ts';
import { vehicleFields } from '../../state.ts';
import { Step } from '../../step.ts';

/** Level slides on a fixed base, each with the given fields. */
export function slides(...joints: Partial<Part>[]): Model {
  return mechanism(
    joints.map((fields) => ({
      parent: 0,
      type: 'prismatic',
      axis: [1, 0, 0],
      link: body(1),
      ...fields,
    })),
  );
}

interface Setup {
  /** kg or kg·m² on each joint, in place of the model's own. */
  readonly inertias?: readonly number[];
  /** In place of those of the model. */
  readonly figures?: Partial<CarFigures>;
  /** The elements to try; all of them by default. */
  readonly stage?: (step: Step, commands: Commands) => void;
}

/** The generated code of a model's force elements, with no engine. The test gives the motion. */
export function createRig(model: Model, setup: Setup = {}) {
  const { inertias = designOf(model).inertias, stage = addForces } = setup;
  const design = { ...designOf(model), inertias };
  const conditions = {
    timeStep: TIME_STEP,
    airDensity: AIR_DENSITY,
    ground: flatWorld().ground,
    engineDampsBalls: false,
  };
  const figures = { ...carFigures(design, conditions), ...setup.figures };
  const { state, scratch } = mechanismFields(design.mechanism.model, 'rapier');
  const own = vehicleFields(figures.wheels.length, inertias.length, 0);
  const layout = new Layout({ ...state, ...own.state }, { ...scratch, ...own.scratch });
  const pool = new Pool(layout, 2048);
  const parameters = new Parameters(figures, layout.roomOf('vehicleParameters'));
  const step = new Step(layout, parameters, TIME_STEP);
  const routines = Object.entries({ forces: stage, start: startForces }).map(([name, each]) => {
    each(step, commandsOf(step.car.controls));
    return { name, stores: step.takeStores() };
  });
  const memory = pool.take();
  const { forces, start } = memory.link(emit(step.trace, routines, pool.constants));
  const { fields, base } = memory;
  const { force, torque, jointEffort, jointPosition, jointVelocity } = fields;
  fields.rotation.forEach((_, i) => (fields.rotation[i] = Number(i % 4 === 3)));

  /** The loads of one step, in which the elements' states advance. */
  function loads(input: Partial<Input> = {}) {
    const controls = new Controls();
    controls.set({ ...NO_INPUT, ...input });
    controls.write(fields.controls, 0);
    for (const array of [force, torque, jointEffort]) array.fill(0);
    forces(base);
    return { force, torque, jointEffort };
  }

  /** Steps each joint as a mass of its own, by semi-implicit Euler. `push` is on the first. */
  function run(seconds: number, input: Partial<Input> = {}, push = 0) {
    for (let steps = Math.round(seconds / TIME_STEP); steps > 0; steps--) {
      loads(input).jointEffort[0] += push;
      inertias.forEach((inertia, i) => {
        jointVelocity[i] += (jointEffort[i] / inertia) * TIME_STEP;
        jointPosition[i] += jointVelocity[i] * TIME_STEP;
      });
    }
  }

  return { design, conditions, fields, loads, run, start: () => start(base) };
}
