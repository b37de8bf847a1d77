// Every load on one part at one moment, in that part's own frame: a load case for FEA.

import { toInner, type Pose } from '../../math/pose.ts';
import { unrotate } from '../../math/quat.ts';
import { GRAVITY } from '../../math/scalar.ts';
import { length, scale, ZERO, type Vec3 } from '../../math/vec3.ts';
import type { Model } from '../../model/model.ts';
import type { JointLoad, JointLoads } from '../../sim/api.ts';
import { turningMoment } from '../../sim/joint-loads.ts';
import { toCsv, type Cell } from '../report/text.ts';

export interface PartLoad extends JointLoad {
  /** `outside` is from tyres, contacts and the air; `inertia` is minus mass times acceleration. */
  readonly kind: 'joint' | 'closure' | 'outside' | 'weight' | 'inertia';
}

/** Its loads add up to nothing. */
export interface PartCase {
  readonly part: string;
  /** s */
  readonly time: number;
  /** N, the largest force in any of its joints and closures. */
  readonly peak: number;
  readonly loads: readonly PartLoad[];
  /** m/s² at its centre of mass, rad/s and rad/s². */
  readonly acceleration: Vec3;
  readonly angularVelocity: Vec3;
  readonly angularAcceleration: Vec3;
}

/** The whole mechanism at one moment. */
export interface LoadMoment {
  readonly time: number;
  readonly poses: readonly Pose[];
  readonly loads: JointLoads;
}

/** For each link, N: the largest force in any of its joints and closures. */
export function largestForces(model: Model, { joints, closures }: JointLoads): number[] {
  const largest = model.links.map(() => 0);
  const note = (force: Vec3, ...links: number[]): void => {
    const size = length(force);
    for (const link of links) largest[link] = Math.max(largest[link], size);
  };
  model.joints.forEach(({ parent, child }, i) => note(joints[i].force, parent, child));
  model.closures.forEach(({ link1, link2 }, i) => note(closures[i].force, link1, link2));
  return largest;
}

export function partCase(model: Model, { time, poses, loads }: LoadMoment, link: number): PartCase {
  const pose = poses[link];
  const local = (vector: Vec3): Vec3 => unrotate(pose.quaternion, vector);
  const entry = (kind: PartLoad['kind'], load: JointLoad, sign = 1): PartLoad => ({
    kind,
    name: load.name,
    point: toInner(pose, load.point),
    force: local(scale(load.force, sign)),
    moment: local(scale(load.moment, sign)),
  });
  const between = (kind: PartLoad['kind'], load: JointLoad, by: number, on: number): PartLoad[] =>
    link === on || link === by ? [entry(kind, load, link === on ? 1 : -1)] : [];

  const own = { ...loads.links[link], name: '' };
  const { name, mass } = model.links[link];
  const turning = turningMoment(model.links[link], pose, own);
  return {
    part: name,
    time,
    peak: largestForces(model, loads)[link],
    loads: [
      ...model.joints.flatMap(({ parent, child }, i) =>
        between('joint', loads.joints[i], parent, child),
      ),
      ...model.closures.flatMap(({ link1, link2 }, i) =>
        between('closure', { ...loads.closures[i], moment: ZERO }, link1, link2),
      ),
      ...(length(own.force) + length(own.moment) > 1e-6 ? [entry('outside', own)] : []),
      entry('weight', { ...own, force: [0, 0, -mass * GRAVITY], moment: ZERO }),
      entry('inertia', { ...own, force: scale(own.acceleration, mass), moment: turning }, -1),
    ],
    acceleration: local(own.acceleration),
    angularVelocity: local(own.angularVelocity),
    angularAcceleration: local(own.angularAcceleration),
  };
}

/** Three columns, each named after its axis. */
export function vectorCells(pattern: (axis: string) => string, vector: Vec3): Record<string, Cell> {
  return Object.fromEntries(vector.map((part, i) => [pattern('xyz'[i]), part]));
}

export function partCasesCsv(cases: readonly PartCase[]): string {
  const rows = cases.flatMap(({ part, time, loads, ...motion }) =>
    loads.map(({ kind, name, point, force, moment }) => ({
      part,
      time_s: time,
      kind,
      name,
      ...vectorCells((axis) => `${axis}_m`, point),
      ...vectorCells((axis) => `f${axis}_n`, force),
      ...vectorCells((axis) => `m${axis}_nm`, moment),
      ...(kind === 'inertia' && {
        ...vectorCells((axis) => `a${axis}_m_per_s2`, motion.acceleration),
        ...vectorCells((axis) => `w${axis}_rad_per_s`, motion.angularVelocity),
        ...vectorCells((axis) => `alpha${axis}_rad_per_s2`, motion.angularAcceleration),
      }),
    })),
  );
  return toCsv(rows);
}
