// One axle of a design as the workshop shows it: its curves, and its parts as they move.

import type { AxleName } from '../../design/car.ts';
import { pointsOf, tyreRadiusOf, type Design } from '../../design/design.ts';
import { BenchAxle } from '../../kinematics/curves/axle.ts';
import { suspensionCurves, type Curves } from '../../kinematics/curves/curves.ts';
import { toInner, toOuter, type Pose } from '../../math/pose.ts';
import { rotate } from '../../math/quat.ts';
import { distance, length, reject, sub, UNIT_Y, type Vec3 } from '../../math/vec3.ts';
import type { Model } from '../../model/model.ts';
import { designSubject } from '../../study/curves/design-subject.ts';

/** m within which a hardpoint is at a joint. */
const NEAR = 1e-5;

export interface Sketch {
  /** The hardpoints of each moving part, in the design's frame. */
  readonly parts: readonly (readonly Vec3[])[];
  readonly dampers: readonly (readonly [Vec3, Vec3])[];
  /** Where each hardpoint is now, by its short key. */
  readonly points: Readonly<Record<string, Vec3>>;
  readonly wheel: { readonly centre: Vec3; readonly axis: Vec3; readonly radius?: number };
}

export interface LiveCurves {
  /** Throws an `InputError` if the linkage locks within its travel. */
  curves(): Curves;
  /** `travel` and the rack's `steering` are in m. Throws if the linkage locks on the way. */
  sketch(travel: number, steering: number): Sketch;
}

/** The links that meet at a point: at a ball, on a hinge's axis or at a closure. */
function linksAt(point: Vec3, model: Model, poses: readonly Pose[]): number[] {
  const { joints, closures } = model;
  const atOrigin = joints.filter(({ child }) => distance(point, poses[child].position) < NEAR);
  const closing = closures.filter(
    ({ link1, anchor1 }) => distance(point, toOuter(poses[link1], anchor1)) < NEAR,
  );
  const onAxis = joints.filter(({ type, child, axis }) => {
    const { position, quaternion } = poses[child];
    const offset = reject(sub(point, position), rotate(quaternion, axis));
    return type === 'revolute' && length(offset) < NEAR;
  });
  const pivots = [...atOrigin, ...onAxis].flatMap(({ type, parent, child }) =>
    type === 'prismatic' ? [child] : [parent, child],
  );
  return [...new Set([...pivots, ...closing.flatMap(({ link1, link2 }) => [link1, link2])])];
}

/** The hardpoints alone, for a design whose linkage cannot be built. */
export function bareSketch(design: Design, name: AxleName): Sketch {
  const points = pointsOf(design, name);
  const wheel = { centre: points.wheelCentre, axis: UNIT_Y, radius: tyreRadiusOf(design) };
  return { parts: [], dampers: [], points, wheel };
}

/** Throws an `InputError` if no linkage can be built. */
export function studyOf(design: Design, name: AxleName): LiveCurves {
  const subject = designSubject(design, `${name[0]}l`);
  const axle = new BenchAxle(subject);
  const { model, nominal, hubs } = axle.corner.bench;
  const rest = nominal.posture.poses;
  const hardpoints = Object.entries(pointsOf(design, name)).map(([key, point]) => {
    const links = linksAt(point, model, rest);
    return { key, point, links };
  });
  const spring = model.joints[hubs[0].springJoint ?? -1];

  function sketch(travel: number, steering: number): Sketch {
    const state = axle.moveTo({ travel, roll: 0, steering: subject.steering ? steering : 0 });
    const { poses } = state.stance.posture;
    const moved = hardpoints.map(({ point, links: [link = 0] }) =>
      toOuter(poses[link], toInner(rest[link], point)),
    );
    const parts = model.links.map((_, link) =>
      moved.filter((_point, i) => link > 0 && hardpoints[i].links.includes(link)),
    );
    const { spindle, radius } = state.wheels[0];
    return {
      parts: parts.filter((part) => part.length > 1),
      dampers: spring ? [[poses[spring.parent].position, poses[spring.child].position]] : [],
      points: Object.fromEntries(hardpoints.map(({ key }, i) => [key, moved[i]])),
      wheel: { centre: spindle.point, axis: spindle.direction, radius },
    };
  }
  return { curves: () => suspensionCurves(subject), sketch };
}
