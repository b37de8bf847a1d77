// Trees, boulders and logs.

import { atan2, cos, sin } from '../../math/elementary.ts';
import { fromRpy } from '../../math/quat.ts';
import { between, type Random } from '../../math/random.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { halfExtent, type Grid } from '../grid.ts';
import type { Spot } from '../world.ts';
import { ease, mix } from './curves.ts';
import { fractalNoise, slopeAt, valueAt, type ScalarField } from './fields.ts';
import { offsetFrom } from './plane.ts';
import { uprightPose, type LandUse } from './plot.ts';
import { spotAt, type Road } from './road.ts';
import { insideFence } from './walls.ts';

/** Trees make up the number. */
const SOLID_COUNT = 2000;
const BOULDER_COUNT = 230;
const LOG_COUNT = 50;
/** m from the centre line that wild things keep, so that a small mistake is not a crash. */
const RUN_OFF = 10.5;
/** A bound on every search for places, far above what any of them needs. */
const MOST_TRIES = 400_000;

/** Offers `place` random spots, as often as `chance` says, until it has taken `count` of them. */
export function scatter(
  plot: LandUse<Road>,
  count: number,
  chance: ScalarField,
  random: Random,
  place: (spot: Spot) => boolean,
): void {
  const reach = halfExtent(plot.heights) - 1;
  for (let tries = 0, placed = 0; placed < count && tries < MOST_TRIES; tries++) {
    const x = between(random, -reach, reach);
    const y = between(random, -reach, reach);
    if (random() >= chance(x, y)) continue;
    if (place({ x, y, heading: between(random, -Math.PI, Math.PI) })) placed++;
  }
}

/** Whether a disc is free, off the pads, and `runOff` m clear of the centre line. */
export function isWild(
  plot: LandUse<Road>,
  spot: Spot,
  radius: number,
  runOff: number = RUN_OFF,
): boolean {
  return (
    plot.toPad(spot) > 3 + radius &&
    plot.isOffTrack(spot, runOff + radius) &&
    plot.isFree(spot, radius)
  );
}

/** Points spiralling evenly over a squashed ball, each pulled in at random, to the millimetre. */
export function boulderHull(radius: number, random: Random): Vec3[] {
  const count = 18;
  const goldenAngle = Math.PI * (3 - Math.sqrt(5));
  const [breadth, height] = [between(random, 0.65, 0.95), between(random, 0.6, 0.85)];
  return Array.from({ length: count }, (_, i) => {
    const z = 1 - (2 * i + 1) / count;
    const ring = Math.sqrt(1 - z * z);
    const angle = i * goldenAngle + between(random, -0.25, 0.25);
    const millimetres = 1000 * radius * between(random, 0.8, 1);
    const [x, y] = [ring * cos(angle), ring * sin(angle) * breadth];
    const round = (part: number): number => Math.round(part * millimetres) / 1000;
    return [round(x), round(y), round(z * height)];
  });
}

export function bedBoulder(plot: LandUse<Road>, spot: Spot, radius: number, random: Random): void {
  const slope = slopeAt(plot.heights, spot.x, spot.y);
  const pose = uprightPose(spot, plot.heightAt(spot) + radius * (0.2 - 0.4 * slope));
  const points = boulderHull(radius, random);
  plot.solids.push({ kind: 'boulder', shape: { type: 'hull', points }, pose });
  plot.claim(spot, radius);
}

/** Boulders flank the rock garden; the rest lie in fields, mostly on steep ground. */
function placeBoulders(plot: LandUse, random: Random): void {
  const { from, to } = plot.course.spans.rockGarden;
  for (let station = from - 3; station <= to + 3; station += 1.5) {
    for (const side of [-1, 1]) {
      const radius = between(random, 0.6, 1.4);
      const spot = spotAt(plot.course, station, side * (radius + between(random, 5.8, 9)));
      const turned = { ...spot, heading: between(random, -Math.PI, Math.PI) };
      if (plot.isFree(spot, radius)) bedBoulder(plot, turned, radius, random);
    }
  }
  const fields = fractalNoise(random, 34, 2);
  const chance: ScalarField = (x, y) =>
    0.004 + ease(0.25, 0.7, fields(x, y)) * ease(0.1, 0.55, slopeAt(plot.heights, x, y));
  scatter(plot, BOULDER_COUNT, chance, random, (spot) => {
    const radius = mix(0.55, 2.3, random() * random());
    if (!isWild(plot, spot, radius)) return false;
    bedBoulder(plot, spot, radius, random);
    return true;
  });
}

/** `room` is the longest log in m that may lie there. */
export function layLog(plot: LandUse<Road>, spot: Spot, room: number, random: Random): boolean {
  const [radius, span] = [between(random, 0.2, 0.34), between(random, 3, 6)];
  if (room < span || !isWild(plot, spot, span / 2 + radius)) return false;
  const [tail, head] = [-0.5, 0.5].map((end) =>
    plot.heightAt(offsetFrom(spot, spot.heading, end * span, 0)),
  );
  const middle = (tail + head) / 2;
  const bridgesOrSinks = Math.abs(plot.heightAt(spot) - middle) > 0.25 * radius;
  if (bridgesOrSinks) return false;
  const pitch = Math.PI / 2 - atan2(head - tail, span);
  plot.solids.push({
    kind: 'log',
    shape: { type: 'cylinder', radius, length: span },
    pose: {
      position: [spot.x, spot.y, middle + 0.7 * radius],
      quaternion: fromRpy([0, pitch, spot.heading]),
    },
  });
  plot.claimStrip(spot, span, 2 * radius);
  return true;
}

export function growNature(plot: LandUse, catchment: Grid, random: Random): void {
  placeBoulders(plot, random);

  // Woods with glades in them, thicker towards the fence, and a few lone trees in the open.
  const woods = fractalNoise(random, 75, 3, 0.55);
  const wooded: ScalarField = (x, y) =>
    ease(0.12, 0.5, woods(x, y) + 0.22 * ease(22, 4, insideFence({ x, y })));
  const fertile: ScalarField = (x, y) =>
    (0.012 + wooded(x, y)) *
    ease(0.68, 0.45, slopeAt(plot.heights, x, y)) *
    ease(120, 40, valueAt(catchment, x, y));

  scatter(plot, LOG_COUNT, fertile, random, (spot) =>
    layLog(plot, spot, insideFence(spot), random),
  );
  scatter(plot, SOLID_COUNT - plot.solids.length, fertile, random, (spot) => {
    // Trees grow tallest in the heart of a wood.
    const maturity = random() * mix(0.55, 1, wooded(spot.x, spot.y));
    const room = mix(0.9, 1.6, maturity);
    if (!isWild(plot, spot, room)) return false;
    plot.standCylinder('tree', spot, mix(0.13, 0.36, maturity), mix(3.5, 9, maturity));
    plot.claim(spot, room);
    return true;
  });
}
