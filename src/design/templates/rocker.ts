// A double wishbone whose coilover lies inboard, worked by a pushrod or a pullrod and a rocker.

import type { Mesh } from '../../formats/mesh.ts';
import { distance, normalize, sub, type Vec3 } from '../../math/vec3.ts';
import { CHASSIS, join, meshVisual, type Assembly, type DesignPart } from '../assembly.ts';
import { coilover } from '../components/coilover.ts';
import { rod } from '../components/rod.ts';
import type { DesignCorner, Points, Template } from '../corner.ts';
import { frameAt } from '../frames.ts';
import { totalMass, tubeMass } from '../inertia.ts';
import { plate } from '../mesh/forms.ts';
import { boss } from '../mesh/shapes.ts';
import { ARM_MASSES, ARM_POINTS, armPickups, armPoints } from './double-wishbone.ts';
import { armsFault, buildArms, type Arm } from './double-wishbone.ts';
import { degenerate, distanceToPlane, normalOf } from './geometry.ts';

const POINTS = {
  ...ARM_POINTS,
  rodOuter: ['pushrod outer', 'pushrod', 'rod outer'],
  rodInner: ['pushrod inner', 'pushrod rocker', 'rod inner'],
  rockerPivot: ['rocker pivot', 'rocker inner', 'rocker axis 1'],
  /** Any second point on the rocker's axis. Without it, the rocker turns in its own plane. */
  rockerAxis: ['rocker axis', 'rocker axis 2'],
  damperTop: ['damper chassis'],
  damperBottom: ['damper rocker'],
};
const MASSES = { ...ARM_MASSES, rod: 0.0013, rocker: 0.002, damperBody: 0.0025, damperRod: 0.0015 };

type Point = keyof typeof POINTS;
type Mass = keyof typeof MASSES;

function rockerAxis(points: Points<Point>): Vec3 {
  if (points.rockerAxis) return normalize(sub(points.rockerAxis, points.rockerPivot));
  return normalOf([points.rockerPivot, points.rodInner, points.damperBottom]);
}

function fault(points: Points<Point>): string | undefined {
  const { rockerPivot: pivot } = points;
  if (distance(points.damperBottom, pivot) > distance(points.damperTop, pivot)) {
    return 'the damper\'s ends seem swapped; name them "damper rocker" and "damper chassis"';
  }
  const levers: Point[][] = points.rockerAxis
    ? [
        ['rockerPivot', 'rockerAxis', 'rodInner'],
        ['rockerPivot', 'rockerAxis', 'damperBottom'],
      ]
    : [['rockerPivot', 'rodInner', 'damperBottom']];
  return (
    armsFault(points) ??
    degenerate<Point>(points, [...levers, ['rodInner', 'rodOuter'], ['damperTop', 'damperBottom']])
  );
}

function rocker({ name, points, masses, size }: DesignCorner<Point, Mass>): DesignPart {
  const { rockerPivot: pivot, rodInner, damperBottom } = points;
  const frame = frameAt(pivot);
  const axis = rockerAxis(points);
  const pieces = (): Mesh[] => {
    const eyes = [pivot, rodInner, damperBottom].map((point) => sub(point, pivot));
    const bosses = eyes.map((eye) => boss(eye, axis, 0.026 * size, 0.04 * size));
    const straight = degenerate(points, [['rockerPivot', 'rodInner', 'damperBottom']]);
    return straight ? bosses : [plate(eyes, 0.03 * size), ...bosses];
  };
  const levers = [rodInner, damperBottom].map((end) =>
    tubeMass(masses.rocker / 2, pivot, end, 0.03 * size),
  );
  return {
    name: `${name}_rocker`,
    frame,
    mount: { parent: CHASSIS, type: 'continuous', axis },
    mass: totalMass(levers),
    draw: () => [meshVisual(`${name}_rocker`, 'accent', frame, pieces())],
  };
}

function build(corner: DesignCorner<Point, Mass>, name: string, on: Arm | 'upright'): Assembly {
  const { points, masses } = corner;
  const lever = rocker(corner);
  const link = rod(corner, {
    name,
    mass: masses.rod,
    from: [lever.name, points.rodInner],
    to: [on === 'upright' ? corner.carrier : `${corner.name}_${on}_arm`, points.rodOuter],
  });
  const damper = coilover(corner, {
    top: points.damperTop,
    bottom: points.damperBottom,
    arm: lever.name,
    hinge: rockerAxis(points),
    bodyMass: masses.damperBody,
    rodMass: masses.damperRod,
  });
  const arms = buildArms(corner, on, points.rodOuter);
  return join([arms, { parts: [lever], loops: [] }, link, damper]);
}

/** A pushrod rises from the wheel to its rocker, and a pullrod falls. */
function misfit(points: Points<Point>, name: string, on: Arm | 'upright'): number {
  const rises = points.rodInner[2] > points.rodOuter[2];
  if (on === 'upright' || rises !== (name === 'pushrod')) return Infinity;
  return distanceToPlane(points.rodOuter, armPoints(points, on));
}

/** `name` is the rod's, and `on` the part that holds its outer end. */
export function withRocker(name: string, on: Arm | 'upright'): Template<Point, Mass> {
  return {
    points: POINTS,
    optional: ['rockerAxis'],
    masses: MASSES,
    carrier: 'upright',
    steerable: true,
    misfit: (points) => misfit(points, name, on),
    fault,
    pickups: (points) => ({
      ...armPickups(points),
      damper: points.damperTop,
      others: [points.rockerPivot],
    }),
    build: (corner) => build(corner, name, on),
  };
}
