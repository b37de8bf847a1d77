// The generated code for one model and one plan. Programs are shared by every engine on a model.

import { findFreedoms, type Freedoms } from '../../kinematics/freedoms.ts';
import type { Model } from '../../model/model.ts';
import { Dynamics, type Conditions } from './equations/dynamics.ts';
import { Elimination } from './equations/elimination.ts';
import { Kinematics } from './equations/kinematics.ts';
import { makePlan, type Plan } from './equations/plan.ts';
import { Tree } from './equations/tree.ts';
import { Layout } from './layout.ts';
import { stepRoutines } from './routines/step.ts';
import { complete, inspect, survey, surveyColumns } from './routines/survey.ts';
import { AT_REST, writeState } from './state.ts';
import { emit, type Room } from './wasm/emit.ts';

export type Settings = Pick<Conditions, 'timeStep' | 'implicitDampers' | 'loadedBodies'>;

const EXTRAS = { complete, survey, inspect };
export type ExtraRoutine = keyof typeof EXTRAS;

export class Program {
  readonly step: WebAssembly.Module;
  /** They belong at the end of the layout, and the scratch space runs on to `end`. */
  readonly constants: Float64Array;
  readonly end: number;
  /** For each column of the survey's tables, the place of its speed in `change`. */
  readonly columns: Int32Array;
  private readonly extras = new Map<ExtraRoutine, WebAssembly.Module>();
  private readonly workshop: Workshop;
  private readonly plan: Plan;

  constructor(workshop: Workshop, plan: Plan) {
    this.workshop = workshop;
    this.plan = plan;
    const conditions: Conditions = {
      ...workshop.settings,
      loads: ['force', 'torque', 'jointEffort'],
      leading: true,
    };
    const dynamics = this.traceDynamics(conditions);
    const routines = stepRoutines(dynamics, conditions);
    const { bytes, constants, end } = emit(
      dynamics.tree.trace,
      routines,
      workshop.spills,
      workshop.layout.end,
    );
    this.step = new WebAssembly.Module(bytes);
    this.constants = constants;
    this.end = end;
    this.columns = Int32Array.from(surveyColumns(dynamics));
  }

  /** A module that exports the one routine `name`. */
  extra(name: ExtraRoutine): WebAssembly.Module {
    let module = this.extras.get(name);
    if (!module) {
      const dynamics = this.traceDynamics({
        ...this.workshop.settings,
        loadedBodies: [...this.workshop.model.links.keys()],
        loads: ['heldForce', 'heldTorque', 'heldEffort'],
        leading: false,
      });
      const { bytes } = emit(
        dynamics.tree.trace,
        [{ name, stores: EXTRAS[name](dynamics) }],
        this.workshop.spills,
      );
      module = new WebAssembly.Module(bytes);
      this.extras.set(name, module);
    }
    return module;
  }

  private traceDynamics(conditions: Conditions): Dynamics {
    const { model, layout } = this.workshop;
    const tree = new Tree(model, layout, this.plan.pairing, new Float64Array(layout.end));
    const elimination = new Elimination(new Kinematics(tree));
    for (const pivot of this.plan.pivots) elimination.eliminate(pivot);
    return new Dynamics(elimination, conditions);
  }
}

/** What engines on the same model, with the same settings, have in common. */
export class Workshop {
  readonly model: Model;
  readonly settings: Settings;
  readonly layout: Layout;
  readonly spills: Room;
  readonly freedoms: Freedoms;
  readonly nominalPlan: Plan;
  private readonly programs = new Map<string, Program>();

  constructor(model: Model, settings: Settings) {
    this.model = model;
    this.settings = settings;
    this.layout = new Layout(model);
    this.spills = { start: this.layout.start.spills, end: this.layout.end };
    this.freedoms = findFreedoms(model);
    const memory = new Float64Array(this.layout.end);
    writeState(this.layout.fieldsOf(memory), model, model.nominal, AT_REST);
    this.nominalPlan = makePlan(this.freedoms, this.layout, memory, true);
  }

  programFor(plan: Plan): Program {
    const key = JSON.stringify([plan.pairing, plan.pivots]);
    const program = this.programs.get(key) ?? new Program(this, plan);
    this.programs.set(key, program);
    return program;
  }
}

const workshops = new WeakMap<Model, Map<string, Workshop>>();

export function workshopFor(model: Model, settings: Settings): Workshop {
  const known = workshops.get(model) ?? new Map<string, Workshop>();
  const key = JSON.stringify(settings);
  const workshop = known.get(key) ?? new Workshop(model, settings);
  workshops.set(model, known.set(key, workshop));
  return workshop;
}
