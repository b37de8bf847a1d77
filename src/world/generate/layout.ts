// The circuit's centre line in plan, and the rules that it keeps.

import { below, type Random } from '../../math/random.ts';
import {
  drawLoop,
  evenlySpaced,
  keepsApart,
  outline,
  type Leg,
  type LoopRules,
  type RoadCorner,
} from './loop.ts';
import { bearing, offsetFrom, type Point } from './plane.ts';

/** m. The centre line has one point a metre. */
export const LAP_LENGTH = 770;

/** Anticlockwise. Straight i runs from corner i to the next. */
const FIRST_SKETCH: readonly RoadCorner[] = [
  { x: -78, y: -76, radius: 24 },
  { x: 84, y: -76, radius: 28 },
  { x: 96, y: 66, radius: 26 },
  { x: 52, y: 96, radius: 19 },
  { x: 30, y: -14, radius: 14.4 },
  { x: -6, y: -10, radius: 17 },
  { x: -6, y: 36, radius: 32 },
  { x: -30, y: 84, radius: 22 },
  { x: -98, y: 72, radius: 18 },
  { x: -72, y: -6, radius: 36 },
  { x: -100, y: -46, radius: 24 },
];

/** Which straight carries what, and its least length in m. */
const STRAIGHTS = {
  startStraight: { index: 0, least: 104 },
  tabletop: { index: 1, least: 88 },
  whoops: { index: 3, least: 54 },
  washboard: { index: 7, least: 28 },
  rockGarden: { index: 8, least: 36 },
} as const;

export type StraightName = keyof typeof STRAIGHTS;

/** The corner that keeps its radius, so that every circuit has a hairpin. */
const HAIRPIN = 4;
/** m */
const RADII = { least: 16, most: 48 };
/** rad; a corner that turns less is no corner. */
const LEAST_TURN = 0.45;
/** m from the origin along either axis, which leaves a belt of land inside the fence. */
const TRACK_BOUND = 102;
const PAD_BOUND = 113;
/** m between parts of the lap, which leaves room for both their verges. */
const LEAST_GAP = 29;
/** m from the start line, along the track and across it, kept free for the pads. */
const GROUNDS = { along: 40, infield: 44, outfield: 24, margin: 14 };

export interface CircuitLayout {
  /** The centre line from the start line on. */
  readonly points: readonly Point[];
  /** Where the middle of each straight is, in m from the start line. */
  readonly middles: Readonly<Record<StraightName, number>>;
  /** +1 if the infield is on the driver's left, −1 if on the right. */
  readonly infield: number;
}

function within(point: Point, bound: number): boolean {
  return Math.abs(point.x) <= bound && Math.abs(point.y) <= bound;
}

function leavesRoomForPads(points: readonly Point[]): boolean {
  const { along, infield, outfield, margin } = GROUNDS;
  const heading = bearing(points[0], points[1]);
  const insideFence = [-along, along].every((ahead) =>
    within(offsetFrom(points[0], heading, ahead, -outfield), PAD_BOUND),
  );
  const crossesPads = points.some((point) => {
    const local = offsetFrom(
      { x: 0, y: 0 },
      -heading,
      point.x - points[0].x,
      point.y - points[0].y,
    );
    return Math.abs(local.x) < along + margin && local.y > 1 && local.y < infield + margin;
  });
  return insideFence && !crossesPads;
}

function obeysRules(legs: readonly Leg[]): boolean {
  const points = evenlySpaced(outline(legs), LAP_LENGTH / 5);
  return (
    legs.every((leg) => leg.straight >= 0 && Math.abs(leg.turn) >= LEAST_TURN) &&
    Object.values(STRAIGHTS).every(({ index, least }) => legs[index].straight >= least) &&
    points.every((point) => within(point, TRACK_BOUND)) &&
    leavesRoomForPads(points) &&
    keepsApart(points, LEAST_GAP, Math.ceil((1.7 * LEAST_GAP) / 5))
  );
}

const RULES: LoopRules = {
  sketch: FIRST_SKETCH,
  length: LAP_LENGTH,
  arcStep: 0.5,
  moves: 260,
  stride: 12,
  allowsRadius: (index, radius) =>
    index !== HAIRPIN && radius >= RADII.least && radius <= RADII.most,
  allows: obeysRules,
};

export function planLayout(random: Random): CircuitLayout {
  const { line, middles } = drawLoop(RULES, random);
  const infield = random() < 0.5 ? 1 : -1;
  const turn = (below(random, 4) * Math.PI) / 2;
  const points = line.map(({ x, y }) => offsetFrom({ x: 0, y: 0 }, turn, x, y * infield));
  const middleOf = (name: StraightName): number => middles[STRAIGHTS[name].index];
  return {
    points,
    middles: {
      startStraight: 0,
      tabletop: middleOf('tabletop'),
      whoops: middleOf('whoops'),
      washboard: middleOf('washboard'),
      rockGarden: middleOf('rockGarden'),
    },
    infield,
  };
}
