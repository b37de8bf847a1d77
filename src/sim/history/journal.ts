import type { Changes } from '../../urdf/parameters.ts';
import { CONTROL_NAMES } from '../../vehicle/input.ts';
import type { Action, Entries } from './entries.ts';

const WIDTH = CONTROL_NAMES.length;

export class Journal {
  steps = 0;
  /** For each change of the controls: the steps before it, and then the controls. */
  private changes: Float64Array;
  private count = 0;
  private readonly actions: Entries['actions'][number][] = [];

  /** It allocates nothing for the first `capacity` changes of the controls. */
  constructor(capacity: number) {
    this.changes = new Float64Array(capacity * (1 + WIDTH));
  }

  /** Due before the first step, and before any whose controls may differ from the last one's. */
  noteControls(controls: Float64Array): void {
    const at = this.count++ * (1 + WIDTH);
    if (at === this.changes.length) {
      const larger = new Float64Array(2 * this.changes.length);
      larger.set(this.changes);
      this.changes = larger;
    }
    this.changes[at] = this.steps;
    for (let i = 0; i < WIDTH; i++) this.changes[at + 1 + i] = controls[i];
  }

  noteAction(action: Action): void {
    this.actions.push({ ...action, step: this.steps });
  }

  /** In place of any that were noted just before, so that setting them in a loop takes no room. */
  noteParameters(parameters: Changes): void {
    const last = this.actions.at(-1);
    if (last?.step === this.steps && 'parameters' in last) this.actions.pop();
    this.noteAction({ parameters });
  }

  clear(): void {
    this.steps = this.count = 0;
    if (this.actions.length > 0) this.actions.length = 0;
  }

  entries(): Entries {
    const { steps, changes } = this;
    const inputs = new Float64Array(steps * WIDTH);
    for (let step = 0, at = 0; step < steps; step++) {
      while (at + 1 < this.count && changes[(at + 1) * (1 + WIDTH)] <= step) at++;
      inputs.set(changes.subarray(at * (1 + WIDTH) + 1, (at + 1) * (1 + WIDTH)), step * WIDTH);
    }
    return { steps, inputs, controls: CONTROL_NAMES, actions: [...this.actions] };
  }
}

/** The controls of one step. One that is newer than the entries is zero. */
export function controlsAt(entries: Entries, step: number): number[] {
  return CONTROL_NAMES.map((name) => {
    const column = entries.controls.indexOf(name);
    return column < 0 ? 0 : entries.inputs[step * entries.controls.length + column];
  });
}
