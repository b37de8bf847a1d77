import { TIME_STEP } from '../engine/engine.ts';
import { InputError } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import { optionsOf, readOptions, wholeNumber } from '../model/options.ts';
import type { Simulation } from '../sim/api.ts';
import { checkStepCount } from '../sim/arguments.ts';
import { requireSteering, requireTrack } from '../sim/drivers.ts';
import { THINKING_INTERVAL } from '../vehicle/driving/controls.ts';
import { around, gap } from '../vehicle/driving/path.ts';
import { WORLD } from '../world/options.ts';
import type { Spot, Track, World } from '../world/world.ts';
import { RaceField } from './field.ts';
import { Opponent } from './opponent.ts';
import { Runner } from './runner.ts';
import { Splits } from './splits.ts';
import { spotAlong } from './track-spot.ts';

export interface RaceOptions {
  /** One with a track. */
  readonly world: World;
  readonly opponents: number;
}

const OPTIONS = optionsOf({ world: WORLD, opponents: wholeNumber(0, Infinity) });

export interface Standing {
  /** Its place in `Race.cars`. */
  readonly car: number;
  /** m along the track from the start line, laps included; negative on the grid. */
  readonly distance: number;
  /** Whole laps done. */
  readonly laps: number;
  /** s since the lead was where this car is now; 0 for the leader. */
  readonly gap: number;
  /** How often it has been put back on the track. */
  readonly recoveries: number;
}

export interface Race {
  /** Yours, which starts last, and then the opponents. Step them only through the race. */
  readonly cars: readonly Simulation[];
  /** Whether your car is driven like an opponent. False at first. */
  autopilot: boolean;
  /** While true, the opponents stand on their brakes and the race's clock stops. False at first. */
  waiting: boolean;
  step(count?: number): void;
  /** m that a car has come, as in its `Standing`. */
  distanceOf(car: number): number;
  /** The leader first. */
  standings(): Standing[];
  /** Puts a car at rest on the nearest free stretch behind it, if any. Opponents do so by themselves. */
  recover(car: number): void;
  /** Puts every car back on the grid. */
  restart(): void;
  dispose(): void;
}

/** Between the grid's rows, in wheelbases, and from the middle to each side of it, in tracks. */
const ROW_GAP = 3;
const LANE_SHIFT = 0.85;

/** Of the autopilot's usual speed. Paces rise towards the back of the grid, so that cars must pass. */
const POLE_PACE = 0.88;

/** Steps between two looks at where each car is, after each of which the drivers think. */
const LOOK_STEPS = Math.round(THINKING_INTERVAL / TIME_STEP);

/** A driver that gains less than this many wheelbases in that many steps is put back on the track. */
const LEAST_PROGRESS = 2;
const PATIENCE_STEPS = 5000;

/** Wheelbases between a car that is put back and any other. Ahead it has twice that, to steer in. */
const CLEARANCE = 1.6;

const STANDING_STILL = { throttle: 0, brake: 0, handbrake: 1, steer: 0 };

class TrackRace implements Race {
  readonly cars: readonly Simulation[];
  autopilot = false;
  waiting = false;
  private readonly field: RaceField;
  private readonly track: Track;
  private readonly runners: readonly Runner[];
  private readonly splits = new Splits();
  private drivers: Opponent[] = [];
  /** Since the start, without those spent waiting. */
  private steps = 0;

  constructor(field: RaceField) {
    this.field = field;
    this.cars = field.cars;
    this.track = requireTrack(field.cars[0]);
    this.runners = this.cars.map((car) => new Runner(car, this.track));
    this.restart();
  }

  restart(): void {
    const { runners, track } = this;
    const { wheelbase, track: width } = this.cars[0].vehicle;
    this.drivers = runners.map((runner, car) => {
      const slot = (car === 0 ? runners.length : car) - 1;
      const distance = -((slot + 1) * ROW_GAP * wheelbase) / 2;
      const side = slot % 2 === 0 ? 1 : -1;
      runner.car.place(spotAlong(track, distance, side * LANE_SHIFT * width));
      runner.findAt(distance);
      runner.recoveries = 0;
      const pace = 1 - (1 - POLE_PACE) * (1 - (slot + 1) / runners.length);
      return new Opponent(runner, runners, track, pace);
    });
    this.splits.restart(Math.max(...runners.map(({ distance }) => distance)));
    this.steps = 0;
  }

