import { createRandom } from '../../math/random.ts';
import { createCircuit, type Circuit } from '../circuit.ts';
import { roundToFile } from '../circuit-file.ts';
import { buildGantry, buildPits } from '../generate/facilities.ts';
import { enlarged, valueAt } from '../generate/fields.ts';
import { LandUse } from '../generate/plot.ts';
import { describeTrack, spotAt } from '../generate/road.ts';
import { growForest, planForest } from './forest.ts';
import { shapeLand } from './land.ts';
import { paintMasks } from './masks.ts';
import { buildRoadbed } from './roadbed.ts';
import { planRoute, ROAD_WIDTH } from './route.ts';
import { placeSigns } from './signs.ts';
import { laySlabs, placeYardProps } from './yard.ts';

/** m between the nodes of the ground. */
const CELL = 1;

/** The whole stage for a 32-bit seed. Takes a few seconds. */
export function generateRally(seed: number): Circuit {
  const route = planRoute(createRandom(seed, 'route'));
  const land = shapeLand(route, createRandom(seed, 'land'));
  const heights = enlarged(land.heights, land.heights.cell / CELL);
  buildRoadbed(heights, route, land.profile, createRandom(seed, 'roadbed'));
  roundToFile(heights);
  const forest = planForest(land, createRandom(seed, 'woods'));
  const masks = paintMasks(heights, land, route, forest, createRandom(seed, 'masks'));

  const plot = new LandUse(heights, route);
  buildGantry(plot);
  buildPits(plot, createRandom(seed, 'facilities'));
  placeSigns(plot);
  growForest(plot, land, forest, createRandom(seed, 'forest'));

  const { startStraight, tarmac, fastSection, hairpins, crests } = route;
  const features = [startStraight, tarmac, fastSection, ...hairpins, ...crests];
  const data = {
    seed,
    heights,
    ...masks,
    stones: [],
    slabs: laySlabs(route),
    pads: Object.values(route.pads).map((pad) => ({ ...pad, height: 0 })),
    features: features.toSorted((a, b) => a.from - b.from),
    track: describeTrack(
      route,
      ROAD_WIDTH,
      (x, y) => valueAt(heights, x, y),
      () => 0,
    ),
    start: spotAt(route, 0, 0),
    solids: plot.solids,
    props: placeYardProps(route),
  };
  return createCircuit(data, 'rally');
}
