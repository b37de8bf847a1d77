// One car: its state, the generated code of its forces, and the engine that moves it.

import { AT_REST } from '../engine/engine.ts';
import {
  clearLoads,
  type Engine,
  type EngineName,
  type Launch,
  type LoopParts,
} from '../engine/engine.ts';
import { createEngine } from '../engine/engines.ts';
import type { Rapier } from '../engine/rapier/library.ts';
import {
  CONSTANTS_PER_BODY,
  mechanismFields,
  moveRootCentre,
  type Field,
} from '../engine/state.ts';
import { checkTimeStep } from '../stability/largest-step.ts';
import { Layout, type Fields } from '../trace/layout.ts';
import { countFigures, Variants } from '../trace/parameters.ts';
import { Pool, type Memory, type Routines } from '../trace/wasm/memory.ts';
import { InputError } from '../model/errors.ts';
import { cached, type Memo } from '../model/memo.ts';
import type { Configuration, Model } from '../model/model.ts';
import { isAnyOn } from '../vehicle/assists/status.ts';
import type { RunConditions } from '../vehicle/description.ts';
import { carFigures, type CarFigures } from '../vehicle/figures.ts';
import { implicitDampersOf } from '../vehicle/joint-figures.ts';
import { forceProgram, type ForceProgram } from '../vehicle/program.ts';
import { rutsFor, SoftGround } from '../vehicle/soil/soft-ground.ts';
import { vehicleFields, type VehicleField } from '../vehicle/state.ts';
import { GroundSearch } from '../vehicle/tyre/ground-search.ts';
import type { GroundLoad } from '../world/ground.ts';
import type { Ruts } from '../world/ruts.ts';
import type { World } from '../world/world.ts';
import { structureOf, type CarDesign } from './design.ts';
import { stopDiverged } from './divergence.ts';
import { footingOf } from './engine-for.ts';
import { hashMechanism } from './state-hash.ts';

export type CarField = Field | VehicleField;

export interface Setting {
  readonly world: World;
  readonly engine: EngineName;
  /** s and kg/m³ */
  readonly timeStep: number;
  readonly airDensity: number;
  /** True if the user named the step. It is then refused if the design, or a later one, cannot bear it. */
  readonly checksStep?: boolean;
  /** True for a car whose tyres' forces are not handed to `Ground.press`. */
  readonly isTrial?: boolean;
}

/** Pairs of constants that the code of the forces is given room for. */
const FORCE_CONSTANTS = 2048;

/** While one of these is set, a step needs JavaScript. */
const INTERRUPTS = ['disturbed', 'pushed', 'holds', 'wild'] as const;

const NONE: readonly number[] = [];

/** What cars share that differ only in parameters, if they have the same engine and time step. */
interface Shared {
  readonly pool: Pool<CarField>;
  readonly forces: Variants<CarFigures, ForceProgram>;
  readonly loops: WeakMap<object, LoopParts>;
}

const sharedByDesign = cached<Memo, [], Record<string, Shared>>(() => ({}));

function createShared(model: Model, figures: CarFigures, { engine, timeStep }: Setting): Shared {
  const own = vehicleFields(figures.wheels.length, model.joints.length, 2 * countFigures(figures));
  const { state, scratch } = mechanismFields(model, engine);
  const layout = new Layout<CarField>({ ...state, ...own.state }, { ...scratch, ...own.scratch });
  const pool = new Pool(layout, FORCE_CONSTANTS + CONSTANTS_PER_BODY * model.links.length);
  const forces: Shared['forces'] = new Variants(layout.roomOf('vehicleParameters'), (parameters) =>
    forceProgram(model, pool, parameters, timeStep),
  );
  return { pool, forces, loops: new WeakMap() };
}

function sharedFor(design: CarDesign, figures: CarFigures, setting: Setting): Shared {
  const key = [setting.engine, setting.timeStep, structureOf(design), watchedBodiesOf(figures)];
  const known = sharedByDesign(design.memo);
  return (known[key.join(' ')] ??= createShared(design.mechanism.model, figures, setting));
}

