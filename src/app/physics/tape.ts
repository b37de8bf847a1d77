// Records the last minutes of driving. A recording holds one car on one engine, so each simulation
// has a stint of its own. A stint is kept in pieces, of which the oldest are dropped.

import { InputError } from '../../model/errors.ts';
import type { Model } from '../../model/model.ts';
import type { EngineName, Simulation } from '../../sim/api.ts';
import { joinRecordings, type PieceRecorder } from '../../sim/history/stored.ts';
import type { StoredRecording } from '../../sim/history/stored.ts';
import { tuningOf } from '../../sim/simulation.ts';

/** s that are kept at least, since every step's inputs take memory, and s in a piece. */
const SPAN = 480;
const PIECE = 30;
/** s. A log of less would have no row. */
const SHORTEST = 0.01;

/** A stretch of the drive in which neither the car, its tuning nor the engine changed. */
export interface Stint {
  readonly id: number;
  readonly car: string;
  readonly engine: EngineName;
  /** s, on the clock of the snapshots. */
  readonly from: number;
  readonly to: number;
}

interface Piece extends Stint {
  readonly model: Model;
  readonly recording: StoredRecording;
  /** Whether the simulation failed in the step after it. */
  readonly failed: boolean;
}

export interface SavedStint extends Pick<Piece, 'model' | 'engine' | 'failed'> {
  /** `about` is the notes that go with the file. */
  file(about: unknown): Uint8Array;
}

export class Tape {
  private pieces: Piece[] = [];
  private id = 0;
  private simulation!: Simulation;
  private startTime = 0;
  private running?: { readonly recorder: PieceRecorder; readonly from: number };

  private get time(): number {
    return this.startTime + this.simulation.time;
  }

  /** Begins a stint with a simulation whose own clock began at `startTime` s. */
  follow(simulation: Simulation, startTime: number): void {
    this.cut();
    [this.simulation, this.startTime] = [simulation, startTime];
    this.id++;
  }

  /** Call it before the simulation moves on. */
  roll(): void {
    if (this.running && this.time - this.running.from >= PIECE) this.cut();
    this.running ??= { recorder: this.simulation.record() as PieceRecorder, from: this.time };
  }

  /** Ends the present piece. The stint goes on with the next. */
  cut(failed = false): void {
    const { running, id } = this;
    if (!running) return;
    this.running = undefined;
    const { engine } = this.simulation;
    // The recording holds the tuning.
    const model = tuningOf(this.simulation).untuned;
    const [from, to] = [running.from, this.time];
    const recording = running.recorder.stop();
    this.pieces = this.pieces.filter((piece) => piece.to > to - SPAN);
    this.pieces.push({ id, car: model.name, engine, from, to, model, recording, failed });
  }

  /** Those that can be saved, the oldest first. */
  stints(): Stint[] {
    this.cut();
    const byId = new Map<number, Stint>();
    for (const { id, car, engine, from, to } of this.pieces) {
      byId.set(id, { id, car, engine, from: byId.get(id)?.from ?? from, to });
    }
    return [...byId.values()].filter(({ from, to }) => to - from > SHORTEST - 1e-9);
  }

  /** The latest stint by default. */
  save(id?: number): SavedStint {
    const stint = this.stints().findLast((one) => id === undefined || one.id === id);
    if (!stint) throw new InputError('Nothing has been driven yet.');
    const pieces = this.pieces.filter((piece) => piece.id === stint.id);
    const { model, engine, failed } = pieces.at(-1)!;
    const recordings = pieces.map(({ recording }) => recording);
    return { model, engine, failed, file: (about) => joinRecordings(recordings, about) };
  }
}
