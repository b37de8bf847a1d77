import { atan2 } from '../../math/elementary.ts';
import { around, centreLine, locate } from '../../vehicle/driving/path.ts';
import type { Spot, Track } from '../../world/world.ts';

/** The point of the centre line `distance` m past the start line, facing the way of the race. */
export function spotAlong(track: Track, distance: number): Spot {
  const index = Math.round(distance / track.spacing);
  const [x, y] = around(track.points, index).position;
  const [nextX, nextY] = around(track.points, index + 1).position;
  return { x, y, heading: atan2(nextY - y, nextX - x) };
}

export function nearestSpot(track: Track, spot: Spot): Spot {
  return spotAlong(track, locate(centreLine(track), spot).place * track.spacing);
}
