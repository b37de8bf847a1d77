// A trailing arm on a ball, which carries the hub and the coilover. Two lateral links set its camber.

import type { Mesh } from '../../formats/mesh.ts';
import { add, dot, lerp, sub, ZERO, type Vec3 } from '../../math/vec3.ts';
import { CHASSIS, join, meshVisual, type Assembly, type DesignPart } from '../assembly.ts';
import { coilover } from '../components/coilover.ts';
import { rod } from '../components/rod.ts';
import { drawHub, hubMass, onHub } from '../components/upright.ts';
import type { DesignCorner, Pickups, Points, Template } from '../corner.ts';
import { frameAt } from '../frames.ts';
import { totalMass, tubeMass } from '../inertia.ts';
import { ball, tube } from '../mesh/shapes.ts';
import { degenerate } from './geometry.ts';

const POINTS = {
  trailingPivot: [
    'trailing arm pivot',
    'trailing arm front',
    'trailing arm inner',
    'trailing link',
    'trailing link front',
    'trailing link inner',
  ],
  upperLinkInner: ['upper link inner', 'upper camber link inner', 'upper lateral link inner'],
  upperLinkOuter: ['upper link outer', 'upper camber link outer', 'upper lateral link outer'],
  lowerLinkInner: ['lower link inner', 'lower camber link inner', 'lower lateral link inner'],
  lowerLinkOuter: ['lower link outer', 'lower camber link outer', 'lower lateral link outer'],
  damperTop: [],
  damperBottom: ['damper trailing arm'],
};
/** The arm's mass includes the hub's. */
const MASSES = {
  trailingArm: 0.017,
  upperLink: 0.0015,
  lowerLink: 0.0015,
  damperBody: 0.0035,
  damperRod: 0.002,
};
/** The hub's share of the arm's mass. */
const HUB_SHARE = 0.55;

type Point = keyof typeof POINTS;
type Mass = keyof typeof MASSES;

function pickups(points: Points<Point>): Pickups {
  const { upperLinkInner: upper, lowerLinkInner: lower, wheelCentre } = points;
  const [, y, z] = lerp(lower, upper, 0.5);
  const ahead = (point: Vec3): Vec3 => [wheelCentre[0] + 0.15, point[1], point[2]];
  return {
    lower: [ahead(lower), lower],
    upper: [ahead(upper), upper],
    damper: points.damperTop,
    tieRod: lower,
    shaft: [wheelCentre[0], y, z],
    others: [points.trailingPivot],
  };
}

/** Two tubes that spread from the pivot to the hub, with the damper's bracket on them. */
function drawArm(corner: DesignCorner<Point, Mass>): Mesh[] {
  const { points, size } = corner;
  const hub = sub(onHub(corner, 0.8), points.trailingPivot);
  const eye = sub(points.damperBottom, points.trailingPivot);
  const [high, low] = [1, -1].map((side) => add(hub, [0, 0, side * 0.055 * size]));
  const under = dot(eye, hub) / dot(hub, hub);
  const struts = [under - 0.12, under + 0.12].map((share) => lerp(ZERO, high, Math.min(share, 1)));
  return [
    ball(ZERO, 0.034 * size),
    ...[high, low].map((end) => tube([ZERO, end], 0.021 * size)),
    tube([high, low], 0.03 * size),
    tube([lerp(ZERO, high, 0.6), lerp(ZERO, low, 0.75)], 0.014 * size),
    ...struts.map((root) => tube([root, eye], 0.014 * size)),
  ];
}

function arm(corner: DesignCorner<Point, Mass>): DesignPart {
  const { carrier: name, points, masses, size } = corner;
  const frame = frameAt(points.trailingPivot);
  const balls = [points.upperLinkOuter, points.lowerLinkOuter];
  const beamMass = (1 - HUB_SHARE) * masses.trailingArm;
  const beam = tubeMass(beamMass, points.trailingPivot, onHub(corner, 0.8), 0.04 * size);
  return {
    name,
    frame,
    mount: { parent: CHASSIS, type: 'spherical' },
    mass: totalMass([beam, hubMass(corner, HUB_SHARE * masses.trailingArm, balls)]),
    draw: () => [
      meshVisual(name, 'arm', frame, drawArm(corner)),
      meshVisual(`${name}_hub`, 'frame', frame, drawHub(corner, frame, balls)),
    ],
  };
}

function build(corner: DesignCorner<Point, Mass>): Assembly {
  const { points, masses, carrier } = corner;
  const links = (['upper', 'lower'] as const).map((level) =>
    rod(corner, {
      name: `${level}_link`,
      mass: masses[`${level}Link`],
      from: [CHASSIS, points[`${level}LinkInner`]],
      to: [carrier, points[`${level}LinkOuter`]],
    }),
  );
  const damper = coilover(corner, {
    top: points.damperTop,
    bottom: points.damperBottom,
    arm: carrier,
    bodyMass: masses.damperBody,
    rodMass: masses.damperRod,
  });
  return join([{ parts: [arm(corner)], loops: [] }, ...links, damper]);
}

export const trailingArm: Template<Point, Mass> = {
  points: POINTS,
  masses: MASSES,
  carrier: 'trailing_arm',
  steerable: false,
  misfit: () => 0,
  fault: (points) =>
    degenerate<Point>(points, [
      ['upperLinkOuter', 'lowerLinkOuter', 'trailingPivot'],
      ['upperLinkInner', 'upperLinkOuter', 'trailingPivot'],
      ['lowerLinkInner', 'lowerLinkOuter', 'trailingPivot'],
      ['damperTop', 'damperBottom', 'trailingPivot'],
    ]),
  pickups,
  build,
};
