// Snapshots and recordings.
//
// Rapier keeps caches that cannot be copied. So every run, watched or not, has its engine forget them
// at regular checkpoints. While there are any, a saved state is the last checkpoint and what has been done
// since, and restoring it does that again, which gives the same bits. Taking one changes nothing.

import type { EngineState } from '../../engine/engine.ts';
import { DivergenceError, InputError } from '../../model/errors.ts';
import { Keys } from '../../playback/keys.ts';
import { Player, type PlayedSimulation } from '../../playback/player.ts';
import type { Layout } from '../../trace/layout.ts';
import type { Changes } from '../../urdf/parameters.ts';
import { CONTROL_NAMES } from '../../vehicle/input.ts';
import { rutsFor } from '../../vehicle/soil/soft-ground.ts';
import { Ruts } from '../../world/ruts.ts';
import type { Car } from '../car.ts';
import type { Action, Entries, SavedState } from './entries.ts';
import { controlsAt, Journal } from './journal.ts';
import { fromVersion1, type Version1State } from './version-1.ts';

export const CHECKPOINT_STEPS = 500;
const NONE = new Float64Array();
const NO_ENTRIES: Entries = { steps: 0, inputs: NONE, controls: [], actions: [] };

export class History {
  /** Whether the controls may have changed since the last step. */
  hasNewControls = true;
  readonly subject: PlayedSimulation;
  readonly car: Car;
  private readonly journal = new Journal(CHECKPOINT_STEPS);
  /** All that has been done since recording began. */
  private tape: { readonly journal: Journal; readonly keys: Keys } | undefined = undefined;
  /** The state at the start of the journal, and the steps from the last checkpoint to there. */
  private readonly kept: Float64Array;
  private keptParameters: Changes = [];
  private age = 0;

  constructor(subject: PlayedSimulation, car: Car) {
    this.subject = subject;
    this.car = car;
    this.kept = car.memory.state.slice();
  }

  /** The most steps that may be taken before `noteSteps` is due. */
  get stepsLeft(): number {
    const left = CHECKPOINT_STEPS - this.age - this.journal.steps;
    return this.tape ? Math.min(left, this.tape.keys.stepsLeft) : left;
  }

  /** Returns what ends the recording. */
  record(): () => Entries {
    const journal = new Journal(CHECKPOINT_STEPS);
    const tape = (this.tape = { journal, keys: new Keys(this.car, journal) });
    this.hasNewControls = true;
    return () => {
      if (this.tape !== tape) throw new InputError('this recorder has already stopped');
      this.tape = undefined;
      if (!this.subject.hasFailed) tape.keys.take();
      return journal.entries();
    };
  }

  /** For steps that have been taken with the present controls. */
  noteSteps(count: number): void {
    const { journal, tape } = this;
    if (this.hasNewControls) {
      journal.noteControls(this.car.fields.controls);
      tape?.journal.noteControls(this.car.fields.controls);
      this.hasNewControls = false;
    }
    journal.steps += count;
    if (this.age + journal.steps === CHECKPOINT_STEPS) this.checkpoint();
    if (!tape) return;
    tape.journal.steps += count;
    if (tape.keys.stepsLeft <= 0) tape.keys.take();
  }

  /** For steps of which the last has ended the run. */
  noteFailure(count: number): void {
    this.tape?.journal.noteControls(this.car.fields.controls);
    if (this.tape) this.tape.journal.steps += count;
  }

  noteAction(action: Action): void {
    this.tape?.journal.noteAction(action);
    if ('push' in action || 'hold' in action || 'loads' in action) this.journal.noteAction(action);
    else this.checkpoint();
  }

  /** After they have been set. An engine that has `restarted` has lost its caches. */
  noteParameters(restarted: boolean): void {
    const action = { parameters: this.subject.tuning.changes };
    this.tape?.journal.noteAction(action);
    if (restarted) this.checkpoint();
    else this.journal.noteParameters(action.parameters);
  }

  /** After the state has been overwritten. */
  noteState(): void {
    this.tape?.journal.noteAction({ state: this.named(this.car.memory.state) });
    this.checkpoint();
  }

  save(): SavedState {
    const { engine, ruts, fields, memory } = this.car;
    const present = engine.present?.();
    const [tiles, changed] = present ? [ruts.present(), NONE] : [ruts.saved(), ruts.present(true)];
    const state = this.named(memory.state);
    const isDug = tiles.length + changed.length > 0;
    return {
      parameters: present ? this.subject.tuning.changes : this.keptParameters,
      engine: present ?? engine.saved(),
      state: present ? state : this.named(this.kept),
      soil: isDug ? { ruts: tiles, cell: Float64Array.of(ruts.cell) } : undefined,
      age: this.age + (present ? this.journal.steps : 0),
      since: present ? NO_ENTRIES : this.journal.entries(),
      end: present ? undefined : { state, props: engine.props.pack(), ruts: changed },
      held: { steps: 1, inputs: fields.controls.slice(), controls: CONTROL_NAMES, actions: [] },
    };
  }

  restore(stored: SavedState | Version1State): void {
    const { tape, car } = this;
    this.subject.tuning.restore(stored.parameters ?? []);
    const moment = 'state' in stored ? stored : fromVersion1(stored, car.description);
    const { end, soil } = moment;
    const ruts = soil?.['ruts'] ?? NONE;
    const arrival = end && this.flat(end.state);
    const goTo = (state: Float64Array, engine: EngineState, tiles: Float64Array, age = 0): void => {
      car.takeState(state);
      car.engine.restore(engine);
      car.findGear();
      // Saved ruts keep their lattice, although this car's tyres may be of another width.
      const cell = soil?.['cell']?.[0] ?? rutsFor(car.description.vehicle.wheels).cell;
      if (cell !== car.ruts.cell) car.ruts = new Ruts(cell);
      car.ruts.restore(tiles);
      this.startJournal(age);
    };
    this.tape = undefined;
    try {
      goTo(this.flat(moment.state), moment.engine, ruts, moment.age);
      new Player(this, moment.since).advance(Infinity);
    } catch (error) {
      if (!end || !(error instanceof InputError || error instanceof DivergenceError)) throw error;
    } finally {
      this.tape = tape;
    }
    this.setControls(moment.held, 0);
    if (end && !(equal(arrival!, car.memory.state) && equal(end.props, car.engine.props.pack()))) {
      const tiles = new Float64Array(ruts.length + end.ruts.length);
      tiles.set(ruts);
      tiles.set(end.ruts, ruts.length);
      const last = moment.since.actions.findLast((action) => 'parameters' in action);
      if (last) this.subject.tuning.restore(last.parameters);
      goTo(arrival!, { props: end.props }, tiles);
      this.setControls(moment.held, 0);
    }
    tape?.journal.noteAction({ restore: moment });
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
    state[layout.start['signature']] = this.car.signature;
    return state;
  }

  private named(state: Float64Array): EngineState {
    const { layout } = this.car.memory.pool;
    return layout.fieldsOf(state.slice(), layout.stateNames);
  }

  private checkpoint(): void {
    this.car.engine.checkpoint();
    this.car.ruts.checkpoint();
    this.startJournal(0);
  }

  private startJournal(age: number): void {
    this.kept.set(this.car.memory.state);
    this.keptParameters = this.subject.tuning.changes;
    this.journal.clear();
    this.age = age;
    this.hasNewControls = true;
  }
}

function equal(a: Float64Array, b: Float64Array): boolean {
  return a.length === b.length && a.every((value, i) => value === b[i]);
}
