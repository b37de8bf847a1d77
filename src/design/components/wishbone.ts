import type { Mesh } from '../../formats/mesh.ts';
import { toInner, type Pose } from '../../math/pose.ts';
import { cross, length, lerp, normalize, reject, sub, type Vec3 } from '../../math/vec3.ts';
import { CHASSIS, meshVisual, type DesignPart } from '../assembly.ts';
import { frameAt } from '../frames.ts';
import { totalMass, tubeMass } from '../inertia.ts';
import { plate } from '../mesh/forms.ts';
import { boss, tube } from '../mesh/shapes.ts';

interface Wishbone {
  readonly name: string;
  readonly mass: number;
  /** The two pivots on the chassis, and the ball joint. */
  readonly front: Vec3;
  readonly rear: Vec3;
  readonly outer: Vec3;
  /** m, of its tubes. */
  readonly radius: number;
  /** 1 on a full-size car; scales its bushes and brackets. */
  readonly size: number;
  /** The eye of a damper or a pushrod, on an arm that carries one. */
  readonly damperMount?: Vec3;
}

/** The legs are drawn this much stouter than the tubes that give their inertia. */
const SLEEVE = 1.15;

function drawWishbone(arm: Wishbone, frame: Pose): Mesh[] {
  const { radius, size } = arm;
  const [front, rear, outer] = [arm.front, arm.rear, arm.outer].map((p) => toInner(frame, p));
  const hinge = normalize(sub(front, rear));
  const normal = cross(hinge, normalize(reject(outer, hinge)));
  const crossTube = (fraction: number): Vec3[] => [
    lerp(front, outer, fraction),
    lerp(rear, outer, fraction),
  ];

  const pieces = [
    tube([front, outer], SLEEVE * radius),
    tube([rear, outer], SLEEVE * radius),
    plate([...crossTube(1 - 0.38 * size), ...crossTube(0.95).toReversed()], 0.008 * size),
    ...(size < 1 ? [] : [tube(crossTube(0.25), 0.7 * radius)]),
    boss(front, hinge, 1.5 * radius, 0.06 * size),
    boss(rear, hinge, 1.5 * radius, 0.06 * size),
    boss(outer, normal, 1.9 * radius, 2.4 * radius),
  ];
  if (!arm.damperMount) return pieces;

  // A second cross tube below the eye, and a bracket that stands on it and on the nearer leg.
  const eye = toInner(frame, arm.damperMount);
  const reach = (point: Vec3): number => length(reject(point, hinge));
  const ends = crossTube(Math.min(reach(eye) / reach(outer), 0.95));
  return [
    ...pieces,
    tube(ends, 0.9 * radius),
    ...ends.map((end) => tube([end, eye], [0.9 * radius, 0.7 * radius])),
    boss(eye, hinge, 0.011 * size, 0.07 * size),
  ];
}

/** An A-arm, hinged on the chassis. */
export function wishbone(arm: Wishbone): DesignPart {
  const { name, front, rear } = arm;
  const frame = frameAt(lerp(front, rear, 0.5));
  const legs = [front, rear].map((pivot) => tubeMass(arm.mass / 2, pivot, arm.outer, arm.radius));
  return {
    name,
    frame,
    mount: { parent: CHASSIS, type: 'continuous', axis: normalize(sub(front, rear)) },
    mass: totalMass(legs),
    draw: () => [meshVisual(name, 'arm', frame, drawWishbone(arm, frame))],
  };
}
