import { TIME_STEP, type Engine, type Motion } from '../engine/engine.ts';
import { createEngine } from '../engine/engines.ts';
import { addInto } from '../math/packed.ts';
import type { Pose } from '../math/pose.ts';
import { cross, readVec3, sub, type Vec3 } from '../math/vec3.ts';
import { InputError } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import type { Mechanism } from '../model/weld.ts';
import type { CarState } from '../vehicle/driving/senses.ts';
import { VehicleForces } from '../vehicle/forces.ts';
import { Controls, type Input } from '../vehicle/input.ts';
import type { SoilMemory } from '../vehicle/soil/soil-memory.ts';
import type { Vehicle } from '../vehicle/vehicle.ts';
import { flatWorld } from '../world/flat.ts';
import type { World } from '../world/world.ts';
import {
  type EngineName,
  type JointLoads,
  type Placement,
  type Playback,
  type Recorder,
  type Simulation,
  type SimulationOptions,
  type Telemetry,
} from './api.ts';
import {
  checkPlacement,
  checkSimulationOptions,
  checkStepCount,
  finite,
  holdingGoal,
} from './arguments.ts';
import { designOf } from './design.ts';
import { checkDivergence, freelyTurning, looksCalm } from './divergence.ts';
import { engineFor, footingOf } from './engine-for.ts';
import { EventWatcher, type EventName, type Listener } from './events.ts';
import { History, Player, type Moment, type Subject } from './history/history.ts';
import { openStored, packSnapshot, startRecorder, type StoredRecording } from './history/stored.ts';
import { solveJointLoads } from './joint-loads.ts';
import { resolvePlacement } from './placement.ts';
import { readBody, readLinkPoses, withSurfaces } from './readings.ts';
import { Score } from './score.ts';
import { hashPoses } from './state-hash.ts';

/** kg/m³ */
export const AIR_DENSITY = 1.2;

interface Parts extends Pick<Simulation, 'model' | 'vehicle' | 'world' | 'engine' | 'engineNote'> {
  readonly mechanism: Mechanism;
  readonly forces: VehicleForces;
  readonly solver: Engine;
}

class CarSimulation implements Simulation, Subject {
  readonly model: Model;
  readonly vehicle: Vehicle;
  readonly world: World;
  readonly engine: EngineName;
  readonly engineNote?: string;
  readonly timeStep = TIME_STEP;
  readonly controls = new Controls();
  readonly memory: Subject['memory'];
  readonly soil: SoilMemory;
  private readonly mechanism: Mechanism;
  private readonly forces: VehicleForces;
  private readonly turning: Int32Array;
  private solver?: Engine;
  private failure?: unknown;
  private watcher?: EventWatcher;
  private readonly score = new Score();
  private readonly history: History;
  private readonly beginning: Moment;

  constructor(parts: Parts) {
    this.model = parts.model;
    this.vehicle = parts.vehicle;
    this.world = parts.world;
    this.engine = parts.engine;
    this.engineNote = parts.engineNote;
    this.mechanism = parts.mechanism;
    this.turning = freelyTurning(parts.mechanism.model);
    this.forces = parts.forces;
    this.solver = parts.solver;
    this.memory = { score: this.score.state, ...parts.forces.states };
    this.soil = parts.forces.soil;
    this.history = new History(this, parts.solver);
    this.place();
    this.beginning = this.history.moment();
  }

  get time(): number {
    return this.score.time;
  }

  step(count = 1): void {
    checkStepCount(count);
    let left = count;
    // Listeners are called outside `advance`, so that an error in one does not end the run.
    for (; left > 0 && this.watcher; left--) {
      const { watcher } = this;
      this.advance(1, watcher);
      watcher.tell(this.liveSolver());
    }
    if (left > 0 || count === 0) this.advance(left, undefined);
  }

  on<Name extends EventName>(name: Name, listener: Listener<Name>): () => void {
    const { mechanism, vehicle, controls, forces } = this;
    const gauges = { time: () => this.time, gear: () => forces.powertrain.gear };
    const watcher = this.watcher ?? new EventWatcher({ mechanism, vehicle, controls, ...gauges });
    const remove = watcher.add(name, listener);
    this.watcher = watcher;
    return () => {
      remove();
      if (this.watcher?.idle) this.watcher = undefined;
    };
  }

  private advance(count: number, watcher: EventWatcher | undefined): void {
    const solver = this.liveSolver();
    if (this.failure) throw this.failure;
    watcher?.prime(solver);
    try {
      for (let i = 0; i < count; i++) this.takeStep(solver, watcher);
    } catch (error) {
      this.failure = error;
      // So that a replay goes wrong in the same step.
      this.history.recording?.noteStep(this.controls);
      throw error;
    }
  }

  private takeStep(solver: Engine, watcher: EventWatcher | undefined): void {
    this.forces.apply(solver.motion, this.controls, solver.loads);
    watcher?.noteLoads(solver);
    solver.step();
    this.score.noteStep(solver);
    if (!looksCalm(solver, this.turning)) checkDivergence(this.mechanism.model, solver, this.time);
    this.history.noteStep();
  }

  setInput(input: Partial<Input>): void {
    this.liveSolver();
    this.controls.set(input);
  }

