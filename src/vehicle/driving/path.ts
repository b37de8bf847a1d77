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
  return items[((index % items.length) + items.length) % items.length];
}

/** Linear interpolation in a closed sequence. */
export function between(values: readonly number[], place: number): number {
  const index = Math.floor(place);
  const before = around(values, index);
  return before + (around(values, index + 1) - before) * (place - index);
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

function nearestIndex(path: readonly PathPoint[], point: PathPoint): number {
  const gaps = path.map((other) => gap(other, point));
  return gaps.indexOf(Math.min(...gaps));
}

/**
 * Where `point` lies along the path. Given the last place it slides along from there, so it does
 * not jump to another stretch that passes close by.
 */
export function locate(path: readonly PathPoint[], point: PathPoint, last?: number): PathFix {
  let index = last === undefined ? nearestIndex(path, point) : Math.round(last);
  for (const step of [1, -1]) {
    while (gap(around(path, index + step), point) < gap(around(path, index), point)) index += step;
  }
  const before = around(path, index - 1);
  const after = around(path, index + 1);
  const along = direction(before, after);
  const dx = point.x - around(path, index).x;
  const dy = point.y - around(path, index).y;
  const fraction = (2 * (dx * along.x + dy * along.y)) / gap(before, after);
  const place = (index + fraction) % path.length;
  return { place: place < 0 ? place + path.length : place, offset: dy * along.x - dx * along.y };
}
