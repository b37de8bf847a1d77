// Two A-arms and a tie rod, with the coilover on the lower arm.

import { distance, dot, length, lerp, normalize, reject, sub, type Vec3 } from '../../math/vec3.ts';
import { join, type Assembly } from '../assembly.ts';
import { coilover, SHORTEST_COILOVER } from '../components/coilover.ts';
import { tieRod } from '../components/tie-rod.ts';
import { upright } from '../components/upright.ts';
import { wishbone } from '../components/wishbone.ts';
import type { Corner, Pickups, Template } from '../corner.ts';

const POINTS = [
  'lowerFront',
  'lowerRear',
  'lowerOuter',
  'upperFront',
  'upperRear',
  'upperOuter',
  'tieRodInner',
  'tieRodOuter',
  'damperTop',
  'damperBottom',
] as const;
const MASSES = ['lowerArm', 'upperArm', 'upright', 'tieRod', 'damperBody', 'damperRod'] as const;

type Point = (typeof POINTS)[number];
type Mass = (typeof MASSES)[number];
type Points = Corner<Point, Mass>['points'];

/** m. Hardpoints nearer than this to each other, or to a line, count as on it. */
const TOLERANCE = 0.001;

function lowerHinge(points: Points): Vec3 {
  return normalize(sub(points.lowerFront, points.lowerRear));
}

function fault(points: Points): string | undefined {
  for (const [i, a] of POINTS.entries()) {
    const b = POINTS.slice(0, i).find((other) => distance(points[a], points[other]) < TOLERANCE);
    if (b) return `${b} and ${a} are the same point`;
  }
  const triangles: Point[][] = [
    ['lowerFront', 'lowerRear', 'lowerOuter'],
    ['lowerFront', 'lowerRear', 'damperBottom'],
    ['upperFront', 'upperRear', 'upperOuter'],
    ['lowerOuter', 'upperOuter', 'tieRodOuter'],
  ];
  for (const names of triangles) {
    const [a, b, c] = names.map((name) => points[name]);
    if (length(reject(sub(c, a), normalize(sub(b, a)))) < TOLERANCE) {
      return `${names[2]} lies on the line through ${names[0]} and ${names[1]}`;
    }
  }
  if (Math.abs(dot(sub(points.damperTop, points.damperBottom), lowerHinge(points))) > TOLERANCE) {
    return "damperTop to damperBottom must be at right angles to the lower arm's hinge";
  }
  if (distance(points.damperTop, points.damperBottom) < SHORTEST_COILOVER) {
    return `the damper is too short for its coil, which needs ${SHORTEST_COILOVER.toFixed(3)} m`;
  }
  return undefined;
}

function pickups(points: Points): Pickups {
  // Between the two hinges, a shaft hardly changes its length as the wheel moves.
  const [, y, z] = lerp(points.lowerRear, points.upperRear, 0.45);
  return {
    lower: [points.lowerFront, points.lowerRear],
    upper: [points.upperFront, points.upperRear],
    damper: points.damperTop,
    tieRod: points.tieRodInner,
    shaft: [points.wheelCentre[0], y, z],
  };
}

function build(corner: Corner<Point, Mass>): Assembly {
  const { points, masses } = corner;
  const lower = wishbone({
    name: `${corner.name}_lower_arm`,
    mass: masses.lowerArm,
    front: points.lowerFront,
    rear: points.lowerRear,
    outer: points.lowerOuter,
    radius: 0.018,
    damperMount: points.damperBottom,
  });
  const upper = wishbone({
    name: `${corner.name}_upper_arm`,
    mass: masses.upperArm,
    front: points.upperFront,
    rear: points.upperRear,
    outer: points.upperOuter,
    radius: 0.014,
  });
  const balls = [points.lowerOuter, points.upperOuter, points.tieRodOuter];
  const carrier = upright(corner, masses.upright, lower.name, balls);
  const rod = tieRod(corner, masses.tieRod, points.tieRodInner, points.tieRodOuter);
  const linkage: Assembly = {
    parts: [lower, carrier, upper, rod],
    loops: [
      { part1: upper.name, part2: carrier.name, point: points.upperOuter },
      { part1: rod.name, part2: carrier.name, point: points.tieRodOuter },
    ],
  };
  const damper = coilover(corner, {
    top: points.damperTop,
    bottom: points.damperBottom,
    arm: lower.name,
    hinge: lowerHinge(points),
    bodyMass: masses.damperBody,
    rodMass: masses.damperRod,
  });
  return join([linkage, damper]);
}

export const doubleWishbone: Template<Point, Mass> = {
  points: POINTS,
  masses: MASSES,
  fault,
  pickups,
  build,
};
