// One car being driven: the simulation, whoever is at its controls, and its instruments.

import type { Pose } from '../../math/pose.ts';
import { rotate } from '../../math/quat.ts';
import { UNIT_X } from '../../math/vec3.ts';
import { DivergenceError } from '../../model/errors.ts';
import type { Driver, EngineName, Placement, Simulation } from '../../sim/api.ts';
import { createAutopilot, thinkingDriver } from '../../sim/drivers.ts';
import { SCENARIOS } from '../../sim/scenarios.ts';
import { createSimulation } from '../../sim/simulation.ts';
import { THINKING_INTERVAL } from '../../vehicle/driving/controls.ts';
import type { Spot } from '../../world/world.ts';
import { HandDriver, NO_INTENT, type Intent } from '../input/hand-driver.ts';
import { createReadoutMeter, type ReadoutMeter } from '../panels/readout.ts';
import type { Snapshot } from './protocol.ts';
import { nearestSpot } from './track-spot.ts';

function spotOf({ position, quaternion }: Pose): Spot {
  const nose = rotate(quaternion, UNIT_X);
  return { x: position[0], y: position[1], heading: Math.atan2(nose[1], nose[0]) };
}

function samePose(a: Pose, b: Pose): boolean {
  return (
    a.position.every((part, i) => part === b.position[i]) &&
    a.quaternion.every((part, i) => part === b.quaternion[i])
  );
}

export class Session {
  private simulation: Simulation;
  private readonly meter: ReadoutMeter;
  private driver: Driver;
  private intent = NO_INTENT;
  private autopilot = false;
  private placements = 0;
  private failure?: string;
  /** s simulated by the engines before this one, so that time never runs back. */
  private earlierTime = 0;
  private readonly reportedProps: Pose[];
  /** The last sound state, which stays on show after a failure. */
  private last: Snapshot;

  constructor(simulation: Simulation) {
    this.simulation = simulation;
    this.meter = createReadoutMeter(simulation);
    this.driver = this.handDriver();
    this.reportedProps = simulation.world.props.map((prop) => prop.pose);
    this.last = this.snapshot();
  }

  get stopped(): boolean {
    return this.failure !== undefined;
  }

  /** Touching any control takes the car from the autopilot. */
  setIntent(intent: Intent): void {
    this.intent = intent;
    if (this.autopilot && Object.values(intent).some(Boolean)) this.setAutopilot(false);
  }

  setAutopilot(on: boolean): void {
    if (this.stopped) return;
    this.driver = on ? this.automaticDriver() : this.handDriver();
    this.autopilot = on;
  }

  step(count: number): void {
    try {
      for (let i = 0; i < count && !this.stopped; i++) {
        this.driver();
        this.simulation.step();
        this.meter.afterStep();
      }
    } catch (error) {
      const diverged = error instanceof DivergenceError;
      this.failure = diverged ? error.message : `the engine failed: ${String(error)}`;
    }
  }

  place(placement: Placement): void {
    this.simulation.place(placement);
    this.meter.reset();
    this.placements++;
  }

  async recover(): Promise<void> {
    const { track } = this.simulation.world;
    const spot = spotOf(this.last.telemetry.pose);
    if (this.stopped) await this.replaceSimulation(this.simulation.engine);
    this.place(track ? nearestSpot(track, spot) : spot);
  }

  /** The car keeps its place, heading, speed and lap times. Props go back to where they began. */
  async setEngine(engine: EngineName): Promise<void> {
    const { pose, speed } = this.stopped ? this.last.telemetry : this.simulation.telemetry();
    const moving = !this.stopped;
    await this.replaceSimulation(engine);
    this.place({ ...spotOf(pose), speed: moving ? speed : 0 });
  }

  snapshot(): Snapshot {
    if (this.stopped) return { ...this.last, movedProps: [], failure: this.failure };
    const { simulation } = this;
    this.last = {
      links: simulation.linkPoses(),
      movedProps: this.movedProps(),
      telemetry: { ...simulation.telemetry(), time: this.earlierTime + simulation.time },
      readout: this.meter.read(),
      engine: simulation.engine,
      autopilot: this.autopilot,
      placements: this.placements,
    };
    return this.last;
  }

  stateHash(): string {
    return this.simulation.stateHash();
  }

  private movedProps(): [number, Pose][] {
    const moved: [number, Pose][] = [];
    this.simulation.propPoses().forEach((pose, index) => {
      if (samePose(pose, this.reportedProps[index])) return;
      this.reportedProps[index] = pose;
      moved.push([index, pose]);
    });
    return moved;
  }

  private async replaceSimulation(engine: EngineName): Promise<void> {
    const old = this.simulation;
    this.simulation = await createSimulation(old.model, { world: old.world, engine });
    this.earlierTime += old.time;
    this.meter.follow(this.simulation, this.earlierTime);
    try {
      old.dispose();
    } catch (error) {
      // An engine that has crashed may be beyond freeing.
      if (!this.stopped) throw error;
    }
    this.failure = undefined;
    this.setAutopilot(this.autopilot);
  }

  private handDriver(): Driver {
    const { simulation } = this;
    const hands = new HandDriver(simulation.vehicle);
    return thinkingDriver(simulation, ({ speed }) =>
      simulation.setInput(hands.think(this.intent, speed, THINKING_INTERVAL)),
    );
  }

  /** Where there is no track to follow, the car circles from the start. */
  private automaticDriver(): Driver {
    if (this.simulation.world.track) return createAutopilot(this.simulation);
    const { drive } = SCENARIOS.circle.start(this.simulation);
    this.place({});
    return drive;
  }
}
