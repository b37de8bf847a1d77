// The numbers of a mechanism that its equations are made from.

import { norm } from '../../../math/elementary.ts';
import { principalAxes, ZERO_MATRIX, type Mat3 } from '../../../math/mat3.ts';
import { rotate, type Quat } from '../../../math/quat.ts';
import {
  scale,
  sub,
  tidy,
  UNIT_AXES,
  UNIT_X,
  UNIT_Z,
  ZERO,
  type Vec3,
} from '../../../math/vec3.ts';
import { cached } from '../../../model/memo.ts';
import type { MassProperties, Model } from '../../../model/model.ts';
import { halfExtents } from '../../bounds.ts';
import type { Collider } from '../../colliders.ts';
import { LEAST_INERTIA, LEAST_MASS } from '../../engine.ts';
import { EQUAL, lumpBodies } from './lumping.ts';

type Numbers = readonly number[];

/** Points are in m from a body's reference point, in its link's axes. */
interface BodyFigures {
  /** kg */
  readonly mass: number;
  readonly centre: Numbers;
  /** kg·m²: the middle principal moment, and what the other two differ by along their axes. */
  readonly moment: number;
  readonly ends: readonly { readonly excess: number; readonly direction: Numbers }[];
}

export interface JointFigures {
  /** The joint's frame in its parent: a point, a quaternion, and that as three columns. */
  readonly point: Numbers;
  readonly rotation: Numbers;
  readonly mount: readonly Numbers[];
  readonly axis: Numbers;
  readonly lower: number;
  readonly upper: number;
  /** Zero unless the engine solves it. */
  readonly damping: number;
  readonly armature: number;
}

export interface MechanismFigures {
  readonly bodies: readonly BodyFigures[];
  /** The same dynamics in fewer terms. `carried` is 1 for a balanced wheel, which is only a `rotor`, kg·m². */
  readonly lumped: readonly (BodyFigures & { readonly rotor: number; readonly carried: number })[];
  readonly joints: readonly JointFigures[];
  readonly closures: readonly {
    readonly anchors: readonly Numbers[];
    readonly axes: readonly Numbers[];
  }[];
  /** On ground that is one plane through the origin: its normal, and the boxes that could hit it. */
  readonly floor?: {
    readonly normal: Numbers;
    readonly boxes: readonly {
      body: number;
      middle: Numbers;
      edges: readonly Numbers[];
      reach: number;
    }[];
  };
}

/** m or rad; stands for a missing limit, since ∞ − ∞ is not a number. */
export const FAR = 1e30;

/** Most bodies stay as they are when a car is tuned. */
const inertiaFigures = cached((inertia: Mat3) => {
  const { values, frame } = principalAxes(inertia);
  const moments = values.map((value) => Math.max(value, LEAST_INERTIA));
  const ends = [UNIT_X, UNIT_Z].map((unit, end) => {
    const excess = moments[2 * end] - moments[1];
    // An axis has no sign of its own. Twins that agree on one share their constants.
    const axis = rotate(frame, unit);
    const leading = axis.find((component) => Math.abs(component) > 0.5)!;
    return {
      excess: Math.abs(excess) < EQUAL * moments[2] ? 0 : excess,
      direction: tidy(axis.map((component) => component * Math.sign(leading))),
    };
  });
  return { moment: moments[1], ends };
});

/** No joint turns in its parent when a car is tuned. */
const mountFigures = cached((quaternion: Quat) => ({
  rotation: tidy(quaternion),
  mount: UNIT_AXES.map((unit) => tidy(rotate(quaternion, unit))),
}));

export function mechanismFigures(
  model: Model,
  implicitDampers: readonly number[] = [],
  floor?: { normal: Vec3; colliders: readonly Collider[] },
): MechanismFigures {
  const { links, joints, closures } = model;
  // The reference point is the joint, which a body turns about; on the root, the centre of mass.
  const pointOn = (body: number, point: Vec3): Numbers =>
    tidy(sub(point, body === 0 ? links[0].com : ZERO));
  const figuresOf = ({ mass, com, inertia }: MassProperties, body: number): BodyFigures => ({
    mass: Math.max(mass, LEAST_MASS),
    centre: pointOn(body, com),
    ...inertiaFigures(inertia),
  });
  const bodies = links.map(figuresOf);
  return {
    bodies,
    lumped: lumpBodies(model).map((own, body) => {
      const { mass, inertia, rotor = 0 } = own;
      const rest = { rotor, carried: Number(rotor > 0) };
      if (own === links[body]) return Object.assign({}, bodies[body], rest);
      if (inertia !== ZERO_MATRIX) return Object.assign(figuresOf(own, body), rest);
      const ends = [0, 1].map(() => ({ excess: 0, direction: ZERO }));
      return { mass, centre: pointOn(body, own.com), moment: 0, ends, ...rest };
    }),
    joints: joints.map(({ parent, origin, axis, lower, upper, damping, armature = 0 }, joint) => ({
      point: pointOn(parent, origin.position),
      ...mountFigures(origin.quaternion),
      axis: tidy(axis),
      lower: Math.max(lower, -FAR),
      upper: Math.min(upper, FAR),
      damping: implicitDampers.includes(joint) ? damping : 0,
      armature,
    })),
    closures: closures.map(({ link1, link2, anchor1, anchor2, axes }) => ({
      anchors: [pointOn(link1, anchor1), pointOn(link2, anchor2)],
      axes: axes.map(tidy),
    })),
    floor: floor && {
      normal: floor.normal,
      boxes: floor.colliders.map(({ body, origin, shape }) => {
        const half = halfExtents(shape);
        const middle = pointOn(body, origin.position);
        const edges = UNIT_AXES.map((unit, i) =>
          tidy(rotate(origin.quaternion, scale(unit, half[i]))),
        );
        return { body, middle, edges, reach: norm(middle) + norm(half) };
      }),
    },
  };
}
