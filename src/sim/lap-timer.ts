import type { Vec3 } from '../math/vec3.ts';
import { around, centreLine, gap, locate, type PathPoint } from '../vehicle/driving/path.ts';
import type { Track } from '../world/world.ts';

/** m that the timing line lies past the start, so that a standing lap starts as the car moves. */
const ROLL_OUT = 0.25;
/** How far from the centre line a car is still on the course, in track widths. */
const CORRIDOR = 1.25;
/** The longest stretch that a whole lap may miss: in track widths, and as a share of the lap. */
const LONGEST_MISS = 3;
const LONGEST_MISS_SHARE = 0.1;

/** Times are in s. */
export interface LapTimes {
  /** Whole laps so far. */
  readonly completed: number;
  /** Of the lap in progress; absent until the car crosses the line. */
  readonly current?: number;
  /** True while the lap in progress will not count, because it has missed part of the course. */
  readonly cut: boolean;
  readonly last?: number;
  readonly best?: number;
}

/** Times laps from line to line. A lap counts only if it went the whole way round. */
export class LapTimer {
  private readonly track: Track;
  private readonly path: readonly PathPoint[];
  /** m */
  private readonly lapLength: number;
  private readonly longestMiss: number;
  private place?: number;
  /** The last time that the car was on the course, and its station: m past the timing line. */
  private seen?: { readonly time: number; readonly station: number };
  /** When the lap in progress began, and the station up to which it has missed nothing. */
  private lap?: { readonly start: number; reached: number };
  private time = 0;
  private moved = false;
  private results: Omit<LapTimes, 'current' | 'cut'> = { completed: 0 };

  constructor(track: Track) {
    this.track = track;
    this.path = centreLine(track);
    this.lapLength = track.points.length * track.spacing;
    this.longestMiss = Math.min(LONGEST_MISS * track.width, LONGEST_MISS_SHARE * this.lapLength);
  }

  moveTo([x, y]: Vec3, time: number): void {
    this.time = time;
    const station = this.stationOf({ x, y });
    if (station === undefined) return;
    const { seen, moved, lapLength, longestMiss } = this;
    this.seen = { time, station };
    this.moved = false;
    if (!seen) return;

    const change = station - seen.station;
    const advance = change - lapLength * Math.round(change / lapLength);
    const isNear = Math.abs(advance) <= longestMiss;
    if (moved && !isNear) this.lap = undefined;
    if (isNear && advance > 0 && change < 0) {
      this.crossLine(time - ((time - seen.time) * station) / advance);
    }
    const { lap } = this;
    if (lap && station <= lap.reached + longestMiss) lap.reached = Math.max(lap.reached, station);
  }

  /** Says that the car has been put down afresh. The lap goes on if that is close to where it was. */
  reset(): void {
    this.place = undefined;
    this.moved = true;
  }

  read(): LapTimes {
    const { lap, seen, results } = this;
    if (!lap || !seen) return { ...results, cut: false };
    return { ...results, current: this.time - lap.start, cut: seen.station > lap.reached };
  }

  /** Undefined off the course. */
  private stationOf(point: PathPoint): number | undefined {
    const { path, track, lapLength } = this;
    const { place } = locate(path, point, this.place);
    const isOnCourse = gap(around(path, Math.round(place)), point) <= CORRIDOR * track.width;
    // A car that has left the course may come back to any stretch of it.
    this.place = isOnCourse ? place : undefined;
    return isOnCourse ? (place * track.spacing - ROLL_OUT + lapLength) % lapLength : undefined;
  }

  private crossLine(time: number): void {
    const { lap, results } = this;
    if (lap && lap.reached >= this.lapLength - this.longestMiss) {
      const last = time - lap.start;
      const best = Math.min(last, results.best ?? Infinity);
      this.results = { completed: results.completed + 1, last, best };
    }
    this.lap = { start: time, reached: 0 };
  }
}
