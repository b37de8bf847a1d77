// Trees, boulders and logs.

import type { Random } from '../../math/random.ts';
import { ease, mix } from '../generate/curves.ts';
import {
  createGrid,
  fractalNoise,
  slopeAt,
  valueAt,
  type ScalarField,
} from '../generate/fields.ts';
import { bedBoulder, isWild, layLog, scatter } from '../generate/nature.ts';
import type { LandUse } from '../generate/plot.ts';
import { FAR_OFF, type RallyLand } from './land.ts';
import { LAND_SIZE, type Route } from './route.ts';

const COUNTS = { trees: 26_000, boulders: 500, logs: 200 };
/** m from the centre line that trunks and boulders keep: just beyond the ditch. */
const RUN_OFF = 7.5;
/** m from the road within which the forest is at its thickest. */
const THICK_WITHIN = 35;
/** The share of that thickness which is left far off. */
const FAR_THICKNESS = 0.2;

/** From 0 in a glade to 1 under trees. Glades are fewer by the road, and gullies stay open. */
export function planForest({ toRoad, catchment }: RallyLand, random: Random): ScalarField {
  const woods = fractalNoise(random, 330, 3, 0.55);
  const wooded: ScalarField = (x, y) =>
    ease(-0.22, 0.08, woods(x, y) + 0.3 * ease(120, 20, valueAt(toRoad, x, y))) *
    ease(120_000, 35_000, valueAt(catchment, x, y));
  const grid = createGrid(toRoad.cell, wooded, LAND_SIZE);
  return (x, y) => valueAt(grid, x, y);
}

export function growForest(
  plot: LandUse<Route>,
  land: RallyLand,
  forest: ScalarField,
  random: Random,
): void {
  const nearRoad: ScalarField = (x, y) => {
    const nearness = ease(FAR_OFF, THICK_WITHIN, valueAt(land.toRoad, x, y));
    return nearness * nearness;
  };
  const rocky: ScalarField = (x, y) =>
    (0.02 + nearRoad(x, y)) * mix(0.15, 1, ease(0.1, 0.35, slopeAt(land.heights, x, y)));
  scatter(plot, COUNTS.boulders, rocky, random, (spot) => {
    const radius = mix(0.55, 2.3, random() * random());
    if (!isWild(plot, spot, radius, RUN_OFF + 1)) return false;
    bedBoulder(plot, spot, radius, random);
    return true;
  });

  const littered: ScalarField = (x, y) => forest(x, y) * ease(60, 25, valueAt(land.toRoad, x, y));
  scatter(plot, COUNTS.logs, littered, random, (spot) => layLog(plot, spot, Infinity, random));

  const fertile: ScalarField = (x, y) =>
    mix(0.02, 1, forest(x, y)) * mix(FAR_THICKNESS, 1, nearRoad(x, y));
  scatter(plot, COUNTS.trees, fertile, random, (spot) => {
    const maturity = mix(0.15, 1, random()) * mix(0.5, 1, forest(spot.x, spot.y));
    const room = mix(1, 1.8, maturity);
    if (!isWild(plot, spot, room, RUN_OFF)) return false;
    plot.standCylinder('tree', spot, mix(0.13, 0.38, maturity), mix(4, 12, maturity));
    plot.claim(spot, room);
    return true;
  });
}
