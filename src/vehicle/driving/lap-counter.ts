import type { Track } from '../../world/world.ts';
import { centreLine, PathCursor } from './path.ts';

/** Measures progress along a track's centre line from a starting point. Going back counts against. */
export class LapCounter {
  /** m */
  readonly lapLength: number;
  distance = 0;
  private readonly track: Track;
  private readonly cursor: PathCursor;

  constructor(track: Track, start: ArrayLike<number>) {
    this.lapLength = track.points.length * track.spacing;
    this.track = track;
    this.cursor = new PathCursor(centreLine(track));
    this.moveTo(start);
    this.distance = 0;
  }

  moveTo(position: ArrayLike<number>): void {
    const { cursor } = this;
    const { points, spacing } = this.track;
    const before = cursor.place;
    cursor.x = position[0];
    cursor.y = position[1];
    cursor.locate();
    const change = cursor.place - before;
    this.distance += spacing * (change - points.length * Math.round(change / points.length));
  }
}
