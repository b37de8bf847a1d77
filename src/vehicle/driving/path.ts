// A closed path in plan, and a place on it. A place is a fractional index into its points.

import type { Track } from '../../world/world.ts';

export interface PathPoint {
  /** m */
  readonly x: number;
  readonly y: number;
}

export interface PathFix {
  /** From 0 up to the number of points. */
  readonly place: number;
  /** m that the queried point lies to the left of the path. */
  readonly offset: number;
}

/** The item at any whole index of a closed sequence. */
export function around<T>(items: readonly T[], index: number): T {
  if (index >= 0 && index < items.length) return items[index];
  return items[((index % items.length) + items.length) % items.length];
}

export function gap(a: PathPoint, b: PathPoint): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/** The unit vector from `a` towards `b`. */
export function direction(a: PathPoint, b: PathPoint): PathPoint {
  return { x: (b.x - a.x) / gap(a, b), y: (b.y - a.y) / gap(a, b) };
}

export function centreLine(track: Track): PathPoint[] {
  return track.points.map(({ position }) => ({ x: position[0], y: position[1] }));
}

/**
 * Follows a moving point along a path: set `x` and `y`, `locate`, and read the fix. It slides along
 * from the last place, so it does not jump to another stretch that passes close by.
 */
export class PathCursor implements PathPoint, PathFix {
  x = 0;
  y = 0;
  place = 0;
  offset = 0;
  /** Set while `place` says nothing of where the point is: the whole path is then searched. */
  lost = true;
  private readonly path: readonly PathPoint[];

  constructor(path: readonly PathPoint[]) {
    this.path = path;
  }

  locate(): void {
    const { path } = this;
    const count = path.length;
    let index = this.lost ? this.searchAll() : (this.place + 0.5) | 0;
    this.lost = false;
    while (this.isNearer(index + 1, index)) index++;
    while (this.isNearer(index - 1, index)) index--;

    const before = around(path, index - 1);
    const nearest = around(path, index);
    const after = around(path, index + 1);
    const chordX = after.x - before.x;
    const chordY = after.y - before.y;
    const chordSquared = chordX * chordX + chordY * chordY;
    const dx = this.x - nearest.x;
    const dy = this.y - nearest.y;
    const place = index + (2 * (dx * chordX + dy * chordY)) / chordSquared;
    this.place = place - count * Math.floor(place / count);
    this.offset = (dy * chordX - dx * chordY) / Math.sqrt(chordSquared);
  }

  private searchAll(): number {
    let nearest = 0;
    for (let i = 1; i < this.path.length; i++) if (this.isNearer(i, nearest)) nearest = i;
    return nearest;
  }

  private isNearer(index: number, other: number): boolean {
    const { path, x, y } = this;
    const a = around(path, index);
    const b = around(path, other);
    return (
      (a.x - x) * (a.x - x) + (a.y - y) * (a.y - y) < (b.x - x) * (b.x - x) + (b.y - y) * (b.y - y)
    );
  }
}

/** Where `point` lies along the path, sliding along from the `last` place if there is one. */
export function locate(path: readonly PathPoint[], point: PathPoint, last?: number): PathFix {
  const cursor = new PathCursor(path);
  cursor.x = point.x;
  cursor.y = point.y;
  cursor.place = last ?? 0;
  cursor.lost = last === undefined;
  cursor.locate();
  return cursor;
}
