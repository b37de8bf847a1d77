import { atan2 } from '../math/elementary.ts';
import { InputError } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import type { Driver, Simulation } from '../sim/api.ts';
import { requireTrack } from '../sim/drivers.ts';
import { checkStepCount } from '../sim/simulation.ts';
import { LapCounter } from '../vehicle/driving/lap-counter.ts';
import { around, direction } from '../vehicle/driving/path.ts';
import type { CarState } from '../vehicle/driving/senses.ts';
import type { Spot, Track, World } from '../world/world.ts';
import { Field } from './field.ts';
import { createOpponent, lane } from './opponent.ts';

export interface RaceOptions {
  /** One with a track. */
  readonly world: World;
  readonly opponents: number;
}

export interface Standing {
  /** Its place in `Race.cars`. */
  readonly car: number;
  /** m along the track from the start line, laps included; negative on the grid. */
  readonly distance: number;
  /** Whole laps done. */
  readonly laps: number;
}

export interface Race {
  /** Yours, which starts last, and then the opponents. Step them only through the race. */
  readonly cars: readonly Simulation[];
  step(count?: number): void;
  /** The leader first. */
  standings(): Standing[];
  /** Puts every car back on the grid. */
  restart(): void;
  dispose(): void;
}

/** Between the grid's rows, in wheelbases, and from the middle to each lane, in tracks. */
const ROW_GAP = 3;
const LANE_SHIFT = 0.85;

/** Steps between two looks at where each car is. */
const LOOK_STEPS = 10;

/** An opponent that gains less than this many wheelbases in that many steps is put back on the track. */
const LEAST_PROGRESS = 2;
const PATIENCE_STEPS = 10_000;

/** `distance` m along the centre line from the start, and `left` m to its side. */
function spotOn({ points, spacing }: Track, distance: number, left: number): Spot {
  const [here, next] = [0, 1].map((ahead) => {
    const [x, y] = around(points, Math.round(distance / spacing) + ahead).position;
    return { x, y };
  });
  const { x, y } = direction(here, next);
  return { x: here.x - left * y, y: here.y + left * x, heading: atan2(y, x) };
}

class TrackRace implements Race {
  readonly cars: readonly Simulation[];
  private readonly field: Field;
  private readonly track: Track;
  private readonly states: readonly CarState[];
  private drivers: Driver[] = [];
  private counters: LapCounter[] = [];
  /** m, each car's distance when progress was last checked. */
  private marks: number[] = [];
  private steps = 0;

  constructor(field: Field) {
    this.field = field;
    this.cars = field.cars;
    this.track = requireTrack(field.cars[0]);
    this.states = this.cars.map((car) => car.feel());
    this.restart();
  }

  restart(): void {
    const { cars, track } = this;
    const { wheelbase, track: width } = cars[0].vehicle;
    const start = track.points[0].position;
    const slotOf = (car: number): number => (car === 0 ? cars.length : car) - 1;
    const shiftOf = (car: number): number => (slotOf(car) % 2 === 0 ? 1 : -1) * LANE_SHIFT * width;
    const behind = (car: number): number => ((slotOf(car) + 1) * ROW_GAP * wheelbase) / 2;
    this.counters = cars.map((car, i) => {
      car.place(spotOn(track, -behind(i), shiftOf(i)));
      const counter = new LapCounter(track, start);
      counter.moveTo(car.feel().position);
      return counter;
    });
    this.drivers = cars
      .slice(1)
      .map((car, i) => createOpponent(car, lane(track, shiftOf(i + 1), width), this.states));
    this.marks = this.counters.map(({ distance }) => distance);
    this.steps = 0;
  }

  step(count = 1): void {
    const { cars, drivers, counters } = this;
    checkStepCount(count);
    for (let step = 0; step < count; step++) {
      for (let i = 0; i < drivers.length; i++) drivers[i]();
      this.field.step();
      if (++this.steps % LOOK_STEPS !== 0) continue;
      for (let i = 0; i < cars.length; i++) counters[i].moveTo(cars[i].feel().position);
      if (this.steps % PATIENCE_STEPS === 0) this.rescue();
    }
  }

  standings(): Standing[] {
    return this.counters
      .map(({ distance, lapLength }, car) => {
        return { car, distance, laps: Math.max(0, Math.floor(distance / lapLength)) };
      })
      .toSorted((a, b) => b.distance - a.distance);
  }

  dispose(): void {
    this.field.dispose();
  }

  /** Puts each stranded opponent on the nearest free stretch behind it. */
  private rescue(): void {
    const { cars, counters, marks, track } = this;
    const { wheelbase } = cars[0].vehicle;
    for (let i = 1; i < cars.length; i++) {
      if (counters[i].distance - marks[i] < LEAST_PROGRESS * wheelbase) {
        const isTaken = ({ x, y }: Spot): boolean =>
          this.states.some(({ position }, other) => {
            const apart = Math.max(Math.abs(position[0] - x), Math.abs(position[1] - y));
            return other !== i && apart < 2 * wheelbase;
          });
        let { distance } = counters[i];
        while (isTaken(spotOn(track, distance, 0))) distance -= wheelbase;
        cars[i].place(spotOn(track, distance, 0));
        counters[i].moveTo(cars[i].feel().position);
      }
      marks[i] = counters[i].distance;
    }
  }
}

/** A grid of full multibody cars of one model on the exact engine, all but one under the autopilot. */
export async function createRace(model: Model, { world, opponents }: RaceOptions): Promise<Race> {
  const field = new Field();
  try {
    const first = await field.add(model, world);
    // The grid may take up half a lap.
    const { points, spacing } = requireTrack(first);
    const most = Math.floor((points.length * spacing) / (ROW_GAP * first.vehicle.wheelbase)) - 1;
    if (!Number.isInteger(opponents) || opponents < 0 || opponents > most) {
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
