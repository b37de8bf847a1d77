import type { Pose } from '../../math/pose.ts';
import type { Configuration, Model } from '../../model/model.ts';
import type { World } from '../../world/world.ts';
import { collidersOf } from '../colliders.ts';
import {
  TIME_STEP,
  type Engine,
  type EngineOptions,
  type EngineState,
  type Inspection,
  type Launch,
  type Loads,
  type Motion,
} from '../engine.ts';
import type { Rapier } from '../rapier/library.ts';
import { Impulses } from './impacts/impulses.ts';
import { Surroundings } from './impacts/surroundings.ts';
import { STATUS } from './layout.ts';
import { Machine } from './machine.ts';
import { workshopFor } from './program.ts';
import { writeState } from './state.ts';

/** Steps a model in its free coordinates, by code that is generated for it. */
export class ExactEngine implements Engine {
  readonly motion: Motion;
  readonly loads: Loads;
  readonly closureGaps: Float64Array;
  private readonly model: Model;
  private readonly implicitDampers: readonly number[];
  private readonly machine: Machine;
  private readonly status: Float64Array;
  private readonly impulses: Impulses;
  private readonly surroundings: Surroundings;
  /** The loads fill memory from the first of these doubles; the held ones follow from the second. */
  private readonly loadsStart: number;
  private readonly heldStart: number;
  private isComplete = false;
  private savedProps: Float64Array = new Float64Array();

  /** Only tests of the integrator change `timeStep`; collisions keep to the usual one. */
  constructor(
    rapier: Rapier,
    model: Model,
    world: World,
    options: EngineOptions,
    timeStep: number = TIME_STEP,
  ) {
    const colliders = collidersOf(model, options.tyredBodies);
    const bodies = [...model.links.keys()];
    const watched = new Set([0, ...(options.watchedBodies ?? bodies)]);
    for (const { body } of colliders) watched.add(body);
    const workshop = workshopFor(model, {
      timeStep,
      implicitDampers: options.implicitDampers,
      loadedBodies: bodies.filter((body) => watched.has(body)),
    });
    this.model = model;
    this.machine = new Machine(workshop);
    const { fields } = this.machine;
    const { position, rotation, velocity, angularVelocity, jointPosition, jointVelocity } = fields;
    this.motion = { position, rotation, velocity, angularVelocity, jointPosition, jointVelocity };
    this.loads = { force: fields.force, torque: fields.torque, jointEffort: fields.jointEffort };
    this.implicitDampers = options.implicitDampers;
    this.closureGaps = fields.closureGaps;
    this.status = fields.status;
    this.loadsStart = workshop.layout.start.force;
    this.heldStart = workshop.layout.start.heldForce;
    const unwatched = bodies.filter((body) => !watched.has(body));
    this.impulses = new Impulses(model, this.machine, unwatched, timeStep);
    this.surroundings = new Surroundings(rapier, model, world, this.motion, colliders);
  }

  step(): void {
    const { machine, impulses, loadsStart, heldStart } = this;
    machine.accelerate();
    machine.memory.copyWithin(heldStart, loadsStart, heldStart);
    machine.memory.fill(0, loadsStart, heldStart);
    const contacts = this.surroundings.findContacts();
    const pushed = this.isComplete && impulses.isPushed();
    if (pushed || contacts.length > 0 || this.status[STATUS.slack] < 0) impulses.resolve(contacts);
    if (contacts.length > 0) this.surroundings.giveBack();
    else impulses.forget();
    this.isComplete = false;
    machine.advance();
  }

  complete(): void {
    if (!this.isComplete) this.machine.runExtra('complete');
    this.isComplete = true;
  }

  inspect(): Inspection {
    const { fields } = this.machine;
    this.machine.runExtra('inspect');
    return {
      loads: { force: fields.heldForce, torque: fields.heldTorque, jointEffort: fields.heldEffort },
      implicitDampers: this.implicitDampers,
      linear: fields.acceleration,
      angular: fields.angularAcceleration,
      joint: fields.jointAcceleration,
    };
  }

  place(configuration: Configuration, launch: Launch): void {
    const { machine, loadsStart, heldStart } = this;
    machine.memory.fill(0, loadsStart, 2 * heldStart - loadsStart);
    writeState(machine.fields, this.model, configuration, launch);
    this.isComplete = false;
    machine.start();
    this.impulses.forget();
    this.surroundings.restart();
  }

  checkpoint(): void {
    this.machine.checkpoint();
    this.impulses.forget();
    this.savedProps = this.surroundings.save();
  }

  saved(): EngineState {
    return { ...this.machine.saved(), props: this.savedProps };
  }

  restore(state: EngineState): void {
    this.machine.restore(state);
    this.impulses.forget();
    this.savedProps = state['props'];
    this.surroundings.restore(this.savedProps);
    this.isComplete = false;
  }

  propPoses(): Pose[] {
    return this.surroundings.propPoses();
  }

  dispose(): void {
    this.surroundings.dispose();
    this.machine.dispose();
  }
}
