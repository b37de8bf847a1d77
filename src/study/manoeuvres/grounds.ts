// Test roads that run along x.

import { norm, sin } from '../../math/elementary.ts';
import { below, between, createRandom } from '../../math/random.ts';
import { clamp } from '../../math/scalar.ts';
import type { Ground, Surface } from '../../world/ground.ts';

/** m over which a normal is differenced. */
const NUDGE = 1e-3;

/** m between the points of a random profile, and their number, after which it repeats. */
export const PROFILE_SPACING = 0.05;
const PROFILE_POINTS = 8192;
/** Cycles a metre: ISO 8608's band, and the frequency at which it gives a class's density. */
const [LONGEST_WAVE, SHORTEST_WAVE, REFERENCE_WAVE] = [0.011, 2.83, 0.1];
export const ROAD_CLASSES = ['A', 'B', 'C', 'D', 'E', 'F', 'G', 'H'];
/** m³, of class A. Each class has four times the density of the one before. */
const SMOOTHEST_DENSITY = 16e-6;

function groundOf(surface: Surface, height: (x: number, y: number) => number): Ground {
  return {
    height,
    sample(x, y, _z, out) {
      const slopeX = (height(x + NUDGE, y) - height(x - NUDGE, y)) / (2 * NUDGE);
      const slopeY = (height(x, y + NUDGE) - height(x, y - NUDGE)) / (2 * NUDGE);
      out.height = height(x, y);
      out.normalZ = 1 / norm([1, slopeX, slopeY]);
      out.normalX = -slopeX * out.normalZ;
      out.normalY = -slopeY * out.normalZ;
      out.velocityX = out.velocityY = out.velocityZ = 0;
      out.surface = surface;
    },
  };
}

/**
 * Heights, m, under the left and the right wheels: sines of random phase, whose density falls with
 * the square of their frequency. The two sides share waves that are much longer than `track`.
 */
export function roadProfiles(roadClass: string, seed: number, track: number): Float64Array[] {
  const random = createRandom(seed, 'road');
  const density = SMOOTHEST_DENSITY * (1 << (2 * ROAD_CLASSES.indexOf(roadClass)));
  const band = 1 / (PROFILE_POINTS * PROFILE_SPACING);
  const wave = new Float64Array(PROFILE_POINTS).map((_, i) =>
    sin((2 * Math.PI * i) / PROFILE_POINTS),
  );
  const sides = [new Float64Array(PROFILE_POINTS), new Float64Array(PROFILE_POINTS)];
  for (let k = Math.ceil(LONGEST_WAVE / band); k * band <= SHORTEST_WAVE; k++) {
    const amplitude = (Math.sqrt(2 * density * band) * REFERENCE_WAVE) / (k * band);
    const phase = below(random, PROFILE_POINTS);
    const lag = between(random, -0.5, 0.5) * Math.min(1, 2 * track * k * band) * PROFILE_POINTS;
    [phase, phase + Math.round(lag)].forEach((first, side) => {
      const heights = sides[side];
      for (let i = 0; i < PROFILE_POINTS; i++) {
        heights[i] += amplitude * wave[(first + k * i) & (PROFILE_POINTS - 1)];
      }
    });
  }
  return sides;
}

/** Level up to x = `start`, and fully rough from `end`. */
export function randomRoad(
  [left, right]: readonly Float64Array[],
  track: number,
  start: number,
  end: number,
  surface: Surface,
): Ground {
  return groundOf(surface, (x, y) => {
    const index = Math.floor(x / PROFILE_SPACING);
    const part = x / PROFILE_SPACING - index;
    const a = index & (PROFILE_POINTS - 1);
    const b = (index + 1) & (PROFILE_POINTS - 1);
    const leftness = clamp(0.5 + (2 * y) / track, 0, 1);
    const onLeft = left[a] + part * (left[b] - left[a]);
    const onRight = right[a] + part * (right[b] - right[a]);
    return clamp((x - start) / (end - start), 0, 1) * (onRight + leftness * (onLeft - onRight));
  });
}

/** A bar across the road from x = `start`, m, whose faces lean back by a fifth of its height. */
export function kerb(
  start: number,
  length: number,
  height: number,
  leftOnly: boolean,
  surface: Surface,
): Ground {
  return groundOf(surface, (x, y) => {
    const inside = Math.min(x - start, start + length - x, leftOnly ? y : Infinity);
    return clamp(5 * inside, 0, height);
  });
}