/** The bodies whose motion the forces read, or that they load. */
function watchedBodiesOf({ wheels, ballSprings }: CarFigures): number[] {
  const sprung = ballSprings.flatMap(({ parent, body }) => [parent, body]);
  return [0, ...wheels.map(({ body }) => body), ...sprung];
}

/** All that an engine takes from a design, and that can change. */
function massesOf(
  { mechanism: { model } }: CarDesign,
  implicitDampers: readonly number[],
): number[] {
  const values = implicitDampers.flatMap((joint) => [joint, model.joints[joint].damping]);
  for (const { mass, com, inertia } of model.links) {
    values.push(mass, ...com, ...inertia[0], ...inertia[1], ...inertia[2]);
  }
  for (const { armature = 0 } of model.joints) values.push(armature);
  return values;
}

export class Car {
  description: CarDesign;
  figures: CarFigures;
  /** Cars that share a world may be given the same. */
  ruts: Ruts;
  readonly memory: Memory<CarField>;
  readonly fields: Fields<CarField>;
  readonly engine: Engine;
  /** What it was made from, before any tuning. */
  readonly origin: {
    readonly rapier: Rapier;
    readonly design: CarDesign;
    readonly setting: Setting;
  };
  /** As its state has it. */
  readonly signature: number;
  private readonly conditions: RunConditions;
  private readonly shared: Shared;
  private readonly watchedBodies: readonly number[];
  private readonly groundLoads: readonly GroundLoad[];
  /** The state, and the places in it that every call of `advance` looks at. */
  private readonly state: Float64Array;
  private readonly stepsAt: number;
  private readonly wildAt: number;
  private masses: readonly number[];
  private isAssisted = false;
  /** Whether the state may hold the loads of elements that this car lacks, and never overwrites. */
  private hasStaleLoads = false;
  private program!: ForceProgram;
  private routines!: Routines<'forces' | 'tally' | 'start'>;
  /** Only on a firm plane can steps be taken without JavaScript. Other ground has the other two. */
  private loop: LoopParts | undefined = undefined;
  private search: GroundSearch | undefined = undefined;
  private soil: SoftGround | undefined = undefined;

  /** `place` must come before the first step. */
  constructor(rapier: Rapier, design: CarDesign, setting: Setting, figures?: CarFigures) {
    const { world, engine, timeStep, airDensity } = setting;
    const engineDampsBalls = engine === 'exact';
    this.conditions = { timeStep, airDensity, ground: world.ground, engineDampsBalls };
    this.origin = { rapier, design, setting };
    this.description = design;
    this.figures = figures ?? this.checkedFigures(design);
    this.shared = sharedFor(design, this.figures, setting);
    this.memory = this.shared.pool.take();
    this.fields = this.memory.fields;
    this.state = this.memory.state;
    this.stepsAt = this.shared.pool.layout.start.steps;
    this.wildAt = this.shared.pool.layout.start.wild;
    this.signature = Number.parseInt(hashMechanism(design.model).slice(0, 12), 16);
    this.ruts = rutsFor(design.vehicle.wheels);
    this.watchedBodies = watchedBodiesOf(this.figures);
    this.groundLoads = this.figures.wheels.map((_, i) => ({
      point: this.fields.contactPoint.subarray(3 * i, 3 * i + 3),
      force: this.fields.tyreForce.subarray(3 * i, 3 * i + 3),
    }));
    const implicitDampers = implicitDampersOf(design, this.conditions);
    const { watchedBodies } = this;
    const options = { timeStep, ...footingOf(design), implicitDampers, watchedBodies };
    this.masses = massesOf(design, implicitDampers);
    this.engine = createEngine(rapier, engine, design.mechanism.model, world, options, this.memory);
    this.loadForces();
  }

  /** Taken since the start. */
  get steps(): number {
    return this.state[this.stepsAt];
  }

