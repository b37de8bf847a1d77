// What happens to the car, for games and loggers. It only watches, and never changes a run.

import { GRAVITY } from '../math/scalar.ts';
import { add, addScaled, length, readVec3, sub, ZERO, type Vec3 } from '../math/vec3.ts';
import { InputError } from '../model/errors.ts';
import { walkingSpeed } from '../vehicle/assists/describe.ts';
import { Controls } from '../vehicle/input.ts';
import type { EventName, Listener, VehicleEvents } from './api.ts';
import type { Car } from './car.ts';
import { readBody } from './readings.ts';

export const EVENT_NAMES = ['takeoff', 'land', 'shift', 'hit', 'upsideDown', 'stuck'] as const;

/** s between looks at the car. */
const PERIOD = 0.01;
/** s */
const TAKEOFF_TIME = 0.1;
const UPSIDE_DOWN_TIME = 1;
const STUCK_TIME = 3;
/** s. A hit is summed over the first of these. Until the second, only one twice as hard counts. */
const HIT_TIME = 0.03;
const QUIET_TIME = 0.25;
/** m/s in one look, beyond what the last one had: the least hit, and the least touch. */
const LEAST_HIT = 0.05;
const LEAST_TOUCH = 0.02;
/** The least throttle that should move a car, and the walking speeds below which it does not. */
const TRYING = 0.3;
const NOWHERE = 0.1;

/** It exists only while something listens. */
export class EventWatcher {
  private listeners: readonly { name: EventName; listener: Listener<never> }[] = [];
  private readonly car: Car;
  private readonly controls = new Controls();
  /** s, and the steps between looks. */
  private readonly timeStep: number;
  private readonly period: number;
  /** N·s: the momentum that the car would have if nothing had hit it since the last look. */
  private readonly expected = new Float64Array(3);
  /** What has happened in this step. It is told last, since a listener may change anything. */
  private readonly due: { name: EventName; event: object }[] = [];
  /** N·s, of the latest hit. */
  private impulse = ZERO;
  /** False until it has seen the car, and again once the car has jumped in place or time. */
  private primed = false;
  private steps = 0;
  private gear = 0;
  private rolled = false;
  private looksAloft = 0;
  private looksOverturned = 0;
  private looksStuck = 0;
  private looksSinceHit = 0;
  /** m/s: of the last hit, unexplained in the last look, and downwards when last aloft. */
  private lastHit = 0;
  private lastBlow = 0;
  private fallSpeed = 0;

  constructor(car: Car, timeStep: number) {
    this.car = car;
    this.timeStep = timeStep;
    this.period = Math.max(Math.round(PERIOD / timeStep), 1);
  }

  get idle(): boolean {
    return this.listeners.length === 0;
  }

  /** Returns what takes the listener off again. */
  add<Name extends EventName>(name: Name, listener: Listener<Name>): () => void {
    if (!EVENT_NAMES.includes(name)) {
      throw new InputError(`there is no event "${name}"; there are ${EVENT_NAMES.join(', ')}`);
    }
    if (typeof listener !== 'function') throw new InputError('a listener must be a function');
    const entry = { name, listener };
    this.listeners = [...this.listeners, entry];
    return () => {
      this.listeners = this.listeners.filter((other) => other !== entry);
    };
  }

  forget(): void {
    this.primed = false;
  }

  /** Makes a change whose momentum, as that of an added mass, is no hit. */
  excusing<Result>(change: () => Result): Result {
    if (!this.primed) return change();
    const before = this.momentum();
    const result = change();
    sub(this.momentum(), before).forEach((gain, i) => (this.expected[i] += gain));
    return result;
  }

  /** Call it before the loads of a step are worked out. */
  prime(): void {
    if (this.primed) return;
    this.primed = true;
    this.gear = this.car.fields.gear[0];
    this.steps = this.looksAloft = this.looksOverturned = this.looksStuck = 0;
    this.lastHit = this.lastBlow = 0;
    this.looksSinceHit = this.looksIn(QUIET_TIME);
    this.rolled = false;
    this.expected.set(this.momentum());
  }

