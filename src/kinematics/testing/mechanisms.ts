// Small mechanisms whose motion is known in closed form, built without a parser.

import { toInner, toOuter, IDENTITY } from '../../math/pose.ts';
import { NO_ROTATION } from '../../math/quat.ts';
import { distance, UNIT_AXES, UNIT_Z, ZERO, type Vec3 } from '../../math/vec3.ts';
import type { Configuration, Joint, Link, Model } from '../../model/model.ts';
import { linkPoses } from '../../model/poses.ts';
import { NO_SETTINGS } from '../../model/settings.ts';

/** A link and the joint that carries it. */
export interface Part extends Partial<Joint> {
  readonly parent: number;
  /** The joint's place in its parent. */
  readonly at?: Vec3;
  readonly link?: Partial<Link>;
}

export function body(mass: number, com: Vec3 = ZERO, [x, y, z]: Vec3 = ZERO): Partial<Link> {
  return {
    mass,
    com,
    inertia: [
      [x, 0, 0],
      [0, y, 0],
      [0, 0, z],
    ],
  };
}

function linkFrom(index: number, given: Partial<Link> = {}): Link {
  const name = `link${index}`;
  const source = { file: 'test.urdf', line: 100 + index, element: `<link name="${name}">` };
  return { name, source, collisions: [], visuals: [], ...body(0), ...given } as Link;
}

/**
 * Joints are endless hinges about z unless they say otherwise. Each pin joins two links at a point
 * given in the first. The base floats if it is given.
 */
export function mechanism(
  parts: readonly Part[],
  pins: readonly [number, number, Vec3][] = [],
  base?: Partial<Link>,
): Model {
  const joints = parts.map(({ at = ZERO, link: _link, ...given }, index): Joint => {
    const rest = given.type === 'spherical' ? NO_ROTATION : 0;
    return {
      name: `joint${index}`,
      type: 'revolute',
      child: index + 1,
      origin: { position: at, quaternion: NO_ROTATION },
      axis: UNIT_Z,
      lower: -Infinity,
      upper: Infinity,
      effortLimit: Infinity,
      stiffness: 0,
      springRest: rest,
      damping: 0,
      friction: 0,
      source: { file: 'test.urdf', line: 200 + index, element: `<joint name="joint${index}">` },
      ...given,
    };
  });
  const coordinates = joints.map(({ type }) => (type === 'spherical' ? NO_ROTATION : 0));
  const nominal = { base: IDENTITY, coordinates };
  const poses = linkPoses(joints, nominal);
  return {
    name: 'test',
    source: { file: 'test.urdf', line: 1, element: '<robot name="test">' },
    floating: base !== undefined,
    links: [linkFrom(0, base), ...parts.map((part, i) => linkFrom(i + 1, part.link))],
    joints,
    closures: pins.map(([link1, link2, anchor1], index) => ({
      name: `pin${index}`,
      link1,
      link2,
      anchor1,
      anchor2: toInner(poses[link2], toOuter(poses[link1], anchor1)),
      axes: UNIT_AXES,
      source: { file: 'test.urdf', line: 300 + index, element: '<pin>' },
    })),
    nominal,
    settings: NO_SETTINGS,
    warnings: [],
  };
}

/** Joints 0 to 2: crank, rod and piston, in line along x. The pin's z row is redundant. */
export function sliderCrank(crank: number, rod: number, rodJoint: Partial<Joint> = {}): Model {
  return mechanism(
    [
      { parent: 0, link: body(0, ZERO, [1, 1, 0.5]) },
      { parent: 1, at: [crank, 0, 0], ...rodJoint },
      { parent: 0, at: [crank + rod, 0, 0], type: 'prismatic', axis: [1, 0, 0], link: body(3) },
    ],
    [[3, 2, ZERO]],
  );
}

/** m, the widest gap in any blocked direction, from forward kinematics alone. */
export function widestGap(model: Model, configuration: Configuration): number {
  const poses = linkPoses(model.joints, configuration);
  const gaps = model.closures.map(({ link1, link2, anchor1, anchor2, axes }) => {
    const point = toInner(poses[link1], toOuter(poses[link2], anchor2));
    if (axes.length === 3) return distance(point, anchor1);
    return Math.hypot(
      ...axes.map((axis) => axis.reduce((t, a, i) => t + a * (point[i] - anchor1[i]), 0)),
    );
  });
  return Math.max(0, ...gaps);
}
