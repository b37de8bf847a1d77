// Keeps a recording going for as long as a simulation is driven.

import { InputError } from '../../model/errors.ts';
import type { Recorder, Simulation } from '../../sim/api.ts';

/** s after which it starts again, since every step's inputs take memory. */
const LONGEST = 480;

export class Tape {
  private readonly simulation: Simulation;
  private recorder?: Recorder;
  private start = 0;
  private finished?: Uint8Array;

  constructor(simulation: Simulation) {
    this.simulation = simulation;
  }

  get seconds(): number {
    return this.recorder || this.finished ? this.simulation.time - this.start : 0;
  }

  /** Call it before the simulation moves on. */
  roll(): void {
    if (this.recorder && this.seconds < LONGEST) return;
    this.recorder = this.simulation.record();
    this.start = this.simulation.time;
    this.finished = undefined;
  }

  /** It gives the same recording again until the simulation moves on. */
  finish(about: () => unknown): Uint8Array {
    this.finished ??= this.recorder?.finish(about());
    this.recorder = undefined;
    if (!this.finished) throw new InputError('Nothing has been driven yet.');
    return this.finished;
  }
}
