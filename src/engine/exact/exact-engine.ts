import { ZERO } from '../../math/vec3.ts';
import { cached } from '../../model/memo.ts';
import type { Configuration, Model } from '../../model/model.ts';
import { Plane } from '../../world/flat.ts';
import type { World } from '../../world/world.ts';
import { collidersOf, type Collider } from '../colliders.ts';
import { AT_REST, type Engine, type EngineOptions, type EngineState } from '../engine.ts';
import type { Inspection, Launch, Loads, LoopParts, Motion } from '../engine.ts';
import { startMotion } from '../motion.ts';
import type { Rapier } from '../rapier/library.ts';
import { motionIn, stateFromMotion, STATUS, type Field, type MechanismFields } from '../state.ts';
import type { Memory } from '../../trace/wasm/memory.ts';
import type { Props } from '../rapier/props.ts';
import { mechanismFigures } from './equations/figures.ts';
import { Impulses } from './impacts/impulses.ts';
import { NO_CONTACTS, Surroundings } from './impacts/surroundings.ts';
import { AT_LIMIT, Integrator, PAUSED } from './integrator.ts';
import { programsOf } from './program.ts';

const sharedPrograms = cached(programsOf);

/** Steps a model in its free coordinates, by code that is generated for it. */
export class ExactEngine implements Engine {
  readonly motion: Motion;
  readonly loads: Loads;
  readonly closureGaps: Float64Array;
  readonly props: Props;
  private model: Model;
  private implicitDampers: readonly number[] = [];
  private readonly world: World;
  private readonly colliders: readonly Collider[];
  private readonly fields: MechanismFields;
  private readonly base: number;
  private readonly integrator: Integrator;
  private readonly impulses: Impulses;
  private readonly surroundings: Surroundings;
  private savedProps: Float64Array = new Float64Array();

  /** Engines that take their memories from one pool must agree on all options but the dampers. */
  constructor(
    rapier: Rapier,
    model: Model,
    world: World,
    options: EngineOptions,
    memory: Memory<Field>,
  ) {
    const { fields, pool } = memory;
    const { timeStep, tyredBodies } = options;
    const colliders = collidersOf(model, tyredBodies);
    const bodies = [...model.links.keys()];
    const watched = new Set([0, ...(options.watchedBodies ?? bodies)]);
    for (const { body } of colliders) watched.add(body);
    const loadedBodies = bodies.filter((body) => watched.has(body));
    const programs = sharedPrograms(pool, model, { timeStep, loadedBodies });
    this.model = model;
    this.world = world;
    this.colliders = colliders;
    this.fields = fields;
    this.base = memory.base;
    this.motion = motionIn(fields);
    this.loads = { force: fields.force, torque: fields.torque, jointEffort: fields.jointEffort };
    this.closureGaps = fields.closureGaps;
    this.integrator = new Integrator(programs, memory);
    const unwatched = bodies.filter((body) => !watched.has(body));
    this.impulses = new Impulses(model, this.integrator, unwatched, timeStep);
    this.surroundings = new Surroundings(rapier, model, world, fields, colliders, timeStep);
    this.props = this.surroundings.props;
    this.tune(model, options.implicitDampers);
  }

  step(): void {
    this.integrator.accelerate();
    this.finishStep();
  }

  run(parts: LoopParts, count: number, row: number): void {
    const { integrator, base } = this;
    const outcome = integrator.stepLoop(parts)(base, count, row);
    if (outcome === PAUSED) return;
    if (outcome === AT_LIMIT) this.finishStep();
    else integrator.review();
    parts.routines.tally(base);
  }

  complete(): void {
    this.integrator.runExtra('complete');
  }

  inspect(): Inspection {
    const { fields, loads, implicitDampers } = this;
    this.integrator.runExtra('inspect');
    return {
      loads,
      implicitDampers,
      linear: fields.acceleration,
      angular: fields.angularAcceleration,
      joint: fields.jointAcceleration,
    };
  }

  place(configuration: Configuration, launch: Launch): void {
    const { fields, model } = this;
    const { mass, offset } = launch.payload ?? { mass: 0, offset: ZERO };
    const { velocity, angularVelocity } = model.floating ? launch : AT_REST;
    startMotion(fields, model, configuration, { ...launch, velocity, angularVelocity });
    stateFromMotion(fields, model);
    fields.payload.set([mass, ...offset]);
    this.integrator.start();
    this.impulses.forget();
    this.surroundings.pause();
    this.surroundings.restart();
  }

  resume(props?: Float64Array): void {
    this.integrator.resume();
    this.surroundings.restart();
    if (props) this.props.restore(props);
  }

  tune(model: Model, implicitDampers: readonly number[]): void {
    const { ground, solids, props, obstacles } = this.world;
    const isBare = ground instanceof Plane && solids.length + props.length === 0 && !obstacles;
    const floor = isBare
      ? { normal: ground.normal, colliders: this.colliders.filter(({ tyred }) => !tyred) }
      : undefined;
    this.integrator.tune(mechanismFigures(model, implicitDampers, floor));
    if (model !== this.model) this.surroundings.tune(model);
    this.model = model;
    this.implicitDampers = implicitDampers;
  }

  checkpoint(): void {
    this.surroundings.restart();
    this.savedProps = this.props.save();
  }

  saved(): EngineState {
    return { props: this.savedProps };
  }

  present(): EngineState | undefined {
    const { props, isLost } = this.surroundings;
    if (props.anyAwake) return undefined;
    return { props: props.save(), isLost: Float64Array.of(Number(isLost)) };
  }

  restore(state: EngineState): void {
    // A state from Rapier has no plan. One from another release may have one that does not serve.
    if (this.fields.strayGap[0] === 0) this.integrator.start();
    this.savedProps = state['props'];
    this.resume(this.savedProps);
    this.integrator.review();
    this.surroundings.isLost = state['isLost']?.[0] !== 0;
  }

  dispose(): void {
    this.surroundings.restart();
  }

  /** Limits and contacts correct what the loads would do, and the mechanism moves. */
  private finishStep(): void {
    const { impulses, surroundings } = this;
    const { status, pushed, disturbed } = this.fields;
    const isClear = status[STATUS.clearance] >= 0;
    const contacts = isClear ? NO_CONTACTS : surroundings.findContacts();
    if (contacts.length > 0 || status[STATUS.slack] < 0 || (pushed[0] > 0 && impulses.isPushed())) {
      impulses.resolve(contacts);
      disturbed[0] = 1;
    }
    if (contacts.length > 0) surroundings.giveBack();
    else impulses.forget();
    this.integrator.advance();
    // The generated loop may take the next steps, and must find the state as these would leave it.
    if (status[STATUS.clearance] >= 0) {
      surroundings.pause();
      impulses.forget();
    }
  }
}
