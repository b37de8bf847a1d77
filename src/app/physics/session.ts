// One car being driven, alone or in a race: the simulation, who is at its controls, its instruments.

import { DivergenceError, InputError } from '../../model/errors.ts';
import type { Model } from '../../model/model.ts';
import { createRace, type Race } from '../../race/race.ts';
import type { Driver, EngineName, Placement, Simulation } from '../../sim/api.ts';
import { createAutopilot } from '../../sim/drivers.ts';
import { SCENARIOS } from '../../sim/scenarios.ts';
import { replaceParameters, tuningOf } from '../../sim/simulation.ts';
import { withParameters, type Changes } from '../../urdf/parameters.ts';
import type { Input } from '../../vehicle/input.ts';
import type { Spot } from '../../world/world.ts';
import type { Intent } from '../input/hand-driver.ts';
import { createReadoutMeter, type ReadoutMeter } from '../panels/readout.ts';
import { recoverySpot, spotOf } from '../places.ts';
import { MovedProps, RutFeed } from './changes.ts';
import { Cockpit } from './cockpit.ts';
import { LoadGauge } from './load-gauge.ts';
import type { Snapshot } from './protocol.ts';
import { raceReadout, rivalFrames } from './race-report.ts';
import { standHeight } from './stand.ts';
import { Tape, type SavedStint } from './tape.ts';
import { createTuned } from './tuned-car.ts';
import type { Watch } from './watch.ts';

/** The share of a landing's speed that is felt as a blow through the tyres and springs. */
const CUSHIONING = 0.3;

export class Session {
  simulation: Simulation;
  readonly tape = new Tape();
  private race?: Race;
  private watch?: Watch;
  private meter: ReadoutMeter;
  /** The engine that the user asked for, if any. Otherwise each new car gets the one that suits it. */
  namedEngine?: EngineName;
  private loads?: LoadGauge;
  private readonly cockpit = new Cockpit();
  private assists: Input['assists'];
  /** The target of each joint that is held. */
  private readonly holds = new Map<number, number>();
  private impact = 0;
  private driver: Driver;
  private autopilot = false;
  private placements = 0;
  private failure?: string;
  /** s simulated by the engines before this one, so that time never runs back. */
  private earlierTime = 0;
  private readonly props: MovedProps;
  private readonly ruts = new RutFeed();
  /** The last sound state, which stays on show after a failure. */
  private last: Snapshot;

  /** In a race, `simulation` is its first car. */
  constructor(simulation: Simulation, race?: Race, watch?: Watch) {
    this.simulation = simulation;
    this.race = race;
    this.watch = watch;
    if (race) race.waiting = true;
    this.meter = createReadoutMeter(simulation);
    this.driver = this.cockpit.driverOf(this.simulation);
    this.connect();
    if (simulation.vehicle.wheels.length === 0 && !watch) this.place({});
    this.props = new MovedProps(simulation.world);
    this.last = this.snapshot();
  }

  get stopped(): boolean {
    return this.failure !== undefined;
  }

  /** Touching any control takes the car from the autopilot or a recording, and starts a race. */
  setIntent(intent: Intent): void {
    this.cockpit.intent = intent;
    if (!this.cockpit.isTouched) return;
    if (this.autopilot || this.watch) this.setAutopilot(false);
    if (this.race) this.race.waiting = false;
  }

  setAutopilot(on: boolean): void {
    if (this.stopped) return;
    this.driver = on ? this.automaticDriver() : this.cockpit.driverOf(this.simulation);
    this.autopilot = on;
    this.watch = undefined;
    if (!this.race) return;
    this.race.autopilot = on;
    this.race.waiting &&= !on;
  }

  shift(by: number): void {
    this.cockpit.shift(this.simulation, by);
    if (this.autopilot) this.setAutopilot(false);
  }

  setManual(on: boolean): void {
    if (on) this.shift(0);
    else this.cockpit.gear = 'auto';
  }

