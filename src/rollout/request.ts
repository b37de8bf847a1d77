// Reads the options of a rollout into plain data, which can be sent to another thread.

import * as v from 'valibot';
import { clamp } from '../math/scalar.ts';
import { InputError } from '../model/errors.ts';
import { optionsOf, readOptions, wholeNumber } from '../model/options.ts';
import { checkState } from '../sim/arguments.ts';
import type { Car } from '../sim/car.ts';
import { CONTROL_NAMES, Controls, type Input } from '../vehicle/input.ts';
import { ANALOGUE, type InputSequence, type PackedInputs, type RolloutOptions } from './api.ts';

export const WIDTH = CONTROL_NAMES.length;

/** What all the sequences of a rollout have in common. */
export interface Request {
  readonly state: Float64Array;
  readonly props: Float64Array;
  /** m between the ruts' nodes, and their tiles. */
  readonly cell: number;
  readonly ruts: Float64Array;
  readonly steps: number;
  readonly samples?: number;
}

const OPTIONS = optionsOf({
  from: v.optional(v.unknown()),
  inputs: v.custom<unknown[]>(Array.isArray, 'an array of sequences'),
  steps: wholeNumber(1, 1e9),
  samples: v.optional(wholeNumber(0, 1e7)),
});

const controls = new Controls();

export function requestOf(car: Car, options: RolloutOptions): Request {
  const { steps, samples } = readOptions('rollout', OPTIONS, options);
  const { from = car.memory.state } = options;
  checkState('rollout', from, car);
  if (samples !== undefined && samples > steps) {
    throw new InputError(`rollout: ${samples} samples cannot be taken of ${steps} steps`);
  }
  const { ruts, engine } = car;
  const props = engine.props.pack();
  return { state: from.slice(), props, cell: ruts.cell, ruts: ruts.present(), steps, samples };
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

function setControls(input: unknown, place: string): void {
  if (!isObject(input) || isList(input)) {
    throw new InputError(`rollout: ${place} must be an input, such as { throttle: 1 }`);
  }
  try {
    controls.set(input as Partial<Input>);
  } catch (error) {
    const cause = (error as Error).message.replace(/^setInput: /, '');
    throw new InputError(`rollout: ${place}: ${cause}`);
  }
}

function listedRows(inputs: readonly unknown[], place: string): Float64Array {
  const rows = new Float64Array(WIDTH * inputs.length);
  for (let i = 0; i < inputs.length; i++) {
    setControls(inputs[i], `${place}[${i}]`);
    controls.write(rows, WIDTH * i);
  }
  return rows;
}

function packedRows(inputs: PackedInputs, place: string): Float64Array {
  const varied = ANALOGUE.filter((name) => isList(inputs[name]));
  const columns = varied.map((name) => inputs[name] as ArrayLike<number>);
  const length = columns[0]?.length ?? 1;
  if (columns.some((column) => column.length !== length)) {
    const lengths = varied.map((name, i) => `${columns[i].length} of ${name}`).join(' and ');
    throw new InputError(`rollout: ${place} has ${lengths}, but needs as many values of each`);
  }
  setControls({ ...inputs, ...Object.fromEntries(varied.map((name) => [name, 0])) }, place);
  const rows = new Float64Array(WIDTH * length);
  for (let i = 0; i < length; i++) controls.write(rows, WIDTH * i);
  varied.forEach((name, k) => {
    const [column, at, least] = [
      columns[k],
      CONTROL_NAMES.indexOf(name),
      name === 'steer' ? -1 : 0,
    ];
    for (let i = 0; i < length; i++) {
      if (!Number.isFinite(column[i])) {
        const cause = `must be a finite number, not ${String(column[i])}`;
        throw new InputError(`rollout: ${place}.${name}[${i}] ${cause}`);
      }
      rows[WIDTH * i + at] = clamp(column[i], least, 1);
    }
  });
  return rows;
}

/** The controls that hold after each input of the `index`-th sequence, one row for each. */
export function rowsOf(
  car: Car,
  { state, steps }: Request,
  sequence: InputSequence,
  index: number,
): Float64Array {
  const place = `inputs[${index}]`;
  if (!isObject(sequence) || ArrayBuffer.isView(sequence)) {
    const forms = 'an array of inputs, or arrays by control, such as { steer: [0, 1] }';
    throw new InputError(`rollout: ${place} must be ${forms}`);
  }
  controls.read(state, car.memory.pool.layout.start.controls);
  const rows = Array.isArray(sequence)
    ? listedRows(sequence, place)
    : packedRows(sequence as PackedInputs, place);
  const length = rows.length / WIDTH;
  if (length >= 1 && length <= steps) return rows;
  throw new InputError(`rollout: ${place} has ${length} inputs, but needs from 1 to ${steps}`);
}