  /** Call it when the loads are complete, and before the engine takes them. */
  readonly noteLoads = (): void => {
    const { expected, timeStep, car } = this;
    const { force, tyreLoad } = car.fields;
    for (let at = 0; at < force.length; at++) expected[at % 3] += force[at] * timeStep;
    expected[2] -= car.description.vehicle.mass * GRAVITY * timeStep;
    for (let i = 0; i < tyreLoad.length; i++) if (tyreLoad[i] > 0) this.rolled = true;
  };

  /** Call it after the step. */
  tell(): void {
    const { gear: from } = this;
    this.gear = this.car.fields.gear[0];
    if (this.gear !== from) this.note('shift', { from, to: this.gear });
    if (++this.steps === this.period) this.look();
    if (this.due.length === 0) return;
    for (const { name, event } of this.due.splice(0)) {
      for (const entry of this.listeners) if (entry.name === name) entry.listener(event as never);
    }
  }

  private looksIn(seconds: number): number {
    return Math.round(seconds / (this.period * this.timeStep));
  }

  private note<Name extends EventName>(name: Name, event: Omit<VehicleEvents[Name], 'time'>): void {
    this.due.push({ name, event: { time: this.car.time, ...event } });
  }

  /** N·s, of the whole car. */
  private momentum(): Vec3 {
    const { engine, description } = this.car;
    engine.complete();
    return description.mechanism.model.links.reduce(
      (total, { mass }, body) => addScaled(total, readVec3(engine.motion.velocity, 3 * body), mass),
      ZERO,
    );
  }

  /** `impulse`, N·s, is what the last look could not explain. */
  private noteBlow(impulse: Vec3): void {
    const { mass } = this.car.description.vehicle;
    const blow = length(impulse) / mass;
    const sudden = blow > this.lastBlow + LEAST_HIT;
    this.lastBlow = blow;
    if (++this.looksSinceHit > this.looksIn(QUIET_TIME)) this.lastHit = 0;
    if (this.looksSinceHit < this.looksIn(HIT_TIME)) {
      this.impulse = add(this.impulse, impulse);
    } else if (sudden && blow > 2 * this.lastHit) {
      this.impulse = impulse;
      this.looksSinceHit = 0;
    }
    if (this.looksSinceHit !== this.looksIn(HIT_TIME) - 1) return;
    this.lastHit = length(this.impulse) / mass;
    this.note('hit', { impulse: this.impulse, speedChange: this.lastHit });
  }

  private look(): void {
    const { expected, controls, car } = this;
    const { vehicle, mechanism } = car.description;
    const momentum = this.momentum();
    const unexplained = sub(momentum, readVec3(expected, 0));
    const speed = length(momentum) / vehicle.mass;
    expected.set(momentum);
    this.steps = 0;

    if (!this.rolled && length(unexplained) / vehicle.mass < LEAST_TOUCH) {
      this.fallSpeed = -momentum[2] / vehicle.mass;
      if (++this.looksAloft === this.looksIn(TAKEOFF_TIME)) this.note('takeoff', { speed });
    } else {
      const { looksAloft, fallSpeed } = this;
      const airTime = looksAloft * this.period * this.timeStep;
      if (looksAloft >= this.looksIn(TAKEOFF_TIME)) this.note('land', { airTime, fallSpeed });
      this.looksAloft = 0;
    }
    this.rolled = false;

    this.noteBlow(unexplained);

    const { upright } = readBody(mechanism, vehicle, car.fields);
    this.looksOverturned = upright ? 0 : this.looksOverturned + 1;
    if (this.looksOverturned === this.looksIn(UPSIDE_DOWN_TIME)) this.note('upsideDown', {});
    controls.read(car.fields.controls, 0);
    const held = controls.brake > 0 || controls.handbrake > 0 || controls.clutch > 0;
    const stuck = controls.throttle >= TRYING && !held && speed < NOWHERE * walkingSpeed(vehicle);
    this.looksStuck = stuck ? this.looksStuck + 1 : 0;
    if (this.looksStuck === this.looksIn(STUCK_TIME)) this.note('stuck', {});
  }
}
