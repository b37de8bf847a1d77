import { TIME_STEP, type Motion } from '../engine/engine.ts';
import { loadRapier } from '../engine/rapier/library.ts';
import { linearise } from '../linear/linearise.ts';
import type { LinearModel } from '../linear/model.ts';
import { addInto } from '../math/packed.ts';
import type { Pose } from '../math/pose.ts';
import { cross, readVec3, sub, type Vec3 } from '../math/vec3.ts';
import { InputError } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import type { Rollout, RolloutOptions } from '../rollout/api.ts';
import { readOptions } from '../model/options.ts';
import { Player } from '../playback/player.ts';
import { stateWith } from '../rollout/coordinates.ts';
import { rollOut } from '../rollout/rollout.ts';
import { Twin } from '../rollout/twin.ts';
import type { ParameterValue } from '../urdf/edit.ts';
import type { Changes } from '../urdf/parameters.ts';
import { Senses, type SensedMotion } from '../vehicle/driving/senses.ts';
import { Controls, type Input } from '../vehicle/input.ts';
import { readPower, readWheel } from '../vehicle/readings.ts';
import type { Vehicle } from '../vehicle/vehicle.ts';
import { flatWorld } from '../world/flat.ts';
import type { World } from '../world/world.ts';
import type {
  EngineName,
  EventName,
  JointLoads,
  Listener,
  Placement,
  Playback,
  Recorder,
  ReplayOptions,
} from './api.ts';
import type { Coordinates, Simulation, SimulationOptions, Telemetry } from './api.ts';
import { checkPlacement, checkSimulationOptions, checkState, checkStepCount } from './arguments.ts';
import { checkPushVector, checkRoom, finite, holdingGoal, REPLAY_OPTIONS } from './arguments.ts';
import { Car } from './car.ts';
import { designOf } from './design.ts';
import { engineFor } from './engine-for.ts';
import { EventWatcher } from './events.ts';
import type { SavedState } from './history/entries.ts';
import { History } from './history/history.ts';
import { openStored, packSnapshot, startRecorder, type StoredRecording } from './history/stored.ts';
import { solveJointLoads } from './joint-loads.ts';
import { resolvePlacement } from './placement.ts';
import { readBody, readLinkPoses } from './readings.ts';
import { hashState } from './state-hash.ts';
import { changesOf, Tuning } from './tuning.ts';

/** kg/m³ */
export const AIR_DENSITY = 1.2;

/** The workspace of `setInput`. A refused input leaves the car's own controls as they were. */
const controls = new Controls();

class CarSimulation implements Simulation {
  readonly world: World;
  readonly engine: EngineName;
  readonly engineNote?: string;
  readonly timeStep: number;
  private car: Car | undefined;
  private twin: Twin | undefined = undefined;
  private failure: unknown = undefined;
  private watcher: EventWatcher | undefined = undefined;
  /** What is still told once the car has been disposed. */
  private last: Pick<Car, 'description' | 'time'>;
  private readonly senses: Senses;
  private readonly history: History;
  private readonly beginning: SavedState;
  readonly tuning: Tuning;
  jumps = 0;

  constructor(car: Car, engineNote?: string) {
    const { world, engine, timeStep } = car.origin.setting;
    this.engineNote = engineNote;
    this.world = world;
    this.engine = engine;
    this.timeStep = timeStep;
    this.car = this.last = car;
    this.senses = new Senses(this.vehicle);
    this.tuning = new Tuning(car);
    this.history = new History(this, car);
    this.place();
    this.beginning = this.history.save();
  }

  get model(): Model {
    return this.last.description.model;
  }

  get vehicle(): Vehicle {
    return this.last.description.vehicle;
  }

  get hasFailed(): boolean {
    return this.failure !== undefined;
  }

  get time(): number {
    return this.last.time;
  }

  /** A copy, for logs. */
  get controls(): Controls {
    const held = new Controls();
    held.read(this.liveCar().fields.controls, 0);
    return held;
  }

  step(count = 1): void {
    checkStepCount(count);
    let left = count;
    do {
      const { history, watcher } = this;
      const car = this.liveCar();
      if (this.failure) throw this.failure;
      if (left === 0) return;
      const steps = watcher ? 1 : Math.min(left, history.stepsLeft);
      watcher?.prime();
      this.advance(car, steps, watcher);
      history.noteSteps(steps);
      // Outside `advance`, so that an error in a listener does not end the run.
      watcher?.tell();
      left -= steps;
    } while (left > 0);
  }

  private advance(car: Car, count: number, watcher: EventWatcher | undefined): void {
    const first = car.steps;
    try {
      car.advance(count, false, watcher?.noteLoads);
    } catch (error) {
      this.failure = error;
      // With the step that failed, so that a replay goes wrong in the same one.
      this.history.noteFailure(car.steps - first + (car.fields.wild[0] > 0 ? 0 : 1));
      throw error;
    }
  }

