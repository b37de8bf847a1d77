// The land, and the road's height along the stage. It is shaped on coarse grids, for speed.

import { cos } from '../../math/elementary.ts';
import type { Random } from '../../math/random.ts';
import { forNodesAround, forNodesBeside } from '../generate/corridor.ts';
import { along, ease } from '../generate/curves.ts';
import { cutValleys, slump } from '../generate/erosion.ts';
import {
  createGrid,
  enlarged,
  forEachNode,
  forNodesNear,
  fractalNoise,
  valueAt,
  type ScalarField,
} from '../generate/fields.ts';
import { earthworks, gradeProfile, type HillSite } from '../generate/hills.ts';
import { bendLand } from '../generate/landscape.ts';
import { separation } from '../generate/plane.ts';
import { spotAt } from '../generate/road.ts';
import type { Grid } from '../grid.ts';
import { LAND_SIZE, presence, type Route } from './route.ts';

/** m between nodes, while streams cut their valleys. */
const COARSE_CELL = 16;
/** m between the nodes that hold the distance to the road. */
const DISTANCE_CELL = 8;
/** m. The hill that the hairpins climb; its top is `beyond` along the road from the tarmac's end. */
const HILL = { height: 60, radius: 600, beyond: 220 };
const SITES_TRIED = 8;
/** A crest's height over its length. */
const CREST_RISE = 1 / 34;
/** Rise over run. */
const REPOSE = 0.7;
/** m from the road, beyond which nothing depends on the distance. */
export const FAR_OFF = 200;

export interface RallyLand {
  /** m, at 4 m. */
  readonly heights: Grid;
  /** m, the centre line's z at each metre. */
  readonly profile: readonly number[];
  /** m² of land that drains through each place. */
  readonly catchment: Grid;
  /** m to the road or a pad, roughly, and held at `FAR_OFF`. */
  readonly toRoad: Grid;
}

/** Rolling country with one hill for the stage, in a ring of higher ground that closes the view. */
function raiseHills(route: Route, random: Random): ScalarField {
  const warpX = fractalNoise(random, 500, 2);
  const warpY = fractalNoise(random, 500, 2);
  const rolling = fractalNoise(random, 820, 5, 0.45);
  const summits = fractalNoise(random, 520, 2);
  const top = spotAt(route, route.tarmac.to + HILL.beyond, 0);
  return (x, y) => {
    const warped = { x: x + 55 * warpX(x, y), y: y + 55 * warpY(x, y) };
    const outward = Math.max(Math.abs(warped.x), Math.abs(warped.y));
    const ring = (42 + 30 * summits(warped.x, warped.y)) * ease(780, 1120, outward);
    const hill = HILL.height * ease(HILL.radius, 0, separation(warped, top));
    return 26 * rolling(warped.x, warped.y) + hill + ring;
  };
}

function crestHeight({ crests }: Route, station: number): number {
  const crest = crests.find(({ from, to }) => station > from && station < to);
  if (!crest) return 0;
  const length = crest.to - crest.from;
  return (CREST_RISE * length * (1 - cos((2 * Math.PI * (station - crest.from)) / length))) / 2;
}

/** Of several landscapes, the one that needs the least digging. */
function chooseSite(route: Route, random: Random): HillSite {
  const freedom = route.x.map((_, i) => 1 - presence(route.startStraight, i, 50));
  const candidates = Array.from({ length: SITES_TRIED }, () => {
    const raw = raiseHills(route, random);
    const natural = route.x.map((x, i) => raw(x, route.y[i]));
    const graded = gradeProfile(natural, freedom);
    const { datum, digging } = earthworks(natural, graded);
    const hills: ScalarField = (x, y) => raw(x, y) - datum;
    return { hills, profile: graded.map((z, i) => z + crestHeight(route, i)), digging };
  });
  return candidates.reduce((best, other) => (other.digging < best.digging ? other : best));
}

function meetRoad(
  land: Grid,
  route: Route,
  profile: readonly number[],
  radii: readonly number[],
): void {
  const built = new Float32Array(land.values.length);
  const wanted = new Float32Array(land.values.length);
  forNodesBeside(route, land, Math.max(8, land.cell), (node, station) => {
    built[node] = 1;
    wanted[node] = along(profile, station);
  });
  for (const pad of Object.values(route.pads)) {
    forNodesAround(pad, land, land.cell, (node, distance) => {
      if (distance < land.cell) built[node] = 1;
    });
  }
  bendLand(land, built, wanted, radii);
}

function distancesTo(route: Route): Grid {
  const grid = createGrid(DISTANCE_CELL, undefined, LAND_SIZE);
  const { values } = grid;
  values.fill(FAR_OFF);
  for (let station = 0; station < route.x.length; station += DISTANCE_CELL) {
    const point = { x: route.x[station], y: route.y[station] };
    forNodesNear(grid, point.x, point.y, FAR_OFF, (node, x, y) => {
      values[node] = Math.min(values[node], separation(point, { x, y }));
    });
  }
  forNodesAround(route.pads.yard, grid, FAR_OFF, (node, distance) => {
    values[node] = Math.min(values[node], Math.max(0, distance));
  });
  return grid;
}

export function shapeLand(route: Route, random: Random): RallyLand {
  const { hills, profile } = chooseSite(route, random);
  const toRoad = distancesTo(route);
  const coarse = createGrid(COARSE_CELL, hills, LAND_SIZE);
  meetRoad(coarse, route, profile, [7, 4, 2, 1]);
  const softness = createGrid(
    COARSE_CELL,
    (x, y) => 0.7 * ease(20, 130, valueAt(toRoad, x, y)),
    LAND_SIZE,
  );
  const catchment = cutValleys(coarse, softness, random);
  slump(coarse, REPOSE, 6);

  const heights = enlarged(coarse, 4);
  const hummocks = fractalNoise(random, 42, 2, 0.4);
  forEachNode(heights, (node, x, y) => {
    const wild = 0.5 + 0.5 * ease(8, 40, valueAt(toRoad, x, y));
    heights.values[node] += 1.1 * wild * hummocks(x, y);
  });
  meetRoad(heights, route, profile, [5, 3, 2]);
  return { heights, profile, catchment, toRoad };
}
