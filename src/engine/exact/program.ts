// The generated code for one model. It is shared by all the model's cars.

import { findFreedoms, type Freedoms } from '../../kinematics/freedoms.ts';
import { InputError } from '../../model/errors.ts';
import type { Model } from '../../model/model.ts';
import { AT_REST } from '../engine.ts';
import { startMotion } from '../motion.ts';
import { stateFromMotion, type Field } from '../state.ts';
import { Parameters, Variants } from '../../trace/parameters.ts';
import { CodeTooLarge } from '../../trace/trace.ts';
import type { Constants } from '../../trace/wasm/commons.ts';
import { emit } from '../../trace/wasm/emit.ts';
import type { Pool } from '../../trace/wasm/memory.ts';
import { Dynamics, type Conditions } from './equations/dynamics.ts';
import { Elimination } from './equations/elimination.ts';
import { mechanismFigures, type MechanismFigures } from './equations/figures.ts';
import { Kinematics } from './equations/kinematics.ts';
import { makePlan, type Plan } from './equations/plan.ts';
import { Tree, type Subject } from './equations/tree.ts';
import { pairTwins, unpaired } from './equations/twins.ts';
import { complete, inspect, jacobianColumns, jacobians } from './routines/extras.ts';
import { stepRoutines } from './routines/step.ts';

type Settings = Omit<Conditions, 'leading'>;

const EXTRAS = { complete, jacobians, inspect };
export type ExtraRoutine = keyof typeof EXTRAS;

/** Only generating the code shows how much of it folds away, so that is where a model is refused. */
function generated<T>({ source }: Model, generate: () => T): T {
  try {
    return generate();
  } catch (error) {
    if (!(error instanceof CodeTooLarge)) throw error;
    const cause = 'it has too many joints, or too many in one chain, for the exact engine';
    const advice = 'make some of them fixed, or run it on the engine "rapier" at its own time step';
    throw new InputError(`${cause}; ${advice}`, source);
  }
}

/** For one plan and one set of parameters. */
export interface Program {
  readonly step: WebAssembly.Module;
  /** For each column of the tables that `jacobians` writes, the place of its speed in `change`. */
  readonly columns: Int32Array;
  /** A module that exports the one routine `name`. */
  extra(name: ExtraRoutine): WebAssembly.Module;
}

/** `plan` is as the state holds it. */
function traceDynamics(subject: Subject, plan: Float64Array, conditions: Conditions): Dynamics {
  const pairing = plan[0] ? pairTwins(subject.model) : unpaired(subject.model);
  // The extras tell of each body by itself.
  const tree = new Tree(subject, pairing, undefined, conditions.leading);
  const elimination = new Elimination(new Kinematics(tree));
  for (let i = 1; i <= plan[1]; i++) elimination.eliminate([plan[2 * i], plan[2 * i + 1]]);
  return new Dynamics(elimination, conditions);
}

function programOf(
  subject: Subject,
  plan: Float64Array,
  settings: Settings,
  constants: Constants,
): Program {
  const emitExtra = (name: ExtraRoutine): WebAssembly.Module => {
    const loadedBodies = [...subject.model.links.keys()];
    const own = traceDynamics(subject, plan, { ...settings, loadedBodies, leading: false });
    return emit(own.tree.trace, [{ name, stores: EXTRAS[name](own) }], constants);
  };
  const extras: Partial<Record<ExtraRoutine, WebAssembly.Module>> = {};
  const conditions = { ...settings, leading: true };
  const dynamics = traceDynamics(subject, plan, conditions);
  const routines = stepRoutines(dynamics, conditions);
  return {
    step: emit(dynamics.tree.trace, routines, constants, subject.layout.roomOf('kept')),
    columns: Int32Array.from(jacobianColumns(dynamics)),
    extra: (name) => (extras[name] ??= generated(subject.model, () => emitExtra(name))),
  };
}

/** What the engines that take their memories from one pool have in common. */
export interface Programs {
  /** The mechanism as its file has it. Plans depend on its geometry alone. */
  readonly subject: Subject;
  readonly freedoms: Freedoms;
  readonly nominalPlan: Plan;
  /** Each gives the program for a plan. */
  readonly variants: Variants<MechanismFigures, (plan: Float64Array) => Program>;
}

export function programsOf(pool: Pool<Field>, model: Model, settings: Settings): Programs {
  const { layout, constants } = pool;
  const room = layout.roomOf('mechanismParameters');
  const memory = new Float64Array(layout.end);
  const fields = layout.fieldsOf(memory);
  startMotion(fields, model, model.nominal, AT_REST);
  stateFromMotion(fields, model);
  const subject = { model, layout, parameters: new Parameters(mechanismFigures(model), room) };
  const freedoms = findFreedoms(model);
  const variants: Programs['variants'] = new Variants(room, (parameters) => {
    const tuned = { model, layout, parameters };
    const known: Record<string, Program> = {};
    const generate = (plan: Float64Array): Program =>
      generated(model, () => programOf(tuned, plan.slice(), settings, constants));
    return (plan) => (known[plan.join()] ??= generate(plan));
  });
  const nominalPlan = generated(model, () => makePlan(freedoms, subject, memory, true));
  return { subject, freedoms, nominalPlan, variants };
}
