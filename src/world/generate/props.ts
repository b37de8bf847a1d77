// Loose things beside the track, placed from its curvature: cones round the apexes, bales where a
// car would run wide, and marker posts along the rest.

import { norm } from '../../math/elementary.ts';
import type { CircuitProp } from '../circuit.ts';
import { storedHeight } from '../circuit-file.ts';
import type { Spot } from '../world.ts';
import { presence } from './course.ts';
import { ease, mix } from './curves.ts';
import { forNodesNear, slopeAt } from './fields.ts';
import { LAP_LENGTH } from './layout.ts';
import { separation } from './plane.ts';
import { uprightPose, type LandUse } from './plot.ts';
import { bends, spotAt } from './road.ts';
import { BERM } from './roadbed.ts';

const PROP_COUNT = 145;

type Design = { [Kind in CircuitProp['kind']]: Omit<CircuitProp & { kind: Kind }, 'pose'> };

const DESIGNS: Design = {
  bale: { kind: 'bale', shape: { type: 'box', size: [1, 0.5, 0.42] }, mass: 22 },
  cone: { kind: 'cone', shape: { type: 'cone', radius: 0.2, length: 0.6 }, mass: 3 },
  markerPost: { kind: 'markerPost', shape: { type: 'box', size: [0.14, 0.14, 0.9] }, mass: 4 },
  crate: { kind: 'crate', shape: { type: 'box', size: [0.7, 0.7, 0.7] }, mass: 12 },
};

/** m of exactly level ground round a prop's outline: the reach of the ground's spline. */
const SEAT_MARGIN = 0.55;
/** m over which a seat blends into the ground round it. */
const SEAT_BLEND = 0.7;
/** m from the centre line. */
const VERGE = 5.7;
/** 1/m; anything straighter is not marked as a corner. */
const CORNER_CURVATURE = 1 / 50;

/** Upright on ground that is `z` m high, and on top of `tier` others of its kind. */
export function standingProp(
  kind: CircuitProp['kind'],
  spot: Spot,
  z: number,
  tier: number = 0,
): CircuitProp {
  const { shape } = DESIGNS[kind];
  const height = shape.type === 'box' ? shape.size[2] : shape.length;
  return { ...DESIGNS[kind], pose: uprightPose(spot, z + (tier + 0.5) * height) };
}

/** Digs a level seat and stands a prop on it, unless the place is taken or too steep. */
function seat(plot: LandUse, kind: CircuitProp['kind'], spot: Spot): CircuitProp[] {
  const { shape } = DESIGNS[kind];
  const radius = shape.type === 'box' ? norm(shape.size.slice(0, 2)) / 2 : shape.radius;
  const level = radius + SEAT_MARGIN;
  // Two claims that only touch keep each blend off the other's level part.
  const claim = level + SEAT_BLEND / 2;
  const { heights } = plot;
  const steep = slopeAt(heights, spot.x, spot.y) > 0.25;
  if (steep || !plot.isFree(spot, claim) || plot.toPad(spot) < level + SEAT_BLEND + 0.6) return [];

  const z = storedHeight(plot.heightAt(spot));
  forNodesNear(heights, spot.x, spot.y, level + SEAT_BLEND, (node, x, y) => {
    const weight = ease(level + SEAT_BLEND, level, separation(spot, { x, y }));
    heights.values[node] = mix(heights.values[node], z, weight);
  });
  plot.claim(spot, claim);
  return [standingProp(kind, spot, z)];
}

/** Changes the heights, so it comes before anything else is stood on them. */
export function placeProps(plot: LandUse): CircuitProp[] {
  const { course } = plot;
  const props: CircuitProp[] = [];
  const place = (kind: CircuitProp['kind'], station: number, left: number): void => {
    if (props.length < PROP_COUNT) props.push(...seat(plot, kind, spotAt(course, station, left)));
  };
  for (const { from, to } of bends(course.curvature, CORNER_CURVATURE)) {
    const apex = (from + to) / 2;
    const inside = Math.sign(course.curvature[Math.round(apex)]);
    const cones = Math.min(2, Math.floor((to - from) / 12));
    for (let i = -cones; i <= cones; i++) place('cone', apex + 4.5 * i, inside * VERGE);
    for (let i = 0; i < 5; i++) place('bale', to - 6 + 3.2 * i, -inside * (BERM.crest + 0.3));
  }
  // Each round fills the gaps of the last, so the posts stay evenly spread whenever they run out.
  const pitch = LAP_LENGTH / 22;
  for (const phase of [0, 0.5, 0.25, 0.75]) {
    for (let station = phase * pitch; station < LAP_LENGTH; station += pitch) {
      const { startStraight, tabletop } = course.spans;
      if (presence(startStraight, station, 4) + presence(tabletop, station, 1) > 0) continue;
      const bending = course.curvature[Math.floor(station)];
      for (const side of [-1, 1]) {
        const outside = side * bending < -CORNER_CURVATURE;
        place('markerPost', station, side * (outside ? BERM.crest + 0.3 : VERGE));
      }
    }
  }
  return props;
}
