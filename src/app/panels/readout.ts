// What the panels show beyond the telemetry. It is measured beside the simulation, in its worker.

import type { Vec3 } from '../../math/vec3.ts';
import type { Standing } from '../../race/race.ts';
import type { Simulation } from '../../sim/api.ts';
import { LapTimer, type LapTimes } from '../../sim/lap-timer.ts';
import { LoadTransferMeter, type LoadTransfer } from '../../sim/load-transfer.ts';
import { AIR_DENSITY } from '../../sim/simulation.ts';
import { LapTracer, type Lap } from '../physics/lap-tracer.ts';

/** s. Differences of poses follow a wheel up to half a turn in this time: 628 rad/s. */
const SAMPLE_INTERVAL = 0.005;
/** Samples from one look at the track to the next. */
const LAP_STRIDE = 4;

export interface RaceReadout {
  /** True until the driver first touches a control. */
  readonly waiting: boolean;
  /** The leader first. */
  readonly standings: readonly (Standing & { readonly position: Vec3 })[];
}

export interface Readout extends LoadTransfer {
  /** Absent in a world without a track. */
  readonly lap?: LapTimes;
  readonly race?: RaceReadout;
}

export interface ReadoutMeter {
  /** Call it after every step. */
  afterStep(): void;
  /** Call it when the car has been put down afresh. */
  reset(): void;
  /** Goes on with another simulation of the same car and world, which began at `startTime` s. */
  follow(simulation: Simulation, startTime: number): void;
  read(): Readout;
  /** The lap that has ended since the last call, if one has. */
  takeLap(): Lap | undefined;
}

export function createReadoutMeter(first: Simulation): ReadoutMeter {
  const { world } = first;
  const meterOf = ({ model, vehicle, timeStep }: Simulation): LoadTransferMeter =>
    new LoadTransferMeter(model.links, vehicle, AIR_DENSITY, timeStep);
  let transfer = meterOf(first);
  const timer = world.track && new LapTimer(world.track);
  const tracer = new LapTracer();
  const period = Math.max(1, Math.round(SAMPLE_INTERVAL / first.timeStep));
  let simulation = first;
  let { model } = first;
  let startTime = 0;
  let steps = 0;

  return {
    afterStep() {
      const step = steps++;
      if (step % period !== 0) return;
      const telemetry = simulation.telemetry();
      transfer.sample(simulation.linkPoses(), telemetry);
      if (!timer || step % (period * LAP_STRIDE) !== 0) return;
      timer.moveTo(telemetry.pose.position, startTime + telemetry.time);
      tracer.follow(timer.read(), telemetry.pose);
    },
    follow(next, time) {
      // Tuning may have changed the downforce, which the meter allows for.
      if (next.model !== model) transfer = meterOf(next);
      model = next.model;
      simulation = next;
      startTime = time;
    },
    reset() {
      steps = 0;
      transfer.reset();
      timer?.reset();
    },
    read: () => ({ ...transfer.read(), lap: timer?.read() }),
    takeLap: () => tracer.take(),
  };
}
