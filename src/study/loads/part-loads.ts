// Every load on one part at one moment, in that part's own frame: a load case for FEA.

import { toInner, type Pose } from '../../math/pose.ts';
import { unrotate } from '../../math/quat.ts';
import { GRAVITY } from '../../math/scalar.ts';
import { length, scale, ZERO, type Vec3 } from '../../math/vec3.ts';
import type { Model } from '../../model/model.ts';
import type { JointLoad, JointLoads } from '../../sim/api.ts';
import { turningMoment } from '../../sim/joint-loads.ts';
import { toCsv, type TableCell } from '../report/text.ts';

interface PartLoad extends JointLoad {
  /** `outside` is from tyres, contacts and the air; `inertia` is minus mass times acceleration. */
  readonly kind: 'joint' | 'closure' | 'outside' | 'weight' | 'inertia';
}

/** Its loads add up to nothing. */
export interface PartCase {
  readonly part: string;
  /** s */
  readonly time: number;
  /** What is at its peak then, such as `fl_damper force`. */
  readonly peakOf: readonly string[];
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

export function partCase(
  model: Model,
  { time, poses, loads }: LoadMoment,
  link: number,
  peakOf: readonly string[],
): PartCase {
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
    peakOf,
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

const BLANK: Vec3 = [NaN, NaN, NaN];

/** Three columns, each named after its axis. */
export function vectorCells(
  pattern: (axis: string) => string,
  vector: Vec3,
): Record<string, TableCell> {
  return Object.fromEntries(vector.map((part, i) => [pattern('xyz'[i]), part]));
}

export function partCasesCsv(cases: readonly PartCase[]): string {
  const rows = cases.flatMap(({ part, time, loads, peakOf, ...motion }) =>
    loads.map(({ kind, name, point, force, moment }) => ({
      part,
      time_s: time,
      kind,
      name,
      ...vectorCells((axis) => `${axis}_m`, point),
      ...vectorCells((axis) => `f${axis}_n`, force),
      ...vectorCells((axis) => `m${axis}_nm`, moment),
      ...vectorCells(
        (axis) => `a${axis}_m_per_s2`,
        kind === 'inertia' ? motion.acceleration : BLANK,
      ),
      ...vectorCells(
        (axis) => `w${axis}_rad_per_s`,
        kind === 'inertia' ? motion.angularVelocity : BLANK,
      ),
      ...vectorCells(
        (axis) => `alpha${axis}_rad_per_s2`,
        kind === 'inertia' ? motion.angularAcceleration : BLANK,
      ),
      peak_of: peakOf.join(' + '),
    })),
  );
  return toCsv(rows);
}
