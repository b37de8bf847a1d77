// Does again what a journal holds, and compares the outcome with its key states.

import type { EngineState } from '../engine/engine.ts';
import { readVec3 } from '../math/vec3.ts';
import type { Fidelity, Placement, Simulation } from '../sim/api.ts';
import { PLACEMENT } from '../sim/arguments.ts';
import type { Car } from '../sim/car.ts';
import type { Action, Entries, Key, SavedState } from '../sim/history/entries.ts';
import type { Version1State } from '../sim/history/version-1.ts';
import type { Tuning } from '../sim/tuning.ts';
import type { Changes } from '../urdf/parameters.ts';
import { Guide, propsFit } from './guide.ts';
import { checksumOf } from './keys.ts';

export type PlayedSimulation = Pick<
  Simulation,
  'step' | 'push' | 'holdJoint' | 'place' | 'setState'
> & {
  readonly tuning: Tuning;
  readonly hasFailed: boolean;
  /** Throws once it has been disposed. */
  liveCar(): Car;
  replaceParameters(parameters: Changes): void;
  goTo(moment: SavedState | Version1State): void;
};

/** The history of the simulation that is played, which notes what is done to it. */
interface PlayedHistory {
  readonly subject: PlayedSimulation;
  readonly car: Car;
  setControls(entries: Entries, step: number): void;
  noteAction(action: Action): void;
  flat(named: EngineState): Float64Array;
}

export class Player {
  readonly steps: number;
  /** The steps taken so far. */
  position = 0;
  fidelity: Fidelity = 'unchecked';
  deviation = 0;
  private readonly history: PlayedHistory;
  private readonly entries: Entries;
  private readonly follows: boolean;
  private nextAction = 0;
  /** As of the last key. */
  private props: Float64Array = new Float64Array();
  private loads: Float64Array | undefined = undefined;
  private workspace: Car['fields'] | undefined = undefined;

  constructor(history: PlayedHistory, entries: Entries, follows = true) {
    this.history = history;
    this.entries = entries;
    this.steps = entries.steps;
    this.follows = follows;
    this.catchUp();
  }

  /** Takes `count` steps, or as many as are left. */
  advance(count: number): void {
    const { history, entries } = this;
    const end = Math.min(this.position + count, entries.steps);
    while (this.position < end) {
      // The memory of a disposed car may be that of another by now.
      history.subject.liveCar();
      if (this.loads) this.addLoads(this.loads);
      history.setControls(entries, this.position++);
      history.subject.step();
      this.catchUp();
    }
  }

  private catchUp(): void {
    const { actions } = this.entries;
    while (actions[this.nextAction]?.step === this.position) this.act(actions[this.nextAction++]);
  }

  private act(action: Action): void {
    const { history } = this;
    const { subject } = history;
    if ('place' in action || 'restore' in action || 'state' in action) this.loads = undefined;
    if ('key' in action) this.compare(action.key);
    else if ('place' in action) subject.place(knownPartsOf(action.place));
    else if ('restore' in action) subject.goTo(action.restore);
    else if ('state' in action) subject.setState(history.flat(action.state));
    else if ('parameters' in action) subject.replaceParameters(action.parameters);
    else if ('props' in action) this.setProps(action.props);
    else if ('loads' in action) this.addLoads(action.loads);
    else if ('hold' in action) subject.holdJoint(action.hold[0], action.hold[1] ?? null);
    else subject.push(action.push[0], readVec3(action.push, 1), readVec3(action.push, 4));
  }

  private compare(key: Key): void {
    const { car, subject } = this.history;
    this.props = key.props ?? this.props;
    this.loads = undefined;
    if (this.fidelity === 'unchecked') this.fidelity = 'exact';
    if (checksumOf(car) === key.checksum) return;
    const { layout } = car.memory.pool;
    const guide = new Guide(
      car,
      key,
      (this.workspace ??= layout.fieldsOf(new Float64Array(layout.end))),
    );
    this.fidelity = this.follows ? 'guided' : 'different';
    this.deviation = Math.max(this.deviation, guide.deviation);
    if (!this.follows) return;
    if (guide.isLost) {
      guide.jump();
      subject.setState(car.memory.state);
    } else this.loads = guide.loads;
    if (!propsFit(car, this.props)) this.setProps(this.props);
  }

  private addLoads(loads: Float64Array): void {
    const { pushForce, pushTorque, pushed } = this.history.car.fields;
    for (let at = 0; at < pushForce.length; at++) {
      const from = at + at - (at % 3);
      pushForce[at] += loads[from];
      pushTorque[at] += loads[from + 3];
    }
    pushed[0] = 1;
    this.history.noteAction({ loads });
  }

  private setProps(props: Float64Array): void {
    this.history.car.engine.resume(props);
    this.history.noteAction({ props });
  }
}

/** A stored placement may have keys that mean nothing, which `place` refuses. */
function knownPartsOf(placement: Placement): Placement {
  return Object.fromEntries(Object.entries(placement).filter(([key]) => key in PLACEMENT.entries));
}