  on<Name extends EventName>(name: Name, listener: Listener<Name>): () => void {
    const watcher = this.watcher ?? new EventWatcher(this.liveCar(), this.timeStep);
    const remove = watcher.add(name, listener);
    this.watcher = watcher;
    return () => {
      remove();
      if (this.watcher?.idle) this.watcher = undefined;
    };
  }

  setInput(input: Partial<Input>): void {
    const { fields } = this.liveCar();
    controls.read(fields.controls, 0);
    controls.set(input);
    controls.write(fields.controls, 0);
    this.history.hasNewControls = true;
  }

  setParameters(values: Readonly<Record<string, ParameterValue>>): void {
    this.liveCar();
    const changes = changesOf(values);
    if (changes.length === 0) return;
    this.retune(() => this.tuning.add(changes));
  }

  /** In place of all that have been set. */
  replaceParameters(parameters: Changes): void {
    this.liveCar();
    this.retune(() => this.tuning.replace(parameters));
  }

  private retune(tune: () => boolean): void {
    const { watcher } = this;
    this.history.noteParameters(watcher ? watcher.excusing(tune) : tune());
  }

  push(link: number, force: Vec3, point: Vec3): void {
    const { fields, description } = this.completeCar();
    const body = description.mechanism.bodyOfLink[link];
    if (body === undefined) throw new InputError(`push: the model has no link number ${link}`);
    checkPushVector('force', force);
    checkPushVector('point', point);
    const moment = cross(sub(point, readVec3(fields.position, 3 * body)), force);
    addInto(fields.pushForce, body, Float64Array.from(force), 1);
    addInto(fields.pushTorque, body, Float64Array.from(moment), 1);
    fields.pushed[0] = 1;
    this.history.noteAction({ push: Float64Array.of(link, ...force, ...point) });
  }

  holdJoint(joint: number, target: number | null): void {
    const { fields, description } = this.liveCar();
    const goal = holdingGoal(this.model, description.mechanism, joint, target);
    const index = description.mechanism.jointIndex[joint];
    if (fields.held[index] === 0) {
      fields.holdTarget[index] = fields.jointPosition[index];
      fields.holdTrim[index] = 0;
    }
    fields.holds[0] += Number(goal !== null) - fields.held[index];
    fields.held[index] = Number(goal !== null);
    fields.holdGoal[index] = goal ?? 0;
    this.history.noteAction({ hold: Float64Array.from(goal === null ? [joint] : [joint, goal]) });
  }

  jointPositions(): number[] {
    const { fields, description } = this.liveCar();
    return description.mechanism.jointIndex.map((index) => fields.jointPosition[index] ?? 0);
  }

  place(placement: Placement = {}): void {
    const car = this.liveCar();
    checkPlacement(placement, this.engine);
    const start = resolvePlacement(car.description.mechanism, this.vehicle, this.world, placement);
    car.place(start.configuration, start.launch);
    this.startAfresh();
    this.history.noteAction({ place: structuredClone(placement) });
  }

  getState(into?: Float64Array): Float64Array {
    const { state } = this.liveCar().memory;
    if (!into) return state.slice();
    checkRoom('getState', into, state.length);
    into.set(state);
    return into;
  }

  setState(state: Float64Array): void {
    const car = this.liveCar();
    checkState('setState', state, car);
    car.takeState(state);
    car.engine.resume();
    car.findGear();
    this.startAfresh();
    this.history.noteState();
  }

  setCoordinates(coordinates: Coordinates): void {
    this.setState(stateWith(this.liveTwin(), coordinates));
  }

  rollout(options: RolloutOptions): Rollout[] {
    return rollOut(this.liveCar(), this.liveTwin(), options);
  }

  linkPoses(): Pose[] {
    const { description, engine } = this.completeCar();
    return readLinkPoses(description.mechanism, engine.motion);
  }

  propPoses(): Pose[] {
    return this.liveCar().engine.props.currentPoses();
  }

  rutDepth(x: number, y: number): number {
    return this.liveCar().ruts.depthAt(finite("a rut's x", x), finite("a rut's y", y));
  }

  telemetry(): Telemetry {
    const car = this.liveCar();
    const { description, fields } = car;
    return {
      time: this.time,
      ...readBody(description.mechanism, description.vehicle, fields),
      distance: fields.distance[0],
      loopError: fields.loopError[0],
      maxLoopError: fields.maxLoopError[0],
      wheels: description.vehicle.wheels.map((_, i) => readWheel(car, this.world.ground, i)),
      ...readPower(car),
    };
  }

