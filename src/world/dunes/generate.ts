// The sand world: a field of dunes, with a marked trail that crosses a muddy pan.

import { createRandom, type Random } from '../../math/random.ts';
import { createCircuit, type Circuit } from '../circuit.ts';
import { storedHeight } from '../circuit-file.ts';
import { ease, mix } from '../generate/curves.ts';
import { forEachNode, fractalNoise, type ScalarField } from '../generate/fields.ts';
import { separation } from '../generate/plane.ts';
import type { Grid } from '../grid.ts';
import { Terrain } from '../terrain.ts';
import { markTrail, scatterBoulders } from './things.ts';
import { distancesTo, planTrail, TRAIL_WIDTH, type Trail } from './trail.ts';

const LATTICE = { count: 513, cell: 0.5 };

/** m: from crest to crest, and the height of the tallest. */
const WAVELENGTH = 46;
const TALLEST = 6;
/** The share of a wavelength that the wind climbs. The rest is the slip face. */
const WINDWARD = 0.72;
/** The share of their height that dunes keep on the trail. Sand leaves little grip for a climb. */
const TRAIL_RELIEF = 0.14;

/** Where the pan lies, as a share of the lap, and the radii of its clay and its loam in m. */
const PAN = { along: 0.22, clay: 13, loam: 24 };

/** m above the hollows: ridges across the wind, which meander and break up. */
function duneField(random: Random): ScalarField {
  const meander = fractalNoise(random, 85, 2, 0.4);
  const size = fractalNoise(random, 70, 1);
  return (x, y) => {
    const phase = (0.8 * x + 0.6 * y) / WAVELENGTH + 0.6 * meander(x, y);
    const place = phase - Math.floor(phase);
    const profile = place < WINDWARD ? ease(0, WINDWARD, place) : ease(1, WINDWARD, place);
    return TALLEST * profile * mix(0.25, 1, ease(-0.6, 0.5, size(x, y)));
  };
}

function shapeGround(
  trail: Trail,
  toTrail: Grid,
  random: Random,
): Pick<Circuit, 'heights' | 'surfaces'> {
  const nodes = toTrail.values.length;
  const heights = { ...LATTICE, values: new Float32Array(nodes) };
  const [drySand, loam, clay] = [0, 1, 2].map(() => new Uint8Array(nodes));
  const dunes = duneField(random);
  const swell = fractalNoise(random, 150, 1);
  const ragged = fractalNoise(random, 14, 3);
  const pan = trail[Math.round(PAN.along * trail.length)];
  const [start] = trail;

  forEachNode(heights, (node, x, y) => {
    const toPan = separation({ x, y }, pan);
    const toStart = separation({ x, y }, start);
    const relief = mix(TRAIL_RELIEF, 1, ease(TRAIL_WIDTH / 2, 30, toTrail.values[node]));
    const open = relief * dunes(x, y) + 1.2 * swell(x, y);
    const levelled = mix(1.2 * swell(start.x, start.y), open, ease(7, 34, toStart));
    const z = mix(1.2 * swell(pan.x, pan.y) - 0.2, levelled, ease(PAN.clay, 55, toPan));
    heights.values[node] = storedHeight(z);

    const shore = toPan < 2 * PAN.loam ? toPan + 4.5 * ragged(x, y) : toPan;
    clay[node] = Math.round(255 * ease(PAN.clay + 1.5, PAN.clay - 1.5, shore));
    loam[node] = Math.round((255 - clay[node]) * ease(PAN.loam + 3, PAN.loam - 3, shore));
    drySand[node] = 255 - clay[node] - loam[node];
  });
  return { heights, surfaces: { drySand, loam, clay } };
}

/** The whole world for a 32-bit seed. */
export function generateDunes(seed: number): Circuit {
  const trail = planTrail(createRandom(seed, 'trail'));
  const toTrail = distancesTo(trail, LATTICE);
  const { heights, surfaces } = shapeGround(trail, toTrail, createRandom(seed, 'dunes'));
  const terrain = new Terrain(heights, surfaces, []);
  const points = trail.map(({ x, y }) => {
    return { position: [x, y, terrain.height(x, y)] as const, lineOffset: 0, roughness: 0 };
  });
  const { flags, posts } = markTrail(trail, terrain);
  const boulders = scatterBoulders(toTrail, terrain, createRandom(seed, 'boulders'));
  const data = {
    seed,
    heights,
    surfaces,
    racingLine: new Uint8Array(heights.values.length),
    stones: [],
    pads: [],
    features: [],
    track: { points, spacing: 1, width: TRAIL_WIDTH },
    start: trail[0],
    solids: [...flags, ...boulders],
    props: posts,
  };
  return createCircuit(data, 'sand');
}