  step(count = 1): void {
    checkStepCount(count);
    for (let left = count; left > 0;) {
      const sinceLook = this.steps % LOOK_STEPS;
      const steps = Math.min(left, LOOK_STEPS - sinceLook);
      left -= steps;
      if (this.waiting) {
        this.hold();
      } else {
        this.steps++;
        if (sinceLook === 0) this.think();
        this.steps += steps - 1;
      }
      this.field.step(steps);
    }
  }

  distanceOf(car: number): number {
    return this.runner(car).distance;
  }

  standings(): Standing[] {
    const lapLength = this.track.points.length * this.track.spacing;
    const order = [...this.runners.entries()].toSorted(([, a], [, b]) => b.distance - a.distance);
    return order.map(([car, { distance, recoveries }], place) => {
      const laps = Math.max(0, Math.floor(distance / lapLength));
      const behind = this.steps * TIME_STEP - this.splits.timeAt(distance);
      return { car, distance, laps, gap: place === 0 ? 0 : behind, recoveries };
    });
  }

  recover(car: number): void {
    const { runners, track } = this;
    const runner = this.runner(car);
    const { wheelbase, track: width } = runner.car.vehicle;
    const isFree = (spot: Spot): boolean =>
      runners.every((other) => {
        const [x, y] = other.car.feel().position;
        return other === runner || gap(spot, { x, y }) > CLEARANCE * wheelbase;
      });
    // Each time it tries another lane first, since it may have dug itself into the last.
    const lanes = [0, 1, 2].map(
      (i) => around([0, 1, -1], runner.recoveries + i) * LANE_SHIFT * width,
    );
    const freeAt = (distance: number): Spot | undefined =>
      lanes
        .filter((left) => isFree(spotAlong(track, distance + CLEARANCE * wheelbase, left)))
        .map((left) => spotAlong(track, distance, left))
        .find(isFree);
    const lapBehind = runner.distance - track.points.length * track.spacing;
    let { distance } = runner;
    while (!freeAt(distance)) {
      distance -= wheelbase;
      if (distance < lapBehind) return;
    }
    runner.car.place(freeAt(distance));
    runner.findAt(distance);
    runner.recoveries++;
    this.drivers[car].settle();
  }

  dispose(): void {
    this.field.dispose();
  }

  private runner(car: number): Runner {
    if (this.runners[car]) return this.runners[car];
    throw new InputError(`the race has no car number ${car}`);
  }

  private hold(): void {
    for (let i = 1; i < this.cars.length; i++) this.cars[i].setInput(STANDING_STILL);
  }

  private think(): void {
    const { runners, drivers, steps } = this;
    for (let i = 0; i < runners.length; i++) {
      runners[i].look();
      this.splits.note(runners[i].distance, steps * TIME_STEP);
    }
    if (steps % PATIENCE_STEPS < LOOK_STEPS) this.rescue();
    if (!this.autopilot) drivers[0].settle();
    for (let i = this.autopilot ? 0 : 1; i < drivers.length; i++) drivers[i].think();
  }

  private rescue(): void {
    for (const [car, runner] of this.runners.entries()) {
      const driven = car > 0 || this.autopilot;
      const least = LEAST_PROGRESS * runner.car.vehicle.wheelbase;
      if (driven && runner.distance - runner.mark < least) this.recover(car);
      runner.mark = driven ? runner.distance : -Infinity;
    }
  }
}

/** A grid of full multibody cars of one model on the exact engine, all but one under the autopilot. */
export async function createRace(model: Model, options: RaceOptions): Promise<Race> {
  const { world, opponents } = readOptions('createRace', OPTIONS, options);
  const field = new RaceField();
  try {
    const first = await field.add(model, world);
    requireSteering(first);
    // The grid may take up half a lap.
    const { points, spacing } = requireTrack(first);
    const most = Math.floor((points.length * spacing) / (ROW_GAP * first.vehicle.wheelbase)) - 1;
    if (opponents > most) {
      const cause = `opponents must be a whole number from 0 to ${most} on this track`;
      throw new InputError(`${cause}, not ${opponents}`);
    }
    for (let i = 0; i < opponents; i++) await field.add(model, world);
    return new TrackRace(field);
  } catch (error) {
    field.dispose();
    throw error;
  }
}