  jointLoads(): JointLoads {
    const { description, engine } = this.completeCar();
    if (!engine.inspect) throw new InputError('joint loads need the engine "exact"');
    const loadedLinks = this.vehicle.wheels.map((wheel) => wheel.link);
    const state = { inspection: engine.inspect(), motion: engine.motion, timeStep: this.timeStep };
    return solveJointLoads({ ...description, ...state, loadedLinks });
  }

  linearise(): LinearModel {
    if (this.failure) throw this.failure;
    return linearise(this.liveCar());
  }

  stateHash(): string {
    return hashState(this.liveCar().memory.state, this.propPoses());
  }

  feel(): SensedMotion {
    const { description, fields } = this.liveCar();
    this.senses.follow(fields, description.vehicle.frame, description.mechanism.model.links[0].com);
    return this.senses;
  }

  snapshot(): Uint8Array {
    this.liveCar();
    if (this.failure) throw this.failure;
    return packSnapshot(this, this.history);
  }

  restore(snapshot: Uint8Array): void {
    this.goTo(openStored('snapshot', snapshot, this).moment);
  }

  reset(): void {
    const parameters = this.tuning.changes;
    this.goTo({ ...this.beginning, parameters });
    if (parameters.length > 0) this.place();
  }

  record(): Recorder {
    this.liveCar();
    return startRecorder(this, this.history);
  }

  replay(recording: Uint8Array, options: ReplayOptions = {}): Playback {
    const { follow } = readOptions('replay', REPLAY_OPTIONS, options);
    const stored = openStored<StoredRecording>('recording', recording, this);
    const { stateHash } = stored;
    this.goTo(stored.moment);
    return Object.assign(new Player(this.history, stored.entries, follow), { stateHash });
  }

  dispose(): void {
    this.last = { description: this.last.description, time: this.time };
    this.car?.dispose();
    this.twin?.car.dispose();
    this.car = this.twin = undefined;
  }

  liveCar(): Car {
    if (!this.car) throw new InputError('this simulation has been disposed');
    return this.car;
  }

  /** With this car's parameters and state. */
  private liveTwin(): Twin {
    const car = this.liveCar();
    this.twin ??= new Twin(car.origin);
    this.twin.take(car.description, car.memory.state);
    return this.twin;
  }

  /** With the motion of every body up to date, not only of those that forces act on. */
  completeCar(): Car {
    const car = this.liveCar();
    car.engine.complete();
    return car;
  }

  /** For a car that has jumped in place or time. */
  private startAfresh(): void {
    this.failure = undefined;
    this.jumps++;
    this.watcher?.forget();
  }

  goTo(moment: SavedState): void {
    this.liveCar();
    this.startAfresh();
    // Restoring takes some steps again, and their events have been told.
    const { watcher } = this;
    this.watcher = undefined;
    try {
      this.history.restore(moment);
      this.failure = undefined;
    } finally {
      this.watcher = watcher;
    }
  }
}

/** Puts the car or mechanism of `model` on the start of a world. Call `dispose` when done with it. */
export async function createSimulation(
  model: Model,
  options: SimulationOptions = {},
): Promise<Simulation> {
  checkSimulationOptions(options);
  const { world = flatWorld(), airDensity = AIR_DENSITY, timeStep = TIME_STEP } = options;
  const { engine, engineNote } = engineFor(model, options.engine, options.timeStep);
  const checksStep = engine === 'exact' && options.timeStep !== undefined;
  const setting = { world, engine, airDensity, timeStep, checksStep };
  return new CarSimulation(new Car(await loadRapier(), designOf(model), setting), engineNote);
}

/** For the parts of Wishbone that work on a car's state itself. */
export function carOf(simulation: Simulation): Car {
  return (simulation as CarSimulation).liveCar();
}

/** How often a car has jumped in place or time, for code that follows it from step to step. */
export function jumpsOf(simulation: Simulation): number {
  return (simulation as CarSimulation).jumps;
}

/** The model that a car was made from, and the changes that give its present one. */
export function tuningOf(simulation: Simulation): { untuned: Model; changes: Changes } {
  const { first, changes } = (simulation as CarSimulation).tuning;
  return { untuned: first.model, changes };
}

/** Gives a car these parameters, and for all others those of the model that it was made from. */
export function replaceParameters(simulation: Simulation, parameters: Changes): void {
  (simulation as CarSimulation).replaceParameters(parameters);
}

/** The motion of every body. */
export function completeMotionOf(simulation: Simulation): Motion {
  return (simulation as CarSimulation).completeCar().engine.motion;
}

/** For code that follows a car in every step. Only the root's and the wheels' are kept up to date. */
export function motionOf(simulation: Simulation): Motion {
  return carOf(simulation).engine.motion;
}
