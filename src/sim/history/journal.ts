import { CONTROL_NAMES, type Controls } from '../../vehicle/input.ts';
import type { Placement } from '../api.ts';
import type { Moment } from './history.ts';

/**
 * Something done to a simulation between two steps. A push is its link, force and point. A hold is
 * its joint and target, or its joint alone to let go.
 */
export type Action =
  { push: Float64Array } | { hold: Float64Array } | { place: Placement } | { restore: Moment };

/** All that was done to a simulation over some steps. */
export interface Entries {
  readonly steps: number;
  /** For each step, the value of each of `controls`. */
  readonly inputs: Float64Array;
  readonly controls: readonly string[];
  /** In order, each with the number of steps before it. */
  readonly actions: readonly (Action & { readonly step: number })[];
}

const WIDTH = CONTROL_NAMES.length;

export class Journal {
  steps = 0;
  private inputs: Float64Array;
  private readonly actions: Entries['actions'][number][] = [];

  /** It allocates nothing for the first `capacity` steps. */
  constructor(capacity: number) {
    this.inputs = new Float64Array(capacity * WIDTH);
  }

  noteStep(controls: Controls): void {
    if (this.steps * WIDTH === this.inputs.length) {
      const larger = new Float64Array(2 * this.inputs.length);
      larger.set(this.inputs);
      this.inputs = larger;
    }
    controls.write(this.inputs, this.steps++ * WIDTH);
  }

  noteAction(action: Action): void {
    this.actions.push({ ...action, step: this.steps });
  }

  clear(): void {
    this.steps = 0;
    if (this.actions.length > 0) this.actions.length = 0;
  }

  entries(): Entries {
    const inputs = this.inputs.slice(0, this.steps * WIDTH);
    return { steps: this.steps, inputs, controls: CONTROL_NAMES, actions: [...this.actions] };
  }
}

/** Sets `controls` to those of one step. A control that is newer than the entries is zero. */
export function readControls(entries: Entries, step: number, controls: Controls): void {
  const row = Float64Array.from(CONTROL_NAMES, (name) => {
    const column = entries.controls.indexOf(name);
    return column < 0 ? 0 : entries.inputs[step * entries.controls.length + column];
  });
  controls.read(row, 0);
}
