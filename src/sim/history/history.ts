// Snapshots and recordings.
//
// Rapier keeps caches that cannot be copied. So every run, watched or not, has its engine forget them
// at regular checkpoints, and a moment is the last checkpoint and what has been done since.
// Restoring one does that again, which gives the same bits; taking one changes nothing.

import type { Engine, EngineState } from '../../engine/engine.ts';
import { restoreArrays, saveArrays } from '../../engine/motion.ts';
import { readVec3 } from '../../math/vec3.ts';
import type { Controls } from '../../vehicle/input.ts';
import type { SoilMemory } from '../../vehicle/soil/soil-memory.ts';
import type { Placement, Simulation } from '../api.ts';
import { PLACEMENT } from '../arguments.ts';
import { Journal, readControls, type Action, type Entries } from './journal.ts';

const CHECKPOINT_STEPS = 500;

export interface Moment {
  readonly engine: EngineState;
  /** What the simulation and its force elements remember. */
  readonly memory: EngineState;
  /** Absent if no soil has been touched. */
  readonly soil?: EngineState;
  readonly since: Entries;
  /** One step's worth: the controls as they are held now. */
  readonly held: Entries;
}

export interface Subject extends Pick<Simulation, 'step' | 'push' | 'holdJoint' | 'place'> {
  readonly controls: Controls;
  /** All state outside the engine and the soil, by a name that stays the same between releases. */
  readonly memory: Readonly<Record<string, Float64Array>>;
  readonly soil: SoilMemory;
}

export class History {
  /** All that has been done since recording began. */
  recording: Journal | undefined = undefined;
  /** Whether a moment has been restored, and no step taken since. */
  isJustRestored = false;
  private readonly subject: Subject;
  private readonly engine: Engine;
  private readonly journal = new Journal(CHECKPOINT_STEPS);
  private readonly live: readonly Float64Array[];
  private readonly kept: EngineState;
  private readonly keptArrays: readonly Float64Array[];

  constructor(subject: Subject, engine: Engine) {
    this.subject = subject;
    this.engine = engine;
    this.live = Object.values(subject.memory);
    this.kept = saveArrays(subject.memory);
    this.keptArrays = Object.values(this.kept);
  }

  noteStep(): void {
    this.isJustRestored = false;
    this.journal.noteStep(this.subject.controls);
    this.recording?.noteStep(this.subject.controls);
    if (this.journal.steps === CHECKPOINT_STEPS) this.checkpoint();
  }

  noteAction(action: Action): void {
    this.recording?.noteAction(action);
    if ('push' in action || 'hold' in action) this.journal.noteAction(action);
    else this.checkpoint();
  }

  moment(): Moment {
    const held = new Journal(1);
    held.noteStep(this.subject.controls);
    return {
      engine: this.engine.saved(),
      memory: saveArrays(this.kept),
      soil: this.subject.soil.saved(),
      since: this.journal.entries(),
      held: held.entries(),
    };
  }

  restore(moment: Moment): void {
    const { recording, subject } = this;
    // Into copies first, so that a moment that does not fit changes nothing.
    restoreArrays(saveArrays(this.kept), moment.memory);
    this.engine.restore(moment.engine);
    restoreArrays(this.kept, moment.memory);
    restoreArrays(subject.memory, moment.memory);
    subject.soil.restore(moment.soil);
    this.isJustRestored = true;
    this.journal.clear();
    this.recording = undefined;
    try {
      new Player(this, subject, moment.since).advance(moment.since.steps);
    } finally {
      this.recording = recording;
    }
    readControls(moment.held, 0, subject.controls);
    recording?.noteAction({ restore: moment });
  }

  private checkpoint(): void {
    this.engine.checkpoint();
    this.subject.soil.checkpoint();
    for (let i = 0; i < this.live.length; i++) this.keptArrays[i].set(this.live[i]);
    this.journal.clear();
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
      readControls(this.entries, this.position++, this.subject.controls);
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
      else if ('hold' in action) subject.holdJoint(action.hold[0], action.hold[1] ?? null);
      else subject.push(action.push[0], readVec3(action.push, 1), readVec3(action.push, 4));
    }
  }
}

/** A stored placement may have keys that mean nothing, which `place` refuses. */
function knownPartsOf(placement: Placement): Placement {
  return Object.fromEntries(Object.entries(placement).filter(([key]) => key in PLACEMENT.entries));
}