  setAssists(assists: Input['assists']): void {
    this.simulation.setInput({ assists });
    this.assists = assists;
  }

  watchLoads(on: boolean): void {
    this.loads = on ? new LoadGauge() : undefined;
  }

  holdJoint(joint: number, target: number | null): void {
    this.simulation.holdJoint(joint, target);
    if (target === null) this.holds.delete(joint);
    else this.holds.set(joint, target);
  }

  /** The latest stint by default. */
  save(stint?: number): SavedStint {
    this.refuseInRace('A race cannot be saved as a recording, which holds one car.');
    return this.tape.save(stint);
  }

  step(count: number): void {
    try {
      for (let i = 0; i < count && !this.stopped; i++) {
        if (!this.race) this.tape.roll();
        if (!this.watch) {
          this.driver();
          (this.race ?? this.simulation).step();
        } else if (!this.watch.step()) break;
        this.meter.afterStep();
      }
    } catch (error) {
      const diverged = error instanceof DivergenceError;
      this.failure = diverged ? error.message : `the engine failed: ${String(error)}`;
      try {
        this.tape.cut(true);
      } catch {
        // An engine that has crashed cannot give its state. The earlier pieces can still be saved.
      }
    }
  }

  place(placement: Placement): void {
    this.refuseInRace('The car cannot be moved during a race.');
    if (!this.stopped) this.tape.roll();
    this.simulation.place({ height: standHeight(this.simulation.model), ...placement });
    this.notePlacement();
  }

  /** A race that has stopped starts again. */
  async recover(): Promise<void> {
    if (this.race && this.stopped) return this.restart();
    if (this.race) {
      this.race.recover(0);
      return this.notePlacement();
    }
    const spot = spotOf(this.last.telemetry.pose);
    if (this.stopped) await this.replaceSimulation();
    return this.place(recoverySpot(this.simulation.world, spot));
  }

  /** A race begins afresh, with its props in their places and no ruts. */
  async restart(): Promise<void> {
    if (this.race) return this.startRace(this.race, this.simulation.model);
    if (this.stopped) await this.replaceSimulation();
    return this.place({});
  }

  /** The car keeps its place, heading, speed and lap times. Props go back to where they began. */
  async setEngine(engine: EngineName): Promise<void> {
    this.refuseInRace('A race runs on the exact engine only.');
    const placement = this.whereabouts();
    await this.replaceSimulation(engine);
    this.namedEngine = engine;
    this.place(placement);
  }

  /** Another car, at rest where this one is. Lap times start again, and so does a race. */
  async setCar(model: Model, changes: Changes = []): Promise<void> {
    if (this.race) return this.startRace(this.race, withParameters(model, changes));
    const { world } = this.simulation;
    const spot = this.whereabouts();
    const simulation = await createTuned(model, changes, { world, engine: this.namedEngine });
    this.adoptAfresh(simulation);
    return this.place(world.track ? recoverySpot(world, spot) : {});
  }

  /** The car goes on with these parameters, and for all others those of its file. */
  async tune(changes: Changes): Promise<void> {
    this.refuseInRace('The car cannot be tuned during a race.');
    const { simulation } = this;
    if (this.stopped) {
      const placement = this.whereabouts();
      await this.replaceSimulation(simulation.engine, changes);
      return this.place(placement);
    }
    this.tape.cut();
    replaceParameters(simulation, changes);
    this.tape.follow(simulation, this.earlierTime);
    this.meter.follow(simulation, this.earlierTime);
    this.watchLoads(this.loads !== undefined);
    this.renewDriver();
  }

