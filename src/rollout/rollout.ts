// Runs sequences of inputs on a twin, each to the same bits as the simulation's own car would reach.

import { DivergenceError } from '../model/errors.ts';
import type { Car } from '../sim/car.ts';
import type { CarDesign } from '../sim/design.ts';
import { CHECKPOINT_STEPS } from '../sim/history/history.ts';
import { readBody } from '../sim/readings.ts';
import { Ruts } from '../world/ruts.ts';
import type { Rollout, RolloutOptions } from './api.ts';
import { requestOf, rowsOf, WIDTH, type Request } from './request.ts';
import type { Twin } from './twin.ts';

type Samples = Pick<
  Rollout,
  'times' | 'positions' | 'quaternions' | 'velocities' | 'angularVelocities'
>;

/** The steps before the `index`-th of `count` equal shares of them. */
function boundary(index: number, count: number, steps: number): number {
  return Math.floor((index * steps) / count);
}

function createSamples(count: number, steps: number, timeStep: number): Samples {
  const all = new Float64Array(14 * count).fill(NaN);
  for (let i = 0; i < count; i++) all[i] = boundary(i + 1, count, steps) * timeStep;
  const part = (from: number, to: number): Float64Array => all.subarray(from * count, to * count);
  return {
    times: part(0, 1),
    positions: part(1, 4),
    quaternions: part(4, 8),
    velocities: part(8, 11),
    angularVelocities: part(11, 14),
  };
}

function bodyOf({ description, fields }: Car): ReturnType<typeof readBody> {
  return readBody(description.mechanism, description.vehicle, fields);
}

function takeSample(car: Car, samples: Samples, index: number): void {
  const { pose, velocity, angularVelocity } = bodyOf(car);
  samples.positions.set(pose.position, 3 * index);
  samples.quaternions.set(pose.quaternion, 4 * index);
  samples.velocities.set(velocity, 3 * index);
  samples.angularVelocities.set(angularVelocity, 3 * index);
}

/** Takes the steps from `first` to `end`, of `steps` in all, or as many as the table has room for. */
function drive(car: Car, rows: Float64Array, steps: number, first: number, end: number): number {
  const length = rows.length / WIDTH;
  const rowAt = (step: number): number => WIDTH * (Math.ceil(((step + 1) * length) / steps) - 1);
  const row = rowAt(first);
  if (row === rowAt(end - 1)) {
    car.fields.controls.set(rows.subarray(row, row + WIDTH));
    car.advance(end - first);
    return end;
  }
  const { table } = car.memory;
  const count = Math.min(end - first, Math.floor(table.length / WIDTH));
  if (length === steps) {
    table.set(rows.subarray(row, row + WIDTH * count));
  } else {
    for (let step = 0; step < count; step++) {
      const from = rowAt(first + step);
      for (let i = 0; i < WIDTH; i++) table[WIDTH * step + i] = rows[from + i];
    }
  }
  car.advance(count, true);
  return first + count;
}

function runSequence(car: Car, request: Request, rows: Float64Array): Rollout {
  const { steps, samples: count = rows.length / WIDTH } = request;
  const samples = createSamples(count, steps, car.origin.setting.timeStep);
  const result = (): Rollout => ({ state: car.memory.state.slice(), ...bodyOf(car), ...samples });
  car.takeState(request.state);
  car.engine.resume(request.props);
  car.ruts.rewind();
  // Engines forget their caches at the same steps as after `setState`.
  car.engine.checkpoint();
  try {
    for (let done = 0, taken = 0; done < steps;) {
      const sampleAt = taken < count ? boundary(taken + 1, count, steps) : Infinity;
      const checkpointAt = done - (done % CHECKPOINT_STEPS) + CHECKPOINT_STEPS;
      done = drive(car, rows, steps, done, Math.min(steps, sampleAt, checkpointAt));
      if (done === checkpointAt) car.engine.checkpoint();
      if (done === sampleAt) takeSample(car, samples, taken++);
    }
  } catch (error) {
    if (error instanceof DivergenceError) return { ...result(), error: error.message };
    throw error;
  }
  return result();
}

/** Sets a twin up for a request, and returns what runs one sequence's rows of controls. */
export function runnerOf(
  twin: Twin,
  design: CarDesign,
  request: Request,
): (rows: Float64Array) => Rollout {
  const { car } = twin;
  twin.take(design, request.state);
  if (car.ruts.cell !== request.cell) car.ruts = new Ruts(request.cell);
  car.ruts.restore(request.ruts);
  return (rows) => runSequence(car, request, rows);
}

export function rollOut(own: Car, twin: Twin, options: RolloutOptions): Rollout[] {
  const request = requestOf(own, options);
  const run = runnerOf(twin, own.description, request);
  return Array.from(options.inputs, (sequence, i) => run(rowsOf(own, request, sequence, i)));
}