  /** s */
  get time(): number {
    return this.steps * this.conditions.timeStep;
  }

  /**
   * Takes `count` steps. With `inputs`, the memory's table has a row of controls for each. `loaded`
   * is called in every step, when the loads are complete and before the engine takes them.
   */
  advance(count: number, inputs = false, loaded?: () => void): void {
    const isAssisted =
      inputs || isAnyOn(this.fields.controls, this.figures.assists?.fitted ?? NONE);
    if (isAssisted !== this.isAssisted) this.linkForces(isAssisted);
    const { state, stepsAt, loop, engine } = this;
    const first = state[stepsAt];
    if (this.hasStaleLoads) this.clearLoads();
    for (let done = 0; done < count;) {
      const row = inputs ? done * this.fields.controls.length : 0;
      if (loop && !loaded)
        engine.run!(loop, count - done, inputs ? this.memory.table.byteOffset + 8 * row : 0);
      if (state[stepsAt] === first + done) {
        if (inputs) this.takeInputs(row);
        this.takeStep(loaded);
      }
      if (state[this.wildAt] > 0) this.stopDiverged();
      done = (state[stepsAt] - first) | 0;
    }
  }

  /** Starts afresh from an assembled configuration. Time, controls and held joints' goals stay. */
  place(configuration: Configuration, launch: Launch): void {
    const { fields, state } = this;
    const kept = [fields.steps, fields.controls, fields.holds, fields.held, fields.holdGoal];
    const values = kept.map((field) => field.slice());
    state.fill(0);
    kept.forEach((field, i) => field.set(values[i]));
    fields.signature[0] = this.signature;
    fields.stepLength[0] = this.conditions.timeStep;
    fields.rootCentre.set(this.description.mechanism.model.links[0].com);
    this.engine.place(configuration, launch);
    fields.anchor.set(fields.jointPosition);
    fields.holdTarget.set(fields.jointPosition);
    this.routines.start(this.memory.base);
  }

  /** Of a car that may be tuned differently, or have another time step. The engine must `resume`. */
  takeState(state: Float64Array): void {
    const { fields } = this;
    const { timeStep } = this.conditions;
    this.state.set(state);
    this.hasStaleLoads = true;
    moveRootCentre(fields, this.description.mechanism.model.links[0].com);
    if (fields.stepLength[0] === timeStep) return;
    const ratio = timeStep / fields.stepLength[0];
    fields.stepLength[0] = timeStep;
    fields.steps[0] = Math.round(fields.steps[0] / ratio);
    fields.stepsToReview[0] = 0;
    fields.lead.set(fields.lead.map((lead) => lead * ratio));
  }

  /** Once the engine has resumed. A state from a car with hub motors is in no gear. */
  findGear(): void {
    if (this.figures.driveline && this.fields.gear[0] === 0) this.routines.start(this.memory.base);
  }

  /** Throws an `InputError` for a design that this car cannot take. */
  figuresOf(design: CarDesign): CarFigures {
    if (structureOf(design) !== structureOf(this.description)) {
      throw new InputError(
        'a running car cannot change which links are its wheels, or what drives them',
      );
    }
    const figures = this.checkedFigures(design);
    const unwatched = watchedBodiesOf(figures).find((body) => !this.watchedBodies.includes(body));
    if (unwatched !== undefined && this.conditions.engineDampsBalls) {
      const { source } = design.mechanism.model.joints[unwatched - 1];
      const cause = 'a ball joint without a spring cannot be given one in a running car';
      throw new InputError(cause, source);
    }
    return figures;
  }