  push(link: number, force: Vec3, point: Vec3): void {
    const { motion, loads } = this.completeSolver();
    const body = this.mechanism.bodyOfLink[link];
    if (body === undefined) throw new InputError(`push: the model has no link number ${link}`);
    for (const part of [...force, ...point]) finite('each part of a push', part);
    const moment = cross(sub(point, readVec3(motion.position, 3 * body)), force);
    addInto(loads.force, body, Float64Array.from(force), 1);
    addInto(loads.torque, body, Float64Array.from(moment), 1);
    this.history.noteAction({ push: Float64Array.of(link, ...force, ...point) });
  }

  holdJoint(joint: number, target: number | null): void {
    const { motion } = this.liveSolver();
    const goal = holdingGoal(this.model, this.mechanism, joint, target);
    this.forces.holds.set(this.mechanism.jointIndex[joint], goal, motion);
    this.history.noteAction({ hold: Float64Array.from(goal === null ? [joint] : [joint, goal]) });
  }

  jointPositions(): number[] {
    const { jointPosition } = this.completeSolver().motion;
    return this.mechanism.jointIndex.map((index) => (index < 0 ? 0 : jointPosition[index]));
  }

  place(placement: Placement = {}): void {
    const solver = this.liveSolver();
    checkPlacement(placement, this.engine);
    const start = resolvePlacement(this.mechanism, this.vehicle, this.world, placement);
    solver.place(start.configuration, start.launch);
    this.forces.reset(solver.motion);
    this.watcher?.forget();
    this.failure = undefined;
    this.score.restart();
    this.history.noteAction({ place: structuredClone(placement) });
  }

  linkPoses(): Pose[] {
    return readLinkPoses(this.mechanism, this.completeSolver().motion);
  }

  propPoses(): Pose[] {
    return this.liveSolver().propPoses();
  }

  rutDepth(x: number, y: number): number {
    return this.soil.ruts.depthAt(finite("a rut's x", x), finite("a rut's y", y));
  }

  telemetry(): Telemetry {
    const { motion } = this.completeSolver();
    const wheels = this.forces.wheelTelemetry(motion);
    return {
      time: this.time,
      ...readBody(this.mechanism, this.vehicle, motion),
      ...this.score.report(),
      wheels: this.history.isJustRestored ? withSurfaces(wheels, this) : wheels,
      ...this.forces.powertrain.report(),
    };
  }

  jointLoads(): JointLoads {
    const { model, mechanism } = this;
    const solver = this.completeSolver();
    if (!solver.inspect) throw new InputError('joint loads need the engine "exact"');
    const loadedLinks = this.vehicle.wheels.map((wheel) => wheel.link);
    const inspection = solver.inspect();
    return solveJointLoads({ model, mechanism, motion: solver.motion, inspection, loadedLinks });
  }

  stateHash(): string {
    return hashPoses([...this.linkPoses(), ...this.propPoses()]);
  }

  feel(): CarState {
    return this.forces.feel(this.liveSolver().motion);
  }

  snapshot(): Uint8Array {
    this.liveSolver();
    if (this.failure) throw this.failure;
    return packSnapshot(this, this.history);
  }

  restore(snapshot: Uint8Array): void {
    this.goTo(openStored('snapshot', snapshot, this).moment);
  }

  reset(): void {
    this.goTo(this.beginning);
  }

  record(): Recorder {
    this.liveSolver();
    return startRecorder(this, this.history);
  }

  replay(recording: Uint8Array): Playback {
    const { moment, entries, stateHash } = openStored<StoredRecording>(
      'recording',
      recording,
      this,
    );
    this.goTo(moment);
    return Object.assign(new Player(this.history, this, entries), {
      steps: entries.steps,
      stateHash,
    });
  }

  dispose(): void {
    this.solver?.dispose();
    this.solver = undefined;
  }

  private goTo(moment: Moment): void {
    this.liveSolver();
    this.failure = undefined;
    // Restoring takes some steps again, and their events have been told.
    const { watcher } = this;
    this.watcher = undefined;
    try {
      this.history.restore(moment);
    } finally {
      this.watcher = watcher;
      watcher?.forget();
    }
  }

  liveSolver(): Engine {
    if (!this.solver) throw new InputError('this simulation has been disposed');
    return this.solver;
  }

  /** With the motion of every body up to date, not only of those that forces act on. */
  private completeSolver(): Engine {
    const solver = this.liveSolver();
    solver.complete();
    return solver;
  }
}

/** Puts the car or mechanism of `model` on the start of a world. Call `dispose` when done with it. */
export async function createSimulation(
  model: Model,
  options: SimulationOptions = {},
): Promise<Simulation> {
  checkSimulationOptions(options);
  const { world = flatWorld(), airDensity = AIR_DENSITY } = options;
  const { vehicle, mechanism } = designOf(model);
  const { engine, engineNote } = engineFor(model, options.engine);
  const forces = new VehicleForces(
    model,
    mechanism,
    vehicle,
    world.ground,
    airDensity,
    engine === 'exact',
  );
  const solver = await createEngine(engine, mechanism.model, world, {
    ...footingOf(model),
    implicitDampers: forces.implicitDampers,
    watchedBodies: forces.watchedBodies,
  });
  return new CarSimulation({
    model,
    vehicle,
    world,
    engine,
    engineNote,
    mechanism,
    forces,
    solver,
  });
}

/** For code that follows a car in every step. Only the root's and the wheels' are kept up to date. */
export function motionOf(simulation: Simulation): Motion {
  return (simulation as CarSimulation).liveSolver().motion;
}

export function soilOf(simulation: Simulation): SoilMemory {
  return (simulation as CarSimulation).soil;
}
