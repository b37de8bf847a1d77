import { createRandom } from '../../math/random.ts';
import { createCircuit, type Circuit } from '../circuit.ts';
import { HEIGHT_STEP } from '../circuit-file.ts';
import { Terrain } from '../terrain.ts';
import type { Track } from '../world.ts';
import { surveyCorridor } from './corridor.ts';
import { planCourse, spotAt, TRACK_WIDTH, type Course } from './course.ts';
import { buildFacilities } from './facilities.ts';
import { chooseSite } from './hills.ts';
import { shapeLandscape } from './landscape.ts';
import { paintMasks } from './masks.ts';
import { growNature } from './nature.ts';
import { Plot } from './plot.ts';
import { placeProps } from './props.ts';
import { buildRoadbed, roughnessAt, scatterStones } from './roadbed.ts';
import { buildBarriers, buildFence, buildTyreWalls } from './walls.ts';

/** The seed of the circuit that is shipped. */
export const BUNDLED_SEED = 8;

function describeTrack(course: Course, terrain: Terrain): Track {
  const points = course.x.map((x, station) => {
    const y = course.y[station];
    return {
      position: [x, y, terrain.height(x, y)] as const,
      lineOffset: course.lineOffset[station],
      roughness: roughnessAt(course, station),
    };
  });
  return { points, spacing: 1, width: TRACK_WIDTH };
}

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

  const plot = new Plot(heights, course);
  const props = placeProps(plot);
  // From here on the ground is exactly what the file will hold.
  heights.values.set(heights.values.map((z) => HEIGHT_STEP * Math.round(z / HEIGHT_STEP)));
  buildFacilities(plot, createRandom(seed, 'facilities'));
  buildTyreWalls(plot);
  buildBarriers(plot);
  buildFence(plot);
  growNature(plot, landscape.catchment, createRandom(seed, 'nature'));

  return createCircuit({
    seed,
    heights,
    ...masks,
    stones,
    pads: Object.values(course.pads).map((pad) => ({ ...pad, height: 0 })),
    features: [...Object.values(course.spans), ...course.berms].toSorted((a, b) => a.from - b.from),
    track: describeTrack(course, new Terrain(heights, masks.surfaces, stones)),
    start: spotAt(course, 0, 0),
    solids: plot.solids,
    props,
  });
}
