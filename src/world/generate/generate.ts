import { createRandom } from '../../math/random.ts';
import { createCircuit, type Circuit } from '../circuit.ts';
import { roundToFile } from '../circuit-file.ts';
import { Terrain } from '../terrain.ts';
import { surveyCorridor } from './corridor.ts';
import { planCourse, TRACK_WIDTH } from './course.ts';
import { buildFacilities } from './facilities.ts';
import { chooseSite } from './hills.ts';
import { shapeLandscape } from './landscape.ts';
import { paintMasks } from './masks.ts';
import { growNature } from './nature.ts';
import { LandUse } from './plot.ts';
import { placeProps } from './props.ts';
import { describeTrack, spotAt } from './road.ts';
import { buildRoadbed, roughnessAt, scatterStones } from './roadbed.ts';
import { buildBarriers, buildFence, buildTyreWalls } from './walls.ts';

/** The seed of the circuit that is shipped. */
export const BUNDLED_SEED = 8;

/** The whole circuit for a 32-bit seed. Takes a few seconds. */
export function generateCircuit(seed: number): Circuit {
  const course = planCourse(createRandom(seed, 'course'));
  const site = chooseSite(course, createRandom(seed, 'hills'));
  const landscape = shapeLandscape(course, site, createRandom(seed, 'erosion'));
  const { heights } = landscape;
  const corridor = surveyCorridor(course, heights.cell);
  buildRoadbed(heights, corridor, course, site.profile, createRandom(seed, 'roadbed'));
  const stones = scatterStones(course, createRandom(seed, 'stones'));
  const masks = paintMasks(landscape, corridor, course, createRandom(seed, 'masks'));

  const plot = new LandUse(heights, course);
  const props = placeProps(plot);
  roundToFile(heights);
  buildFacilities(plot, createRandom(seed, 'facilities'));
  buildTyreWalls(plot);
  buildBarriers(plot);
  buildFence(plot);
  growNature(plot, landscape.catchment, createRandom(seed, 'nature'));

  const terrain = new Terrain(heights, masks.surfaces, stones);
  return createCircuit({
    seed,
    heights,
    ...masks,
    stones,
    pads: Object.values(course.pads).map((pad) => ({ ...pad, height: 0 })),
    features: [...Object.values(course.spans), ...course.berms].toSorted((a, b) => a.from - b.from),
    track: describeTrack(
      course,
      TRACK_WIDTH,
      (x, y) => terrain.height(x, y),
      (station) => roughnessAt(course, station),
    ),
    start: spotAt(course, 0, 0),
    solids: plot.solids,
    props,
  });
}
