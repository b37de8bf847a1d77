// A centre line in plan: a polygon with rounded corners. A seed reshapes a known good polygon by
// small random moves and keeps only those that obey every rule, so no seed can fail.

import { tan } from '../../math/elementary.ts';
import { below, between, type Random } from '../../math/random.ts';
import { sum } from '../../math/scalar.ts';
import { mix, smoothed, wrap } from './curves.ts';
import { bearing, offsetFrom, separation, type Point } from './plane.ts';

export interface RoadCorner extends Point {
  readonly radius: number;
}

export interface LoopRules {
  /** Straight i runs from corner i to the next, and the lap starts in the middle of straight 0. */
  readonly sketch: readonly RoadCorner[];
  /** m, a whole number. */
  readonly length: number;
  /** m between the points of an arc. */
  readonly arcStep: number;
  /** How many moves are tried, and the most m that each takes a corner along either axis. */
  readonly moves: number;
  readonly stride: number;
  allowsRadius(corner: number, radius: number): boolean;
  allows(legs: readonly Leg[]): boolean;
}

export interface RoadLoop {
  /** One point a metre, from the start line on. */
  readonly line: readonly Point[];
  /** m from the start line to the middle of each straight. */
  readonly middles: readonly number[];
}

/** m by which a move may change a radius. */
const RADIUS_STRIDE = 4;

function partWay(a: Point, b: Point, fraction: number): Point {
  return { x: mix(a.x, b.x, fraction), y: mix(a.y, b.y, fraction) };
}

/** One corner's arc and the straight that follows it. */
export interface Leg {
  /** rad, positive to the left. */
  readonly turn: number;
  readonly arc: readonly Point[];
  /** m; negative if this arc runs into the next. */
  readonly straight: number;
  readonly middle: Point;
}

function legsOf(corners: readonly RoadCorner[], arcStep: number): Leg[] {
  const next = (i: number): number => (i + 1) % corners.length;
  const headings = corners.map((corner, i) => bearing(corner, corners[next(i)]));
  const turns = headings.map(
    (heading, i) => wrap(heading - headings.at(i - 1)! + Math.PI, 2 * Math.PI) - Math.PI,
  );
  const cuts = corners.map(({ radius }, i) => radius * tan(Math.abs(turns[i]) / 2));
  return corners.map((corner, i) => {
    const turn = turns[i];
    const toCentre = Math.sign(turn) * corner.radius;
    const centre = offsetFrom(corner, headings[i], cuts[i], toCentre);
    const steps = Math.ceil((Math.abs(turn) * corner.radius) / arcStep);
    const arc = Array.from({ length: steps + 1 }, (_, step) =>
      offsetFrom(centre, headings[i] - turn * (1 - step / steps), 0, -toCentre),
    );
    const straight = separation(corner, corners[next(i)]) - cuts[i] - cuts[next(i)];
    const middle = offsetFrom(corner, headings[i], cuts[i] + straight / 2, 0);
    return { turn, arc, straight, middle };
  });
}

/** The closed outline, from the middle of the start straight. */
export function outline([first, ...others]: readonly Leg[]): Point[] {
  return [first.middle, ...others.flatMap((leg) => leg.arc), ...first.arc];
}

function edgeLengths(loop: readonly Point[]): number[] {
  return loop.map((point, i) => separation(point, loop[(i + 1) % loop.length]));
}

export function evenlySpaced(loop: readonly Point[], count: number): Point[] {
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

function withLength(corners: readonly RoadCorner[], { length, arcStep }: LoopRules): RoadCorner[] {
  return scaled(corners, length / sum(edgeLengths(outline(legsOf(corners, arcStep)))));
}

/** Whether all are `gap` m apart. Those within `neighbours` places are two sides of one corner. */
export function keepsApart(points: readonly Point[], gap: number, neighbours: number): boolean {
  const longestEdge = Math.max(...edgeLengths(points));
  return points.every((point, i) => {
    const last = Math.min(points.length - 1, i + points.length - neighbours);
    for (let j = i + neighbours; j <= last;) {
      const spare = separation(point, points[j]) - gap;
      if (spare < 0) return false;
      // The line needs this many edges to come too near.
      j += 1 + Math.floor(spare / longestEdge);
    }
    return true;
  });
}

function moveOneCorner(
  corners: readonly RoadCorner[],
  rules: LoopRules,
  random: Random,
): RoadCorner[] {
  const { stride } = rules;
  const index = below(random, corners.length);
  const { x, y, radius } = corners[index];
  const resized = radius + between(random, -RADIUS_STRIDE, RADIUS_STRIDE);
  const moved = {
    x: x + between(random, -stride, stride),
    y: y + between(random, -stride, stride),
    radius: rules.allowsRadius(index, resized) ? resized : radius,
  };
  return withLength(corners.with(index, moved), rules);
}

/** Rounds off the steps in curvature where arcs meet straights, as a driver's hands do. */
function withTransitions(loop: readonly Point[], length: number): Point[] {
  const points = evenlySpaced(loop, length);
  const [xs, ys] = (['x', 'y'] as const).map((axis) =>
    smoothed(
      points.map((point) => point[axis]),
      8,
    ),
  );
  const rounded = xs.map((x, i) => ({ x, y: ys[i] }));
  return evenlySpaced(rounded, length);
}

export function drawLoop(rules: LoopRules, random: Random): RoadLoop {
  let corners = withLength(rules.sketch, rules);
  for (let move = 0; move < rules.moves; move++) {
    const candidate = moveOneCorner(corners, rules, random);
    if (rules.allows(legsOf(candidate, rules.arcStep))) corners = candidate;
  }
  const legs = legsOf(corners, rules.arcStep);
  const line = withTransitions(outline(legs), rules.length);
  const middles = legs.map(({ middle }) => {
    const gaps = line.map((point) => separation(point, middle));
    return gaps.indexOf(Math.min(...gaps));
  });
  return { line: scaled(line, rules.length / sum(edgeLengths(line))), middles };
}