  snapshot(): Snapshot {
    const { simulation, race, failure } = this;
    if (failure)
      return {
        ...this.last,
        movedProps: [],
        ruts: undefined,
        finishedLap: undefined,
        impact: 0,
        failure,
      };
    this.last = {
      links: simulation.linkPoses(),
      movedProps: this.props.take(simulation),
      ruts: this.ruts.take(simulation),
      rivals: race ? rivalFrames(race) : [],
      telemetry: { ...simulation.telemetry(), time: this.earlierTime + simulation.time },
      readout: { ...this.meter.read(), race: race && raceReadout(race) },
      engine: simulation.engine,
      autopilot: this.autopilot,
      manual: !this.autopilot && this.cockpit.isManual(simulation.vehicle),
      impact: this.impact,
      linkLoads: this.loads?.read(simulation, this.placements),
      joints: simulation.vehicle.wheels.length === 0 ? simulation.jointPositions() : undefined,
      heldJoints: [...this.holds.keys()],
      finishedLap: this.meter.takeLap(),
      watching: this.watch?.state,
      placements: this.placements,
    };
    this.impact = 0;
    return this.last;
  }

  stateHash(): string {
    return this.simulation.stateHash();
  }

  private refuseInRace(message: string): void {
    if (this.race) throw new InputError(message);
  }

  private notePlacement(): void {
    if (!this.autopilot) this.driver = this.cockpit.driverOf(this.simulation);
    this.meter.reset();
    this.watch = undefined;
    this.placements++;
  }

  /** With as many opponents as the `old` one. */
  private async startRace(old: Race, model: Model): Promise<void> {
    const { world } = this.simulation;
    const race = await createRace(model, { world, opponents: old.cars.length - 1 });
    race.waiting = !this.cockpit.isTouched;
    this.adoptAfresh(race.cars[0]);
    this.race = race;
    this.notePlacement();
  }

  private whereabouts(): Spot & Placement {
    const { pose, speed } = this.stopped ? this.last.telemetry : this.simulation.telemetry();
    return { ...spotOf(pose), speed: this.stopped ? 0 : speed };
  }

  /** Gives a new simulation its listeners, its switches and a recording. */
  private connect(): void {
    const { simulation } = this;
    const feel = (speed: number): void => void (this.impact = Math.max(this.impact, speed));
    simulation.on('hit', ({ speedChange }) => feel(speedChange));
    simulation.on('land', ({ fallSpeed }) => feel(CUSHIONING * fallSpeed));
    simulation.setInput({ assists: this.assists });
    for (const [joint, target] of this.holds) simulation.holdJoint(joint, target);
    this.tape.follow(simulation, this.earlierTime);
    this.watchLoads(this.loads !== undefined);
  }

  private async replaceSimulation(
    engine = this.simulation.engine,
    changes = tuningOf(this.simulation).changes,
  ): Promise<void> {
    const { world } = this.simulation;
    this.adopt(await createTuned(tuningOf(this.simulation).untuned, changes, { world, engine }));
  }

  private adoptAfresh(simulation: Simulation): void {
    this.holds.clear();
    this.cockpit.gear = null;
    this.autopilot = false;
    this.meter = createReadoutMeter(simulation);
    this.adopt(simulation);
  }

  private adopt(simulation: Simulation): void {
    const old = this.simulation;
    this.simulation = simulation;
    this.earlierTime += old.time - simulation.time;
    this.meter.follow(simulation, this.earlierTime);
    this.connect();
    try {
      (this.race ?? old).dispose();
    } catch (error) {
      // An engine that has crashed may be beyond freeing.
      if (!this.stopped) throw error;
    }
    this.failure = undefined;
    this.renewDriver();
  }

  /** A driver goes by the figures that the car had when it took over. */
  private renewDriver(): void {
    this.watch = undefined;
    this.driver = this.autopilot ? this.automaticDriver() : this.cockpit.driverOf(this.simulation);
  }

  /** Where there is no track to follow, the car circles from the start. A race drives by itself. */
  private automaticDriver(): Driver {
    if (this.race) return () => {};
    if (this.simulation.world.track) return createAutopilot(this.simulation);
    const { drive } = SCENARIOS.circle.start(this.simulation);
    this.place({});
    return drive;
  }
}
