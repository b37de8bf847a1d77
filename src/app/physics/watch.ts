// A recording that drives the page's car.

import type { Playback, Simulation } from '../../sim/api.ts';
import type { Snapshot } from './protocol.ts';

export class Watch {
  state: NonNullable<Snapshot['watching']> = 'playing';
  private readonly playback: Playback;

  /** Takes the simulation to the recording's start. */
  constructor(simulation: Simulation, recording: Uint8Array) {
    this.playback = simulation.replay(recording);
  }

  /** Returns whether there was a step left to take. */
  step(): boolean {
    if (this.state !== 'playing') return false;
    const { playback } = this;
    playback.advance(1);
    if (playback.position === playback.steps) this.state = playback.fidelity;
    return true;
  }
}
