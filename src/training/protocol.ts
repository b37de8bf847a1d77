// An environment behind a stream of bytes, for clients in other languages. docs/training.md has
// the format.

import { InputError } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import type { Recorder } from '../sim/api.ts';
import type { PackedCar } from '../sim/history/packed-car.ts';
import { ACTION_NAMES, createEnvironment, type Environment } from './environment.ts';
import { checkSeed } from './options.ts';
import { OUTCOMES, type Episode } from './task.ts';

const PROTOCOL_VERSION = 1;

/** A frame is the length of its body in four bytes, a byte for its kind, and the body. */
export const HEADER_BYTES = 5;
export const REQUEST = {
  open: 1,
  step: 2,
  describe: 3,
  recording: 4,
  snapshot: 5,
  restore: 6,
} as const;
export const REPLY = { done: 0, refused: 1 } as const;

/** In place of a seed: this car goes on. */
const NO_SEED = -1;

export function frame(kind: number, ...parts: ArrayBufferView[]): Uint8Array {
  const length = parts.reduce((total, part) => total + part.byteLength, 0);
  const bytes = new Uint8Array(HEADER_BYTES + length);
  new DataView(bytes.buffer).setUint32(0, length, true);
  bytes[4] = kind;
  let at = HEADER_BYTES;
  for (const { buffer, byteOffset, byteLength } of parts) {
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), at);
    at += byteLength;
  }
  return bytes;
}

export function encodeJson(value: unknown): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(value));
}

function decodeJson(body: Uint8Array): Record<string, unknown> {
  try {
    return { ...JSON.parse(new TextDecoder().decode(body)) };
  } catch {
    throw new InputError('the body of this request must be JSON');
  }
}

/** Answers one client's requests. */
export class GymHost {
  private readonly model: Model;
  private readonly packCar?: () => PackedCar;
  private packed?: PackedCar;
  private environment: Environment | undefined = undefined;
  private records = false;
  private readonly episodes: Episode[] = [];
  private readonly recorders: (Recorder | undefined)[] = [];

  /** `packCar` gives the car for recordings to carry. */
  constructor(model: Model, packCar?: () => PackedCar) {
    this.model = model;
    this.packCar = packCar;
  }

  /** The frame to send back. A refused request changes nothing. */
  async answer(kind: number, body: Uint8Array): Promise<Uint8Array> {
    try {
      if (kind === REQUEST.open) return frame(REPLY.done, await this.open(decodeJson(body)));
      if (kind === REQUEST.step) return frame(REPLY.done, ...this.step(body));
      if (kind === REQUEST.describe) return frame(REPLY.done, this.describe(this.carIn(body)));
      if (kind === REQUEST.recording) return frame(REPLY.done, this.recording(this.carIn(body)));
      if (kind === REQUEST.snapshot) return frame(REPLY.done, this.snapshot(this.carIn(body)));
      if (kind === REQUEST.restore) return frame(REPLY.done, this.restore(body));
      throw new InputError(`there is no request of kind ${kind}`);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return frame(REPLY.refused, new TextEncoder().encode(error.message));
    }
  }

  private opened(): Environment {
    if (!this.environment) throw new InputError('the first request must open the environment');
    return this.environment;
  }

  private async open(request: Record<string, unknown>): Promise<Uint8Array> {
    const { version, record, ...options } = request;
    if (this.environment) throw new InputError('the environment is already open');
    if (version !== PROTOCOL_VERSION) {
      const versions = `version ${String(version)}, and this program version ${PROTOCOL_VERSION}`;
      throw new InputError(`the client speaks ${versions}; use both from one release`);
    }
    this.environment = await createEnvironment(this.model, options);
    this.records = record === true;
    const { channels } = this.environment;
    return encodeJson({ channels, actions: ACTION_NAMES, outcomes: OUTCOMES });
  }

  /** The body has a seed for each car, and may have their actions. The step precedes the resets. */
  private step(body: Uint8Array): ArrayBufferView[] {
    const environment = this.opened();
    const cars = environment.simulations.length;
    if (body.length !== 8 * cars && body.length !== 24 * cars) {
      throw new InputError(`a step has ${8 * cars} or ${24 * cars} bytes, not ${body.length}`);
    }
    const numbers = new Float64Array(new Uint8Array(body).buffer);
    const seeds = numbers.subarray(0, cars);
    for (const seed of seeds) if (seed !== NO_SEED) checkSeed(seed);
    if (numbers.length > cars) environment.step(numbers.subarray(cars));
    seeds.forEach((seed, car) => {
      if (seed !== NO_SEED) this.begin(car, environment.reset(car, seed));
    });
    const outcomes = Uint8Array.from(environment.outcomes, (outcome) => OUTCOMES.indexOf(outcome));
    return [environment.rewards, environment.observations, outcomes];
  }

  private begin(car: number, episode: Episode): void {
    this.episodes[car] = episode;
    if (this.records) this.recorders[car] = this.opened().simulations[car].record();
  }

  private snapshot(car: number): Uint8Array {
    return this.opened().simulations[car].snapshot();
  }

  /** The body has the car's number in four bytes, and then the snapshot. */
  private restore(body: Uint8Array): Uint8Array {
    if (body.length < 4) throw new InputError("a restore starts with the car's number");
    const car = new DataView(body.buffer, body.byteOffset).getUint32(0, true);
    this.begin(car, this.opened().restore(car, body.subarray(4)));
    return this.describe(car);
  }

  private carIn(body: Uint8Array): number {
    const { car } = decodeJson(body);
    if (typeof car === 'number' && this.episodes[car]) return car;
    throw new InputError(`car ${String(car)} has no episode; reset it first`);
  }

  private describe(car: number): Uint8Array {
    const { simulations, outcomes } = this.opened();
    const stateHash = simulations[car].stateHash();
    return encodeJson({ ...this.episodes[car], outcome: outcomes[car], stateHash });
  }

  private recording(car: number): Uint8Array {
    const recorder = this.recorders[car];
    if (!recorder) throw new InputError('nothing is recorded unless "record" is set at the start');
    this.packed ??= this.packCar?.();
    // The notes of a recording that `wishbone run` makes, so that `replay` reads both alike.
    const notes = { scenario: 'an episode', car: this.packed, result: {} };
    return recorder.finish({ ...notes, episode: this.episodes[car] });
  }
}
