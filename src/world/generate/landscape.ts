// The land round the track: hills bent to meet it, then weathered.

import type { Random } from '../../math/random.ts';
import type { Grid } from '../grid.ts';
import { surveyCorridor, type Corridor } from './corridor.ts';
import type { Course } from './course.ts';
import { along, ease } from './curves.ts';
import { cutValleys, rainOn, slump, type Rain } from './erosion.ts';
import { blurred, createGrid, forEachNode, fractalNoise, refined, valueAt } from './fields.ts';
import type { HillSite } from './hills.ts';

/** On a 0.5 m grid, to cut rills into the valleys' sides and lay silt on their floors. */
const RAIN: Rain = { drops: 90_000, lifetime: 60, capacity: 0.06 };
/** Rise over run; 37°. */
const REPOSE = 0.75;

export interface Landscape {
  /** m, at 0.25 m. */
  readonly heights: Grid;
  /** m² of land that drains through each place. */
  readonly catchment: Grid;
}

/** 1 where the land is left to the weather, 0 on the track and the pads. */
function wildness(corridor: Corridor): Grid {
  const { left, toPad } = corridor;
  const values = left.map((offset, node) =>
    Math.min(ease(5, 12.5, Math.abs(offset)), ease(0, 7, toPad.values[node])),
  );
  return { ...toPad, values };
}

/**
 * Bends the land towards `wanted` m at the nodes where `built` is 1: broadly and then finely, by
 * `radii` in nodes, so that no long cutting shows.
 */
export function bendLand(
  land: Grid,
  built: Float32Array,
  wanted: Float32Array,
  radii: readonly number[],
): void {
  for (const radius of radii) {
    const misfit = built.map((weight, node) => weight * (wanted[node] - land.values[node]));
    const shift = blurred({ ...land, values: misfit }, radius).values;
    const support = blurred({ ...land, values: built }, radius).values;
    for (let node = 0; node < shift.length; node++) {
      land.values[node] += shift[node] / (support[node] + 0.1);
    }
  }
}

function meetTrack(land: Grid, corridor: Corridor, profile: readonly number[]): void {
  const { left, station, toPad } = corridor;
  const built = left.map((offset, node) => Number(Math.abs(offset) < 6 || toPad.values[node] < 1));
  const wanted = station.map((at, node) => (toPad.values[node] < 1 ? 0 : along(profile, at)));
  bendLand(land, built, wanted, [14, 8, 5, 3]);
}

export function shapeLandscape(course: Course, site: HillSite, random: Random): Landscape {
  const corridor = surveyCorridor(course, 1);
  const coarse = createGrid(1, site.hills);
  meetTrack(coarse, corridor, site.profile);

  const softness = wildness(corridor);
  const catchment = cutValleys(coarse, softness, random);
  slump(coarse, REPOSE, 12);
  const medium = refined(coarse);
  rainOn(medium, refined(softness), RAIN, random);
  slump(medium, REPOSE, 12);

  const heights = refined(medium);
  const tussocks = fractalNoise(random, 4, 2);
  forEachNode(heights, (node, x, y) => {
    heights.values[node] += 0.025 * tussocks(x, y) * valueAt(softness, x, y);
  });
  return { heights, catchment };
}
