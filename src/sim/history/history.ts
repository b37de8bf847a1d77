// Snapshots and recordings.
//
// Rapier keeps caches that cannot be copied. So every run, watched or not, has its engine forget them
// at regular checkpoints, and a moment is the last checkpoint and what has been done since.
// Restoring one does that again, which gives the same bits; taking one changes nothing.

import type { EngineState } from '../../engine/engine.ts';
import { readVec3 } from '../../math/vec3.ts';
import { InputError } from '../../model/errors.ts';
import type { Layout } from '../../trace/layout.ts';
import type { Changes } from '../../urdf/parameters.ts';
import { CONTROL_NAMES } from '../../vehicle/input.ts';
import { rutsFor } from '../../vehicle/soil/soft-ground.ts';
import { Ruts } from '../../world/ruts.ts';
import type { Placement, Simulation } from '../api.ts';
import { PLACEMENT } from '../arguments.ts';
import type { Car } from '../car.ts';
import type { Tuning } from '../tuning.ts';
import { controlsAt, Journal, type Action, type Entries } from './journal.ts';
import { fromVersion1, type FirstMoment } from './version-1.ts';

export const CHECKPOINT_STEPS = 500;

export interface Moment {
  /** All that had been set. */
  readonly parameters?: Changes;
  readonly engine: EngineState;
  /** The car's, by the names of its fields. */
  readonly state: EngineState;
  /** The `ruts` and their `cell`. Absent if no soil has been touched. */
  readonly soil?: EngineState;
  readonly since: Entries;
  /** One step's worth: the controls as they are held now. */
  readonly held: Entries;
}

export type Subject = Pick<Simulation, 'step' | 'push' | 'holdJoint' | 'place' | 'setState'> & {
  readonly tuning: Tuning;
  replaceParameters(parameters: Changes): void;
};

export class History {
  /** Whether the controls may have changed since the last step. */
  hasNewControls = true;
  private readonly subject: Subject;
  private readonly car: Car;
  private readonly journal = new Journal(CHECKPOINT_STEPS);
  private recorder: Journal | undefined = undefined;
  /** The state at the last checkpoint. */
  private readonly kept: Float64Array;

  constructor(subject: Subject, car: Car) {
    this.subject = subject;
    this.car = car;
    this.kept = car.memory.state.slice();
  }

  /** All that has been done since recording began. */
  get recording(): Journal | undefined {
    return this.recorder;
  }

  set recording(journal: Journal | undefined) {
    this.recorder = journal;
    this.hasNewControls = true;
  }

  /** The most steps that may be taken before `noteSteps` is due. */
  get stepsLeft(): number {
    return CHECKPOINT_STEPS - this.journal.steps;
  }

  /** For steps that have been taken with the present controls. */
  noteSteps(count: number): void {
    const { journal, recorder } = this;
    if (this.hasNewControls) {
      journal.noteControls(this.car.fields.controls);
      recorder?.noteControls(this.car.fields.controls);
      this.hasNewControls = false;
    }
    journal.steps += count;
    if (recorder) recorder.steps += count;
    if (journal.steps === CHECKPOINT_STEPS) this.checkpoint();
  }

  /** For steps of which the last has ended the run. */
  noteFailure(count: number): void {
    this.recorder?.noteControls(this.car.fields.controls);
    if (this.recorder) this.recorder.steps += count;
  }

  noteAction(action: Action): void {
    this.recorder?.noteAction(action);
    if ('push' in action || 'hold' in action) this.journal.noteAction(action);
    else this.checkpoint();
  }

  /** After the state has been overwritten. */
  noteState(): void {
    this.recorder?.noteAction({ state: this.named(this.car.memory.state) });
    this.checkpoint();
  }

