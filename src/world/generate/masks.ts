// What the ground is made of at each node.

import type { Random } from '../../math/random.ts';
import type { CircuitData } from '../circuit.ts';
import { CORRIDOR_REACH, type Corridor } from './corridor.ts';
import { presence, TRACK_WIDTH, type Course } from './course.ts';
import { along, ease, smoothed } from './curves.ts';
import { blurred, forEachNode, fractalNoise, slopeAt, valueAt } from './fields.ts';
import type { Landscape } from './landscape.ts';
import { inRut } from './roadbed.ts';

/** Shares are multiples of this, out of 255: finer than the eye can tell, and it packs better. */
const SHARE_STEP = 15;

function toShare(fraction: number, whole: number): number {
  return SHARE_STEP * Math.round((fraction * whole) / SHARE_STEP);
}

export function paintMasks(
  { heights, catchment }: Landscape,
  corridor: Corridor,
  course: Course,
  random: Random,
): Pick<CircuitData, 'surfaces' | 'racingLine'> {
  const [meadow, packedDirt, looseDirt, gravel, rock, racingLine] = Array.from(
    { length: 6 },
    () => new Uint8Array(heights.values.length),
  );
  const ragged = fractalNoise(random, 5, 3, 0.6);
  const patches = fractalNoise(random, 38, 2);
  const streams = blurred(catchment, 1, 1);
  const bending = smoothed(course.curvature, 16);
  const edge = TRACK_WIDTH / 2;

  forEachNode(heights, (node, x, y) => {
    const fray = ragged(x, y);
    const patch = patches(x, y);
    const slope = slopeAt(heights, x, y) + 0.06 * fray + 0.09 * patch;
    const stream = valueAt(streams, x, y) * (1 + 0.35 * fray);
    const toPad = corridor.toPad.values[node] + 0.7 * fray;
    const left = corridor.left[node];
    const wild = ease(edge + 3, CORRIDOR_REACH, Math.abs(left)) * ease(2, 7, toPad);

    // Layers, each covering a fraction of those under it: rock, gravel, packed, loose, meadow.
    let stony = wild * ease(0.6, 0.76, slope);
    let gravelly = Math.max(wild * 0.87 * ease(70, 260, stream), ease(1.6, 0.4, toPad));
    let loose = Math.max(wild * ease(0.48, 0.68, slope), ease(3.5, 0.5, toPad));
    let packed = 0;
    if (Math.abs(left) < CORRIDOR_REACH) {
      const station = corridor.station[node];
      const aside = Math.abs(left) + 0.55 * fray;
      const fromLine = left - along(course.lineOffset, station);
      // Cars throw dirt to the outside of corners.
      const thrown = 2.6 * ease(0, 0.05, -Math.sign(left) * along(bending, station));
      const garden = presence(course.spans.rockGarden, station + 1.5 * fray, 3);
      const washboard = presence(course.spans.washboard, station + 1.5 * fray, 4);
      const swept = ease(3, 1.6, Math.abs(fromLine));
      loose = Math.max(loose, ease(edge + 2 + thrown, edge + 0.4 + thrown / 2, aside));
      packed = Math.max(swept, ease(edge + 0.5, edge - 1.1, aside));
      gravelly *= ease(edge, edge + 1.5, aside);
      gravelly = Math.max(
        gravelly,
        ease(edge + 2, edge, aside) * (garden + washboard * (1 - 0.7 * swept)),
      );
      stony = Math.max(stony, garden * ease(edge + 1, edge - 0.5, aside) * (0.8 + 0.15 * fray));
      const trodden = 0.45 * ease(2, 0.9, Math.abs(fromLine)) + 0.55 * inRut(fromLine);
      racingLine[node] = toShare(trodden, 255);
    }
    let rest = 255;
    rest -= rock[node] = toShare(stony, rest);
    rest -= gravel[node] = toShare(Math.min(1, gravelly), rest);
    rest -= packedDirt[node] = toShare(packed, rest);
    rest -= looseDirt[node] = toShare(loose, rest);
    meadow[node] = rest;
  });
  return { surfaces: { meadow, packedDirt, looseDirt, gravel, rock }, racingLine };
}
