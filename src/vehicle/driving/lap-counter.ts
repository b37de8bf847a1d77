import type { Vec3 } from '../../math/vec3.ts';
import type { Track } from '../../world/world.ts';
import { centreLine, locate, type PathPoint } from './path.ts';

/** Measures progress along a track's centre line from a starting point. Going back counts against. */
export class LapCounter {
  /** m */
  readonly lapLength: number;
  private readonly path: readonly PathPoint[];
  private readonly spacing: number;
  private place: number;
  private pointsPassed = 0;

  constructor(track: Track, [x, y]: Vec3) {
    this.lapLength = track.points.length * track.spacing;
    this.path = centreLine(track);
    this.spacing = track.spacing;
    this.place = locate(this.path, { x, y }).place;
  }

  /** m */
  get distance(): number {
    return this.pointsPassed * this.spacing;
  }

  moveTo([x, y]: Vec3): void {
    const { place } = locate(this.path, { x, y }, this.place);
    const change = place - this.place;
    this.pointsPassed += change - this.path.length * Math.round(change / this.path.length);
    this.place = place;
  }
}