  /**
   * Goes on as the car of another design with the same geometry, and says whether the engine had to
   * start afresh. If the design is refused, nothing changes.
   */
  tune(design: CarDesign): boolean {
    const figures = this.figuresOf(design);
    const { model } = design.mechanism;
    const implicitDampers = implicitDampersOf(design, this.conditions);
    const masses = massesOf(design, implicitDampers);
    const restarts =
      masses.length !== this.masses.length || masses.some((x, i) => x !== this.masses[i]);
    if (restarts) {
      moveRootCentre(this.fields, model.links[0].com);
      this.engine.tune(model, implicitDampers);
      // An engine cannot go on from a state that has diverged.
      if (this.fields.wild[0] === 0 && !this.state.some(Number.isNaN)) this.engine.resume();
      else this.engine.place(model.nominal, AT_REST);
    }
    this.masses = masses;
    this.description = design;
    this.figures = figures;
    // An element that is gone no longer overwrites its load.
    this.fields.disturbed[0] = 1;
    this.loadForces();
    return restarts;
  }

  dispose(): void {
    this.engine.dispose();
    this.memory.release();
  }

  private checkedFigures(design: CarDesign): CarFigures {
    if (this.origin.setting.checksStep) checkTimeStep(design, this.conditions);
    return carFigures(design, this.conditions);
  }

  /** One step, stage by stage. The generated loop does the same while none of the rare ones is due. */
  private takeStep(loaded?: () => void): void {
    const { fields, routines, search } = this;
    const { base } = this.memory;
    if (fields.disturbed[0] > 0) this.clearLoads();
    if (search) this.soil!.find(search, this.ruts);
    routines.forces(base);
    if (search && !this.origin.setting.isTrial) this.pressGround();
    if (fields.holds[0] > 0) this.holdJoints();
    if (fields.pushed[0] > 0) this.addPushes();
    loaded?.();
    this.engine.step();
    fields.pushed[0] = 0;
    routines.tally(base);
  }

  private takeInputs(row: number): void {
    const { controls } = this.fields;
    for (let i = 0; i < controls.length; i++) controls[i] = this.memory.table[row + i];
  }

  private clearLoads(): void {
    clearLoads(this.fields);
    this.fields.disturbed[0] = 0;
    this.hasStaleLoads = false;
  }

  private pressGround(): void {
    const { ground, timeStep } = this.conditions;
    for (let wheel = 0; ground.press && wheel < this.groundLoads.length; wheel++) {
      if (this.fields.tyreLoad[wheel] > 0) ground.press(this.groundLoads[wheel], timeStep);
    }
  }

  private holdJoints(): void {
    this.memory.link<Routines<'hold'>>(this.program('hold')).hold(this.memory.base);
    this.fields.disturbed[0] = 1;
  }

  private addPushes(): void {
    const { force, torque, pushForce, pushTorque, disturbed } = this.fields;
    for (let i = 0; i < force.length; i++) {
      force[i] += pushForce[i];
      torque[i] += pushTorque[i];
      pushForce[i] = pushTorque[i] = 0;
    }
    disturbed[0] = 1;
  }

  private stopDiverged(): void {
    this.engine.complete();
    stopDiverged(this.description.mechanism.model, this.engine, this.time);
    this.fields.wild[0] = 0;
  }

  private loadForces(): void {
    const { description, figures, memory, shared } = this;
    const { ground, timeStep } = this.conditions;
    const program = (this.program = shared.forces.load(figures, memory.doubles));
    if (figures.wheels.length > 0 && !figures.plane?.isFirm) {
      this.search = new GroundSearch(ground, memory, program);
      this.soil = new SoftGround({ description, figures, ground, memory, program, timeStep });
    }
    this.linkForces(this.isAssisted);
  }

  private linkForces(isAssisted: boolean): void {
    const { pool, loops } = this.shared;
    const routines = this.memory.link<Car['routines']>(
      this.program(isAssisted ? 'assisted' : 'unassisted'),
    );
    const interrupts = INTERRUPTS.map((flag) => pool.layout.start[flag]);
    if (!loops.has(routines))
      loops.set(routines, { routines, interrupts, inputs: pool.layout.roomOf('controls') });
    this.isAssisted = isAssisted;
    this.routines = routines;
    this.loop = this.engine.run && !this.search ? loops.get(routines) : undefined;
  }
}
