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
import { Arena } from './wasm/arena.ts';
import { Constants } from './wasm/commons.ts';
import { emit } from './wasm/emit.ts';

export type Settings = Pick<Conditions, 'timeStep' | 'implicitDampers' | 'loadedBodies'>;

const CONSTANTS_PER_BODY = 128;

/** Room for what any later program passes between routines, as a multiple of the first one's. */
const KEPT_RESERVE = 16;

/** Most models have one car, and the others many. */
const FIRST_SLOTS = 2;
const LATER_SLOTS = 64;

const EXTRAS = { complete, survey, inspect };
export type ExtraRoutine = keyof typeof EXTRAS;

export class Program {
  readonly step: WebAssembly.Module;
  /** The doubles that it needs in a slot. */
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
    const { constants, layout } = workshop;
    const { module, end } = emit(dynamics.tree.trace, routines, constants, layout.end);
    this.step = module;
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
      const routine = { name, stores: EXTRAS[name](dynamics) };
      module = emit(dynamics.tree.trace, [routine], this.workshop.constants, 0).module;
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
  readonly constants: Constants;
  readonly freedoms: Freedoms;
  readonly nominalPlan: Plan;
  private readonly arenas: Arena[] = [];
  private readonly programs = new Map<string, Program>();

  constructor(model: Model, settings: Settings) {
    this.model = model;
    this.settings = settings;
    this.layout = new Layout(model);
    this.constants = new Constants(CONSTANTS_PER_BODY * model.links.length);
    this.freedoms = findFreedoms(model);
    const memory = new Float64Array(this.layout.end);
    writeState(this.layout.fieldsOf(memory), model, model.nominal, AT_REST);
    this.nominalPlan = makePlan(this.freedoms, this.layout, memory, true);
  }

  /** The doubles of one mechanism's memory. */
  get slotSize(): number {
    const kept = this.programFor(this.nominalPlan).end - this.layout.end;
    return this.layout.end + KEPT_RESERVE * kept;
  }

  arenaWithRoom(): Arena {
    let arena = this.arenas.find(({ free }) => free.length > 0);
    if (!arena) {
      const slots = this.arenas.length === 0 ? FIRST_SLOTS : LATER_SLOTS;
      arena = new Arena(this.constants, slots, this.slotSize);
      this.arenas.push(arena);
    }
    return arena;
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
