// What keeps cars in: tyre walls behind the berms, water barriers, and the perimeter fence.

import type { Spot } from '../world.ts';
import { MAP_SIZE } from './fields.ts';
import { bearing, offsetFrom, separation, type Point } from './plane.ts';
import type { LandUse } from './plot.ts';
import { spotAt } from './road.ts';

/** m */
const TYRE_STACK = { radius: 0.42, height: 1.1, offset: 8.7 };
const BARRIER = { length: 2, width: 0.55, height: 0.95 };
const FENCE = { inset: 5, cornerRadius: 22, panel: 4, thickness: 0.2, height: 2.6 };

/** m from the origin to the fence along either axis. */
const FENCE_BOUND = MAP_SIZE / 2 - FENCE.inset;

/** m from a point to the fence; negative outside it. */
export function insideFence({ x, y }: Point): number {
  const straight = FENCE_BOUND - FENCE.cornerRadius;
  const pastX = Math.max(0, Math.abs(x) - straight);
  const pastY = Math.max(0, Math.abs(y) - straight);
  return FENCE.cornerRadius - Math.sqrt(pastX * pastX + pastY * pastY);
}

/** Spots `pitch` m apart, `left` m beside a stretch of the track. */
function row(plot: LandUse, from: number, to: number, left: number, pitch: number): Spot[] {
  const spots = [spotAt(plot.course, from, left)];
  for (let station = from; station <= to; station += 0.02) {
    const spot = spotAt(plot.course, station, left);
    if (separation(spot, spots[spots.length - 1]) >= pitch) spots.push(spot);
  }
  return spots;
}

export function buildTyreWalls(plot: LandUse): void {
  const { radius, height, offset } = TYRE_STACK;
  for (const { from, to } of plot.course.berms) {
    const outside = -Math.sign(plot.course.curvature[from]);
    // A car that misses a corner leaves it in the second half.
    const spots = row(plot, from + 0.25 * (to - from), to + 3, outside * offset, 2 * radius + 0.01);
    for (const spot of spots) {
      if (plot.isFree(spot, radius)) plot.standCylinder('tyreStack', spot, radius, height);
    }
  }
}

export function buildBarriers(plot: LandUse): void {
  const { spans, infield } = plot.course;
  const { length, width, height } = BARRIER;
  const pitch = length + 0.08;
  const spots = [
    ...row(plot, spans.startStraight.from + 4, spans.startStraight.to - 4, -7.6 * infield, pitch),
    ...row(plot, spans.tabletop.from, spans.tabletop.to + 8, 9.6, pitch),
    ...row(plot, spans.tabletop.from, spans.tabletop.to + 8, -9.6, pitch),
  ];
  for (const spot of spots.filter((candidate) => plot.isFree(candidate, length / 2 + 0.1))) {
    plot.standBox('barrier', spot, [length, width, height]);
  }
}

/** The posts of a square with rounded corners, anticlockwise. */
function fencePosts(): Point[] {
  const { cornerRadius, panel } = FENCE;
  const straight = FENCE_BOUND - cornerRadius;
  const sidePanels = Math.round((2 * straight) / panel);
  const cornerPanels = Math.round((Math.PI * cornerRadius) / 2 / panel);
  const side = Array.from({ length: sidePanels }, (_, i) => ({
    x: FENCE_BOUND,
    y: straight * ((2 * i) / sidePanels - 1),
  }));
  const corner = Array.from({ length: cornerPanels }, (_, i) =>
    offsetFrom({ x: straight, y: straight }, (Math.PI / 2) * (i / cornerPanels), cornerRadius, 0),
  );
  return [0, 1, 2, 3].flatMap((quarter) =>
    [...side, ...corner].map(({ x, y }) =>
      offsetFrom({ x: 0, y: 0 }, (quarter * Math.PI) / 2, x, y),
    ),
  );
}

export function buildFence(plot: LandUse): void {
  const posts = fencePosts();
  posts.forEach((post, i) => {
    const next = posts[(i + 1) % posts.length];
    const spot = {
      x: (post.x + next.x) / 2,
      y: (post.y + next.y) / 2,
      heading: bearing(post, next),
    };
    const climb = Math.max(plot.heightAt(post), plot.heightAt(next)) - plot.heightAt(spot);
    const length = separation(post, next) + FENCE.thickness;
    plot.standBox('fence', spot, [length, FENCE.thickness, FENCE.height + Math.max(0, climb)]);
  });
}
