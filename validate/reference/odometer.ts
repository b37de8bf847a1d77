import { MathUtils, Vector3 } from 'three';
import type { Track } from '../../src/index.ts';

/** Distance along a track's centre line. It follows the line, so a short cut earns nothing. */
export class Odometer {
  /** m */
  readonly lapLength: number;
  private readonly spacing: number;
  private readonly points: Vector3[];
  /** The nearest point, counted on through whole laps. */
  private nearest: number;
  private readonly start: number;

  constructor(track: Track, start: Vector3) {
    this.spacing = track.spacing;
    this.points = track.points.map(({ position: [x, y] }) => new Vector3(x, y, 0));
    this.lapLength = this.points.length * track.spacing;
    const distances = this.points.map((point) => point.distanceTo(start));
    this.nearest = distances.indexOf(Math.min(...distances));
    this.start = this.station(start);
  }

  /** m from the start. Call it often enough for the car to stay by the same stretch of track. */
  read(position: Vector3): number {
    return this.station(position) - this.start;
  }

  private point(index: number): Vector3 {
    return this.points[MathUtils.euclideanModulo(index, this.points.length)];
  }

  private station(position: Vector3): number {
    const distance = (index: number): number => this.point(index).distanceTo(position);
    while (distance(this.nearest + 1) < distance(this.nearest)) this.nearest++;
    while (distance(this.nearest - 1) < distance(this.nearest)) this.nearest--;
    const [behind, here, ahead] = [-1, 0, 1].map((shift) => this.point(this.nearest + shift));
    const along = ahead.clone().sub(behind).normalize();
    return this.nearest * this.spacing + position.clone().sub(here).dot(along);
  }
}