  moment(): Moment {
    const { engine, ruts, fields } = this.car;
    const tiles = ruts.saved();
    return {
      parameters: this.subject.tuning.changes,
      engine: engine.saved(),
      state: this.named(this.kept),
      soil: tiles.length > 0 ? { ruts: tiles, cell: Float64Array.of(ruts.cell) } : undefined,
      since: this.journal.entries(),
      held: { steps: 1, inputs: fields.controls.slice(), controls: CONTROL_NAMES, actions: [] },
    };
  }

  restore(stored: Moment | FirstMoment): void {
    const { recorder, car } = this;
    this.subject.tuning.replace(('parameters' in stored && stored.parameters) || []);
    const { wheels } = car.description.vehicle;
    const moment =
      'state' in stored
        ? stored
        : fromVersion1(
            stored,
            wheels.map(({ castor }) => castor),
          );
    car.memory.state.set(this.flat(moment.state));
    car.engine.restore(moment.engine);
    // Saved ruts keep their lattice, although this car's tyres may be of another width.
    const cell = moment.soil?.['cell']?.[0] ?? rutsFor(wheels).cell;
    if (cell !== car.ruts.cell) car.ruts = new Ruts(cell);
    car.ruts.restore(moment.soil?.['ruts'] ?? new Float64Array());
    this.kept.set(car.memory.state);
    this.journal.clear();
    this.recording = undefined;
    try {
      new Player(this, this.subject, moment.since).advance(moment.since.steps);
    } finally {
      this.recording = recorder;
    }
    this.setControls(moment.held, 0);
    recorder?.noteAction({ restore: moment });
  }

  setControls(entries: Entries, step: number): void {
    this.car.fields.controls.set(controlsAt(entries, step));
    this.hasNewControls = true;
  }

  /** A field that is newer than the stored state is zero. */
  flat(named: EngineState): Float64Array {
    const layout: Layout = this.car.memory.pool.layout;
    const state = new Float64Array(layout.stateSize);
    for (const name of layout.stateNames) {
      if (named[name]?.length > layout.size[name])
        throw new InputError(`the saved "${name}" does not fit this car`);
      state.set(named[name] ?? [], layout.start[name]);
    }
    return state;
  }

  private named(state: Float64Array): EngineState {
    const { layout } = this.car.memory.pool;
    return layout.fieldsOf(state.slice(), layout.stateNames);
  }

  private checkpoint(): void {
    const { engine, ruts, memory } = this.car;
    engine.checkpoint();
    ruts.checkpoint();
    this.kept.set(memory.state);
    this.journal.clear();
    this.hasNewControls = true;
  }
}

/** Does again what a journal holds. */
export class Player {
  /** The steps taken so far. */
  position = 0;
  private readonly history: History;
  private readonly subject: Subject;
  private readonly entries: Entries;
  private nextAction = 0;

  constructor(history: History, subject: Subject, entries: Entries) {
    this.history = history;
    this.subject = subject;
    this.entries = entries;
    this.act();
  }

  /** Takes `count` steps, or as many as are left. */
  advance(count: number): void {
    const end = Math.min(this.position + count, this.entries.steps);
    while (this.position < end) {
      this.history.setControls(this.entries, this.position++);
      this.subject.step();
      this.act();
    }
  }

  private act(): void {
    const { subject, entries } = this;
    while (entries.actions[this.nextAction]?.step === this.position) {
      const action = entries.actions[this.nextAction++];
      if ('place' in action) subject.place(knownPartsOf(action.place));
      else if ('restore' in action) this.history.restore(action.restore);
      else if ('state' in action) subject.setState(this.history.flat(action.state));
      else if ('parameters' in action) subject.replaceParameters(action.parameters);
      else if ('hold' in action) subject.holdJoint(action.hold[0], action.hold[1] ?? null);
      else subject.push(action.push[0], readVec3(action.push, 1), readVec3(action.push, 4));
    }
  }
}

/** A stored placement may have keys that mean nothing, which `place` refuses. */
function knownPartsOf(placement: Placement): Placement {
  return Object.fromEntries(Object.entries(placement).filter(([key]) => key in PLACEMENT.entries));
}
