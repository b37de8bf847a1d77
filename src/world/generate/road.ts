// Any closed road in plan. A `station` is a distance in m from the start line along the centre line,
// and `left` is an offset in m from that line.

import { atan2, cos, sin } from '../../math/elementary.ts';
import { clamp } from '../../math/scalar.ts';
import type { Feature, Pad } from '../circuit.ts';
import type { Spot, Track } from '../world.ts';
import { along, derivative, ease, smoothed, wrap } from './curves.ts';
import type { ScalarField } from './fields.ts';
import { offsetFrom, separation, type Point } from './plane.ts';

/** A pad before the ground's height is known. */
export type PadOutline = Omit<Pad, 'height'>;

export type Stretch = Omit<Feature, 'kind'>;

/** Each series has one value a metre. */
export interface CentreLine {
  readonly x: readonly number[];
  readonly y: readonly number[];
  readonly tangentX: readonly number[];
  readonly tangentY: readonly number[];
  /** 1/m, positive to the left. */
  readonly curvature: readonly number[];
}

export interface Road extends CentreLine {
  /** m, of the racing line. */
  readonly lineOffset: readonly number[];
  readonly pads: Readonly<Record<string, PadOutline>>;
  /** +1 if the infield is on the driver's left, −1 if on the right. */
  readonly infield: number;
}

export function measureLine(points: readonly Point[]): CentreLine {
  const x = points.map((point) => point.x);
  const y = points.map((point) => point.y);
  const [dx, dy] = [derivative(x), derivative(y)];
  const speeds = dx.map((value, i) => Math.sqrt(value * value + dy[i] * dy[i]));
  const tangentX = dx.map((value, i) => value / speeds[i]);
  const tangentY = dy.map((value, i) => value / speeds[i]);
  const [turnX, turnY] = [derivative(tangentX), derivative(tangentY)];
  const curvature = x.map((_, i) => tangentX[i] * turnY[i] - tangentY[i] * turnX[i]);
  return { x, y, tangentX, tangentY, curvature };
}

/** The place beside a station, heading along the track. */
export function spotAt(line: CentreLine, station: number, left: number): Spot {
  const heading = atan2(along(line.tangentY, station), along(line.tangentX, station));
  const centre = { x: along(line.x, station), y: along(line.y, station) };
  return { ...offsetFrom(centre, heading, 0, left), heading };
}

/** 1 on a stretch of a lap, fading to 0 over `fade` m beyond its ends; if negative, within its ends. */
export function presenceOn(
  lap: number,
  { from, to }: Stretch,
  station: number,
  fade: number,
): number {
  const fromMiddle = wrap(station - (from + to) / 2 + lap / 2, lap) - lap / 2;
  return ease(Math.max(fade, 0), Math.min(fade, 0), Math.abs(fromMiddle) - (to - from) / 2);
}

/** m from a point to a pad; negative on it. */
export function distanceToPad(pad: PadOutline, x: number, y: number): number {
  const [east, north] = [cos(pad.heading), sin(pad.heading)];
  const ahead = Math.abs((x - pad.x) * east + (y - pad.y) * north) - pad.length / 2;
  const aside = Math.abs((y - pad.y) * east - (x - pad.x) * north) - pad.width / 2;
  return ahead > 0 && aside > 0 ? Math.sqrt(ahead * ahead + aside * aside) : Math.max(ahead, aside);
}

/** Stretches that bend one way more tightly than `least` 1/m. */
export function bends(curvature: readonly number[], least: number): Stretch[] {
  const sense = curvature.map((value) => (Math.abs(value) > least ? Math.sign(value) : 0));
  const found = [];
  let from = 0;
  for (let to = 1; to < curvature.length; to++) {
    if (sense[to] === sense[from]) continue;
    if (sense[from] !== 0 && to - from >= 8) found.push({ from, to });
    from = to;
  }
  return found;
}

/** 1/m, of the circle through three points; positive to the left. */
function curvatureAt(a: Point, b: Point, c: Point): number {
  const twiceArea = (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
  return (2 * twiceArea) / (separation(a, b) * separation(b, c) * separation(a, c));
}

/**
 * Moves knots across the track, by at most `freedomAt` m, until each one's curvature is the mean of
 * its neighbours'. Gives the line's offset at each metre. More freedom needs more `rounds`.
 */
export function racingLine(
  line: CentreLine,
  freedomAt: (station: number) => number,
  rounds: number,
): number[] {
  const knotSpacing = 5;
  const knots = Array.from({ length: line.x.length / knotSpacing }, (_, i) => {
    const station = i * knotSpacing;
    return {
      x: line.x[station],
      y: line.y[station],
      leftX: -line.tangentY[station],
      leftY: line.tangentX[station],
      freedom: freedomAt(station),
      offset: 0,
    };
  });
  for (let round = 0; round < rounds; round++) {
    knots.forEach((knot, i) => {
      const [a, b] = [knots.at(i - 2)!, knots.at(i - 1)!];
      const [c, d] = [knots[(i + 1) % knots.length], knots[(i + 2) % knots.length]];
      const excess =
        curvatureAt(b, knot, c) - (curvatureAt(a, b, knot) + curvatureAt(knot, c, d)) / 2;
      const wanted = knot.offset + (excess * separation(b, knot) * separation(knot, c)) / 3;
      const shift = clamp(wanted, -knot.freedom, knot.freedom) - knot.offset;
      knot.offset += shift;
      knot.x += shift * knot.leftX;
      knot.y += shift * knot.leftY;
    });
  }
  const offsets = knots.map((knot) => knot.offset);
  const everyMetre = line.x.map((_, station) => along(offsets, station / knotSpacing));
  return smoothed(everyMetre, 4);
}

export function describeTrack(
  road: Road,
  width: number,
  heightAt: ScalarField,
  roughnessAt: (station: number) => number,
): Track {
  const points = road.x.map((x, station) => {
    const y = road.y[station];
    return {
      position: [x, y, heightAt(x, y)] as const,
      lineOffset: road.lineOffset[station],
      roughness: roughnessAt(station),
    };
  });
  return { points, spacing: 1, width };
}
