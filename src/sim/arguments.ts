// Refuses what a caller of `Simulation` may get wrong.

import * as v from 'valibot';
import { clamp } from '../math/scalar.ts';
import type { Vec3 } from '../math/vec3.ts';
import { InputError } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import {
  FINITE,
  NOT_NEGATIVE,
  numbers,
  numberThat,
  oneOf,
  optionsOf,
  readOptions,
} from '../model/options.ts';
import type { Mechanism } from '../model/weld.ts';
import { SHORTEST_STEP } from '../stability/largest-step.ts';
import type { Layout } from '../trace/layout.ts';
import { checkWorld, SPOT, WORLD } from '../world/options.ts';
import { ENGINE_NAMES, type EngineName, type Placement, type SimulationOptions } from './api.ts';
import type { Car } from './car.ts';

const STEP = numberThat(
  `a number of seconds, ${SHORTEST_STEP} or more`,
  (step) => step >= SHORTEST_STEP && step < Infinity,
);

const OPTIONS = optionsOf({
  world: v.optional(WORLD),
  engine: v.optional(oneOf(ENGINE_NAMES)),
  airDensity: v.optional(NOT_NEGATIVE),
  timeStep: v.optional(STEP),
});

export const REPLAY_OPTIONS = optionsOf({ follow: v.optional(v.boolean('true or false')) });

export const PLACEMENT = optionsOf({
  ...SPOT.entries,
  height: v.nullish(FINITE),
  roll: v.nullish(FINITE),
  pitch: v.nullish(FINITE),
  speed: v.nullish(FINITE),
  angularVelocity: v.nullish(numbers(3)),
  payload: v.nullish(NOT_NEGATIVE),
  payloadAt: v.nullish(numbers(3)),
});

export function checkSimulationOptions(options: SimulationOptions): void {
  const { world } = readOptions('createSimulation', OPTIONS, options);
  if (world) checkWorld('createSimulation', world);
}

export function finite(name: string, value: number): number {
  if (Number.isFinite(value)) return value;
  throw new InputError(`${name} must be a finite number, not ${String(value)}`);
}

export function checkPushVector(name: string, vector: Vec3): void {
  if (vector?.length !== 3) throw new InputError(`push: ${name} must be 3 numbers`);
  for (const part of vector) finite('each part of a push', part);
}

export function checkStepCount(count: number): void {
  if (Number.isInteger(count) && count >= 0) return;
  throw new InputError(`step takes a whole number of steps, not ${String(count)}`);
}

export function checkPlacement(placement: Placement, engine: EngineName): void {
  const { payload } = readOptions('place', PLACEMENT, placement);
  if (payload && engine !== 'exact') throw new InputError('a payload needs the engine "exact"');
}

/** Where one of the model's joints can be held: at `target`, or at the limit that comes first. */
export function holdingGoal(
  model: Model,
  mechanism: Mechanism,
  joint: number,
  target: number | null,
): number | null {
  const held = model.joints[joint];
  if (!held) throw new InputError(`holdJoint: the model has no joint number ${joint}`);
  if (mechanism.jointIndex[joint] < 0 || held.type === 'spherical') {
    throw new InputError('only a free hinge or slide can be held at a number', held.source);
  }
  return target === null ? null : clamp(finite("a joint's target", target), held.lower, held.upper);
}

export function checkRoom(caller: string, state: Float64Array, size: number): void {
  if (!(state instanceof Float64Array)) throw new InputError(`${caller} takes a Float64Array`);
  if (state.length === size) return;
  const cause = `has ${state.length} numbers, but that of this model on this engine has ${size}`;
  throw new InputError(`${caller}: the state ${cause}`);
}

/** A state's length is even. Sums side by side do not wait for each other. */
function hasFiniteSum(state: Float64Array): boolean {
  let [a, b, c, d] = [0, 0, 0, 0];
  for (let low = 0, high = state.length - 2; low <= high; low += 2, high -= 2) {
    a += state[low];
    b += state[low + 1];
    c += state[high];
    d += state[high + 1];
  }
  return Number.isFinite(a + b + c + d);
}

export function checkState(caller: string, state: Float64Array, car: Car): void {
  const { start, stateSize, stateNames }: Layout = car.memory.pool.layout;
  checkRoom(caller, state, stateSize);
  if (!hasFiniteSum(state)) {
    const at = state.findIndex((value) => !(Math.abs(value) < Number.MAX_VALUE / stateSize / 2));
    const name = stateNames.findLast((each) => start[each] <= at);
    throw new InputError(`${caller}: number ${at} of the state, in "${name}", is ${state[at]}`);
  }
  if (state[start['signature']] === car.signature && state[start['stepLength']] > 0) return;
  const cause = `is not that of a model with the joints of "${car.description.model.name}"`;
  throw new InputError(`${caller}: the state ${cause}; it must come from getState`);
}
