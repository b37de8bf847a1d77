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

export type Settings = Omit<Conditions, 'leading'>;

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
export class Program {
  readonly step: WebAssembly.Module;
  /** For each column of the tables that `jacobians` writes, the place of its speed in `change`. */
  readonly columns: Int32Array;
  private readonly extras = new Map<ExtraRoutine, WebAssembly.Module>();
  private readonly subject: Subject;
  private readonly settings: Settings;
  private readonly constants: Constants;
  private readonly plan: Float64Array;

  /** `plan` is as the state holds it. */
  constructor(subject: Subject, settings: Settings, constants: Constants, plan: Float64Array) {
    this.subject = subject;
    this.settings = settings;
    this.constants = constants;
    this.plan = plan.slice();
    const conditions = { ...settings, leading: true };
    const dynamics = this.traceDynamics(conditions);
    const routines = stepRoutines(dynamics, conditions);
    this.step = emit(dynamics.tree.trace, routines, constants, subject.layout.roomOf('kept'));
    this.columns = Int32Array.from(jacobianColumns(dynamics));
  }

  /** A module that exports the one routine `name`. */
  extra(name: ExtraRoutine): WebAssembly.Module {
    let module = this.extras.get(name);
    if (!module) {
      const loadedBodies = [...this.subject.model.links.keys()];
      module = generated(this.subject.model, () => {
        const dynamics = this.traceDynamics({ ...this.settings, loadedBodies, leading: false });
        const routine = { name, stores: EXTRAS[name](dynamics) };
        return emit(dynamics.tree.trace, [routine], this.constants);
      });
      this.extras.set(name, module);
    }
    return module;
  }

  private traceDynamics(conditions: Conditions): Dynamics {
    const { subject, plan } = this;
    const pairing = plan[0] ? pairTwins(subject.model) : unpaired(subject.model);
    // The extras tell of each body by itself.
    const tree = new Tree(subject, pairing, undefined, conditions.leading);
    const elimination = new Elimination(new Kinematics(tree));
    for (let i = 1; i <= plan[1]; i++) elimination.eliminate([plan[2 * i], plan[2 * i + 1]]);
    return new Dynamics(elimination, conditions);
  }
}

/** What the engines that take their memories from one pool have in common. */
export class Programs {
  /** The mechanism as its file has it. Plans depend on its geometry alone. */
  readonly subject: Subject;
  readonly freedoms: Freedoms;
  readonly nominalPlan: Plan;
  /** Each gives the program for a plan. */
  readonly variants: Variants<MechanismFigures, (plan: Float64Array) => Program>;

  constructor(model: Model, { layout, constants }: Pool<Field>, settings: Settings) {
    const room = layout.roomOf('mechanismParameters');
    const memory = new Float64Array(layout.end);
    const fields = layout.fieldsOf(memory);
    startMotion(fields, model, model.nominal, AT_REST);
    stateFromMotion(fields, model);
    this.subject = { model, layout, parameters: new Parameters(mechanismFigures(model), room) };
    this.freedoms = findFreedoms(model);
    this.nominalPlan = generated(model, () => makePlan(this.freedoms, this.subject, memory, true));
    this.variants = new Variants(room, (parameters) => {
      const known = new Map<string, Program>();
      return (plan) => {
        const key = plan.join();
        const subject = { model, layout, parameters };
        if (!known.has(key))
          known.set(
            key,
            generated(model, () => new Program(subject, settings, constants, plan)),
          );
        return known.get(key)!;
      };
    });
  }
}
