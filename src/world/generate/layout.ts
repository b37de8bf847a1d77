// The centre line in plan: a polygon with rounded corners. A seed reshapes a known good polygon by
// small random moves and keeps only those that obey every rule, so no seed can fail.

import { below, between, type Random } from '../../math/random.ts';
import { sum } from '../../math/scalar.ts';
import { mix, smoothed, wrap } from './curves.ts';

/** m. The centre line has one point a metre. */
export const LAP_LENGTH = 770;

export interface Point {
  readonly x: number;
  readonly y: number;
}

interface Corner extends Point {
  readonly radius: number;
}

/** Anticlockwise. Straight i runs from corner i to the next. */
const FIRST_SKETCH: readonly Corner[] = [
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
const MOVES = 260;

export interface Layout {
  /** The centre line from the start line on. */
  readonly points: readonly Point[];
  /** Where the middle of each straight is, in m from the start line. */
  readonly middles: Readonly<Record<StraightName, number>>;
  /** +1 if the infield is on the driver's left, −1 if on the right. */
  readonly infield: number;
}

export function separation(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/** The point `ahead` m along a heading and `left` m to the left of it. */
export function offsetFrom(origin: Point, heading: number, ahead: number, left: number): Point {
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  return { x: origin.x + ahead * cos - left * sin, y: origin.y + ahead * sin + left * cos };
}

export function bearing(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

function partWay(a: Point, b: Point, fraction: number): Point {
  return { x: mix(a.x, b.x, fraction), y: mix(a.y, b.y, fraction) };
}

/** One corner's arc and the straight that follows it. */
interface Leg {
  /** rad, positive to the left. */
  readonly turn: number;
  readonly arc: readonly Point[];
  /** m; negative if this arc runs into the next. */
  readonly straight: number;
  readonly middle: Point;
}

function legsOf(corners: readonly Corner[]): Leg[] {
  const next = (i: number): number => (i + 1) % corners.length;
  const headings = corners.map((corner, i) => bearing(corner, corners[next(i)]));
  const turns = headings.map(
    (heading, i) => wrap(heading - headings.at(i - 1)! + Math.PI, 2 * Math.PI) - Math.PI,
  );
  const cuts = corners.map(({ radius }, i) => radius * Math.tan(Math.abs(turns[i]) / 2));
  return corners.map((corner, i) => {
    const turn = turns[i];
    const toCentre = Math.sign(turn) * corner.radius;
    const centre = offsetFrom(corner, headings[i], cuts[i], toCentre);
    const steps = Math.ceil(2 * Math.abs(turn) * corner.radius);
    const arc = Array.from({ length: steps + 1 }, (_, step) =>
      offsetFrom(centre, headings[i] - turn * (1 - step / steps), 0, -toCentre),
    );
    const straight = separation(corner, corners[next(i)]) - cuts[i] - cuts[next(i)];
    const middle = offsetFrom(corner, headings[i], cuts[i] + straight / 2, 0);
    return { turn, arc, straight, middle };
  });
}

/** The closed outline, from the middle of the start straight. */
function outline([first, ...others]: readonly Leg[]): Point[] {
  return [first.middle, ...others.flatMap((leg) => leg.arc), ...first.arc];
}

function edgeLengths(loop: readonly Point[]): number[] {
  return loop.map((point, i) => separation(point, loop[(i + 1) % loop.length]));
}

function evenlySpaced(loop: readonly Point[], count: number): Point[] {
  const lengths = edgeLengths(loop);
  const step = sum(lengths) / count;
  let edge = 0;
  let edgeStart = 0;
  return Array.from({ length: count }, (_, i) => {
    while (edgeStart + lengths[edge] <= i * step) edgeStart += lengths[edge++];
    const end = loop[(edge + 1) % loop.length];
    return partWay(loop[edge], end, (i * step - edgeStart) / lengths[edge]);
  });
}

function scaled<T extends Point>(points: readonly T[], factor: number): T[] {
  return points.map((point) => ({ ...point, x: point.x * factor, y: point.y * factor }));
}

function withLapLength(corners: readonly Corner[]): Corner[] {
  return scaled(corners, LAP_LENGTH / sum(edgeLengths(outline(legsOf(corners)))));
}

function within(point: Point, bound: number): boolean {
  return Math.abs(point.x) <= bound && Math.abs(point.y) <= bound;
}

function keepsApart(points: readonly Point[]): boolean {
  // Points nearer than this along the lap are two sides of one corner.
  const neighbours = Math.ceil((1.7 * LEAST_GAP * points.length) / LAP_LENGTH);
  return points.every((point, i) => {
    const last = Math.min(points.length - 1, i + points.length - neighbours);
    for (let j = i + neighbours; j <= last; j++) {
      if (separation(point, points[j]) < LEAST_GAP) return false;
    }
    return true;
  });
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

function obeysRules(corners: readonly Corner[]): boolean {
  const legs = legsOf(corners);
  const points = evenlySpaced(outline(legs), LAP_LENGTH / 5);
  return (
    legs.every((leg) => leg.straight >= 0 && Math.abs(leg.turn) >= LEAST_TURN) &&
    Object.values(STRAIGHTS).every(({ index, least }) => legs[index].straight >= least) &&
    points.every((point) => within(point, TRACK_BOUND)) &&
    leavesRoomForPads(points) &&
    keepsApart(points)
  );
}

function moveOneCorner(corners: readonly Corner[], random: Random): Corner[] {
  const index = below(random, corners.length);
  const { x, y, radius } = corners[index];
  const resized = radius + between(random, -4, 4);
  const resizable = index !== HAIRPIN && resized >= RADII.least && resized <= RADII.most;
  const moved = {
    x: x + between(random, -12, 12),
    y: y + between(random, -12, 12),
    radius: resizable ? resized : radius,
  };
  return withLapLength(corners.with(index, moved));
}

/** Rounds off the steps in curvature where arcs meet straights, as a driver's hands do. */
function withTransitions(loop: readonly Point[]): Point[] {
  const points = evenlySpaced(loop, LAP_LENGTH);
  const [xs, ys] = (['x', 'y'] as const).map((axis) =>
    smoothed(
      points.map((point) => point[axis]),
      8,
    ),
  );
  const rounded = xs.map((x, i) => ({ x, y: ys[i] }));
  return evenlySpaced(rounded, LAP_LENGTH);
}

export function planLayout(random: Random): Layout {
  let corners = withLapLength(FIRST_SKETCH);
  for (let move = 0; move < MOVES; move++) {
    const candidate = moveOneCorner(corners, random);
    if (obeysRules(candidate)) corners = candidate;
  }
  const legs = legsOf(corners);
  const line = withTransitions(outline(legs));
  const middleOf = (name: StraightName): number => {
    const gaps = line.map((point) => separation(point, legs[STRAIGHTS[name].index].middle));
    return gaps.indexOf(Math.min(...gaps));
  };

  const infield = random() < 0.5 ? 1 : -1;
  const turn = (below(random, 4) * Math.PI) / 2;
  const points = scaled(line, LAP_LENGTH / sum(edgeLengths(line))).map(({ x, y }) =>
    offsetFrom({ x: 0, y: 0 }, turn, x, y * infield),
  );
  const middles = {
    startStraight: 0,
    tabletop: middleOf('tabletop'),
    whoops: middleOf('whoops'),
    washboard: middleOf('washboard'),
    rockGarden: middleOf('rockGarden'),
  };
  return { points, middles, infield };
}
