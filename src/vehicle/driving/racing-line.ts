// The racing line as a car of a given size feels it: measured once, from the track and the ground.

import { mean } from '../../math/scalar.ts';
import { createGroundSample, type Ground } from '../../world/ground.ts';
import type { Track } from '../../world/world.ts';
import type { Vehicle } from '../vehicle.ts';
import { around, centreLine, direction, gap, type PathPoint } from './path.ts';

export interface LinePoint extends PathPoint {
  /** m in plan to the next point. */
  readonly step: number;
  /** Unit vector in plan, along the line. */
  readonly tangent: PathPoint;
  /** 1/m in plan, positive to the left. */
  readonly curvature: number;
  /** Rise over run, ahead and to the left. */
  readonly grade: number;
  readonly bank: number;
  /** 1/m, of the height along the line: positive in a dip and negative on a crest. */
  readonly dip: number;
  /** The surface's, averaged over both wheel tracks. */
  readonly grip: number;
  readonly roughness: number;
}

/** Slopes are taken over this many wheelbases each way; shorter bumps are the springs' business. */
const SLOPE_REACH = 1.5;

function beside(point: PathPoint, tangent: PathPoint, left: number): PathPoint {
  return { x: point.x - left * tangent.y, y: point.y + left * tangent.x };
}

function tangentAt(path: readonly PathPoint[], index: number): PathPoint {
  return direction(around(path, index - 1), around(path, index + 1));
}

/** Of the circle through three points. */
function curvatureThrough(a: PathPoint, b: PathPoint, c: PathPoint): number {
  const into = direction(a, b);
  const out = direction(b, c);
  return (2 * (into.x * out.y - into.y * out.x)) / gap(a, c);
}

/** The running mean of a closed sequence, over `reach` items each way. */
function smooth(values: readonly number[], reach: number): number[] {
  return values.map((_, index) =>
    mean(Array.from({ length: 2 * reach + 1 }, (_unused, i) => around(values, index + i - reach))),
  );
}

export function measureLine(track: Track, ground: Ground, vehicle: Vehicle): LinePoint[] {
  const centre = centreLine(track);
  const path = centre.map((point, i) =>
    beside(point, tangentAt(centre, i), track.points[i].lineOffset),
  );
  const [left, right] = [1, -1].map((side) =>
    path.map((point, i) => {
      const { x, y } = beside(point, tangentAt(path, i), (side * vehicle.track) / 2);
      const sample = createGroundSample();
      ground.sample(x, y, track.points[i].position[2], sample);
      return sample;
    }),
  );

  const pointsIn = (metres: number): number => Math.max(1, Math.round(metres / track.spacing));
  const near = pointsIn(vehicle.wheelbase);
  const far = pointsIn(SLOPE_REACH * vehicle.wheelbase);
  const underCar = (valueAt: (index: number) => number): number[] =>
    smooth([...path.keys()].map(valueAt), near);
  const heights = underCar((i) => (left[i].height + right[i].height) / 2);
  const banks = underCar((i) => (left[i].height - right[i].height) / vehicle.track);
  const grips = underCar((i) => (left[i].surface.grip + right[i].surface.grip) / 2);

  return path.map((point, i) => {
    const back = gap(around(path, i - far), point);
    const ahead = gap(point, around(path, i + far));
    const gradeBack = (heights[i] - around(heights, i - far)) / back;
    const gradeAhead = (around(heights, i + far) - heights[i]) / ahead;
    return {
      x: point.x,
      y: point.y,
      step: gap(point, around(path, i + 1)),
      tangent: tangentAt(path, i),
      curvature: curvatureThrough(around(path, i - near), point, around(path, i + near)),
      grade: (gradeBack + gradeAhead) / 2,
      bank: banks[i],
      dip: (2 * (gradeAhead - gradeBack)) / (back + ahead),
      grip: grips[i],
      roughness: track.points[i].roughness,
    };
  });
}
