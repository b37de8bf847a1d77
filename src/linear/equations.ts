// dx/dt = f(x, u) and y = g(x, u), in minimal coordinates, near the state that a probe is in.

import { readQuat, rotate } from '../math/quat.ts';
import { add, cross, normalize, readVec3, UNIT_Y, UNIT_Z } from '../math/vec3.ts';
import { slippingBlock, storeBlock, storesOf, tyreBlock, type StoredVariable } from './elements.ts';
import { Joints } from './joints.ts';
import { accelerate, pressedJoints } from './limits.ts';
import type { Probe } from './probe.ts';
import { WheelPad } from './road.ts';
import { Root } from './root.ts';
import { signalsOf, type Signals } from './signals.ts';
import type { StateBlock, StateVariable } from './variable.ts';

function padsOf({ car: { fields, figures }, ground }: Probe): WheelPad[] {
  return figures.wheels.map(({ body, tyre }, wheel) => {
    const arm = rotate(readQuat(fields.rotation, 4 * body), readVec3(tyre.centre, 0));
    const hub = add(readVec3(fields.position, 3 * body), arm);
    const [x, y] = fields.tyreLoad[wheel] > 0 ? readVec3(fields.contactPoint, 3 * wheel) : hub;
    return new WheelPad(ground, [x, y, hub[2]]);
  });
}

export class StateEquations {
  readonly probe: Probe;
  readonly states: readonly StateVariable[];
  readonly inputs: Signals['inputs'];
  readonly outputs: Signals['outputs'];
  readonly root: Root;
  /** The mechanism's joints that lie on a hard limit. */
  readonly pressed: readonly number[];
  private readonly start: Float64Array;
  private readonly blocks: readonly StateBlock[];

  constructor(probe: Probe) {
    const { car, road } = probe;
    this.probe = probe;
    road.pads = padsOf(probe);
    this.root = new Root(car, road.pads);
    road.ahead = normalize(cross(rotate(this.root.ground, UNIT_Y), UNIT_Z));
    ({ inputs: this.inputs, outputs: this.outputs } = signalsOf(probe, this.root));
    for (const input of this.inputs) input.set?.(input.value);
    this.start = car.memory.state.slice();

    const { pressed, loads } = this.withLoads(() => {
      return { pressed: pressedJoints(car), loads: [...car.fields.tyreLoad] };
    });
    const stores = storesOf(car);
    const slipping = stores.map((store) => this.isSlipping(store));
    this.restore();
    this.pressed = pressed;
    this.blocks = [
      this.root,
      new Joints(car, probe.stuck, pressed),
      ...loads.flatMap((load, wheel) => (load > 0 ? tyreBlock(probe, this.root, wheel) : [])),
      ...stores.map((store, i) => (slipping[i] ? slippingBlock : storeBlock)(store)),
    ];
    this.states = this.blocks.flatMap(({ variables }) => variables);
  }

  /** The states' rates and then the outputs, for changes of the states and then of the inputs. */
  evaluate(changes: readonly number[]): number[] {
    const { car } = this.probe;
    this.displace(changes);
    return this.withLoads(() => {
      this.inputs.forEach((input, i) => input.load?.(changes[this.states.length + i] ?? 0));
      accelerate(car, this.pressed);
      const rates = this.blocks.flatMap((block) => block.rates());
      return [...rates, ...this.outputs.map((output) => output.read())];
    });
  }

  /** Leaves the probe in that state. Changes that are not given are zero. */
  displace(changes: readonly number[]): void {
    this.restore();
    let next = 0;
    const take = (): number => changes[next++] ?? 0;
    for (const block of this.blocks) block.displace(block.variables.map(take));
    for (const input of this.inputs) {
      const change = take();
      input.set?.(input.value + change);
    }
  }

  private restore(): void {
    const { car } = this.probe;
    car.memory.state.set(this.start);
    car.engine.resume();
  }

  /** Calls `read` in a step, when the elements have left their loads and nothing has moved yet. */
  private withLoads<T>(read: () => T): T {
    const { car } = this.probe;
    let result!: T;
    car.fields.disturbed[0] = 1;
    car.advance(1, false, () => (result = read()));
    return result;
  }

  /** A store that is at its capacity cannot be wound further, or is wound straight back to it. */
  private isSlipping({ field, index, nudge }: StoredVariable): boolean {
    const [less, more] = [-nudge, nudge].map((change) => {
      this.restore();
      field[index] += change;
      return this.withLoads(() => field[index]);
    });
    return more - less < 1.5 * nudge;
  }
}
