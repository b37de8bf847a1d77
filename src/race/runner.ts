// Where one car of a race is, in the track's own terms.

import type { Simulation } from '../sim/api.ts';
import { jumpsOf } from '../sim/simulation.ts';
import { centreLine, PathCursor } from '../vehicle/driving/path.ts';
import type { Track } from '../world/world.ts';

export class Runner {
  readonly car: Simulation;
  /** m along the centre line from the start line, laps included, and m to its left. */
  distance = 0;
  offset = 0;
  /** m/s along the car. */
  speed = 0;
  /** m, its distance when its progress was last checked; -Infinity if that says nothing. */
  mark = -Infinity;
  /** How often it has been put back on the track. */
  recoveries = 0;
  private jumps = 0;
  private readonly lapLength: number;
  private readonly track: Track;
  private readonly cursor: PathCursor;

  constructor(car: Simulation, track: Track) {
    this.car = car;
    this.track = track;
    this.lapLength = track.points.length * track.spacing;
    this.cursor = new PathCursor(centreLine(track));
  }

  /** Says that the car has been put down about `distance` m along. */
  findAt(distance: number): void {
    this.distance = distance;
    this.jumps = NaN;
    this.look();
  }

  /** Follows the car, which must have moved by less than half a lap. */
  look(): void {
    const { cursor, track, lapLength } = this;
    const { position, speed } = this.car.feel();
    cursor.x = position[0];
    cursor.y = position[1];
    // A car that has left the course may come back to any stretch of it.
    if (Math.abs(this.offset) > track.width) cursor.lost = true;
    if (jumpsOf(this.car) !== this.jumps) {
      this.jumps = jumpsOf(this.car);
      this.mark = -Infinity;
      cursor.lost = true;
    }
    cursor.locate();
    const change = cursor.place * track.spacing - this.distance;
    this.distance += change - lapLength * Math.round(change / lapLength);
    this.offset = cursor.offset;
    this.speed = speed;
  }
}
