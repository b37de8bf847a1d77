// What the panels show beyond the telemetry. It is measured beside the simulation, in its worker.

import type { Simulation } from '../../sim/api.ts';
import { LapTimer, type LapTimes } from '../../sim/lap-timer.ts';
import { LoadTransferMeter, type LoadTransfer } from '../../sim/load-transfer.ts';
import { AIR_DENSITY } from '../../sim/simulation.ts';

/** s. Differences of poses follow a wheel up to half a turn in this time: 628 rad/s. */
const SAMPLE_INTERVAL = 0.005;
/** Samples from one look at the track to the next. */
const LAP_STRIDE = 4;

export interface Readout extends LoadTransfer {
  /** Absent in a world without a track. */
  readonly lap?: LapTimes;
}

export interface ReadoutMeter {
  /** Call it after every step. */
  afterStep(): void;
  /** Call it when the car has been put down afresh. */
  reset(): void;
  read(): Readout;
}

export function createReadoutMeter(simulation: Simulation): ReadoutMeter {
  const { model, vehicle, world } = simulation;
  const transfer = new LoadTransferMeter(model.links, vehicle, AIR_DENSITY);
  const timer = world.track && new LapTimer(world.track);
  const period = Math.max(1, Math.round(SAMPLE_INTERVAL / simulation.timeStep));
  let steps = 0;

  return {
    afterStep() {
      const step = steps++;
      if (step % period !== 0) return;
      const telemetry = simulation.telemetry();
      transfer.sample(simulation.linkPoses(), telemetry);
      if (step % (period * LAP_STRIDE) === 0)
        timer?.moveTo(telemetry.pose.position, telemetry.time);
    },
    reset() {
      steps = 0;
      transfer.reset();
      timer?.reset();
    },
    read: () => ({ ...transfer.read(), lap: timer?.read() }),
  };
}
