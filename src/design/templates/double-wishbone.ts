// Two A-arms and a tie rod, with the coilover on either arm.

import { lerp, normalize, sub, type Vec3 } from '../../math/vec3.ts';
import { join, type Assembly } from '../assembly.ts';
import { coilover } from '../components/coilover.ts';
import { rackEndOf } from '../components/rack.ts';
import { rod } from '../components/rod.ts';
import { upright } from '../components/upright.ts';
import { wishbone } from '../components/wishbone.ts';
import type { DesignCorner, Pickups, Points, Template } from '../corner.ts';
import { degenerate, distanceToPlane } from './geometry.ts';

export const ARM_POINTS = {
  lowerFront: ['lower front', 'lower inner front'],
  lowerRear: ['lower rear', 'lower inner rear'],
  lowerOuter: ['lower outer', 'lower ball', 'lower outer ball'],
  upperFront: ['upper front', 'upper inner front'],
  upperRear: ['upper rear', 'upper inner rear'],
  upperOuter: ['upper outer', 'upper ball', 'upper outer ball'],
  tieRodInner: ['tie rod inner', 'rack', 'rack end', 'tie rod inner ball', 'tie rod rack'],
  tieRodOuter: ['tie rod outer', 'tie rod outer ball', 'steering arm'],
};
export const ARM_MASSES = { lowerArm: 0.0055, upperArm: 0.003, upright: 0.01, tieRod: 0.0013 };

const POINTS = {
  ...ARM_POINTS,
  damperTop: ['damper top', 'damper upper', 'damper inner', 'damper upper inner'],
  damperBottom: ['damper bottom', 'damper lower', 'damper outer', 'damper lower outer', 'damper'],
};
const MASSES = { ...ARM_MASSES, damperBody: 0.0035, damperRod: 0.002 };

export type Arm = 'lower' | 'upper';
type ArmPoint = keyof typeof ARM_POINTS;
type Point = keyof typeof POINTS;
type Mass = keyof typeof MASSES;

export function armPoints(points: Points<ArmPoint>, arm: Arm): Vec3[] {
  return [points[`${arm}Front`], points[`${arm}Rear`], points[`${arm}Outer`]];
}

export function armsFault(points: Points<ArmPoint>): string | undefined {
  return degenerate<ArmPoint>(points, [
    ['lowerFront', 'lowerRear', 'lowerOuter'],
    ['upperFront', 'upperRear', 'upperOuter'],
    ['lowerOuter', 'upperOuter', 'tieRodOuter'],
    ['tieRodInner', 'tieRodOuter'],
  ]);
}

export function armPickups(points: Points<ArmPoint>): Omit<Pickups, 'damper' | 'others'> {
  // Between the two hinges, a shaft hardly changes its length as the wheel moves.
  const [, y, z] = lerp(points.lowerRear, points.upperRear, 0.45);
  return {
    lower: [points.lowerFront, points.lowerRear],
    upper: [points.upperFront, points.upperRear],
    tieRod: rackEndOf(points.tieRodInner),
    shaft: [points.wheelCentre[0], y, z],
  };
}

/** The arms, the upright and the tie rod. The part `sprung` gets a bracket for `eye`. */
export function buildArms(
  corner: DesignCorner<ArmPoint, keyof typeof ARM_MASSES>,
  sprung: Arm | 'upright',
  eye: Vec3,
): Assembly {
  const { points, masses, size } = corner;
  const [lower, upper] = (['lower', 'upper'] as const).map((arm) => {
    const [front, rear, outer] = armPoints(points, arm);
    const radius = (arm === 'lower' ? 0.018 : 0.014) * size;
    const damperMount = arm === sprung ? eye : undefined;
    const name = `${corner.name}_${arm}_arm`;
    return wishbone({
      name,
      mass: masses[`${arm}Arm`],
      front,
      rear,
      outer,
      radius,
      size,
      damperMount,
    });
  });
  const balls = [points.lowerOuter, points.upperOuter, points.tieRodOuter];
  if (sprung === 'upright') balls.push(eye);
  const carrier = upright(corner, masses.upright, lower.name, balls);
  const arms: Assembly = {
    parts: [lower, carrier, upper],
    loops: [{ part1: upper.name, part2: carrier.name, point: points.upperOuter }],
  };
  const tieRod = rod(corner, {
    name: 'tie_rod',
    mass: masses.tieRod,
    from: [corner.steeredBy, points.tieRodInner],
    to: [carrier.name, points.tieRodOuter],
  });
  return join([arms, tieRod]);
}

function build(corner: DesignCorner<Point, Mass>, arm: Arm): Assembly {
  const { points, masses } = corner;
  const [front, rear] = armPoints(points, arm);
  const damper = coilover(corner, {
    top: points.damperTop,
    bottom: points.damperBottom,
    arm: `${corner.name}_${arm}_arm`,
    hinge: normalize(sub(front, rear)),
    bodyMass: masses.damperBody,
    rodMass: masses.damperRod,
  });
  return join([buildArms(corner, arm, points.damperBottom), damper]);
}

/** `arm` is the one that carries the damper. */
export function doubleWishbone(arm: Arm): Template<Point, Mass> {
  return {
    points: POINTS,
    masses: MASSES,
    carrier: 'upright',
    steerable: true,
    misfit: (points) => distanceToPlane(points.damperBottom, armPoints(points, arm)),
    fault: (points) =>
      armsFault(points) ??
      degenerate<Point>(points, [
        [`${arm}Front`, `${arm}Rear`, 'damperBottom'],
        ['damperTop', 'damperBottom'],
      ]),
    pickups: (points) => ({ ...armPickups(points), damper: points.damperTop, others: [] }),
    build: (corner) => build(corner, arm),
  };
}
