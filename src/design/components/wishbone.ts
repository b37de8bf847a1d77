import { toInner } from '../../math/pose.ts';
import { cross, length, lerp, normalize, reject, sub, type Vec3 } from '../../math/vec3.ts';
import { CHASSIS, meshVisual, type Part } from '../assembly.ts';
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
  /** The damper's eye, on an arm that carries one. */
  readonly damperMount?: Vec3;
}

/** The legs are drawn this much stouter than the tubes that give their inertia. */
const SLEEVE = 1.15;

/** An A-arm, hinged on the chassis. */
export function wishbone(arm: Wishbone): Part {
  const { name, radius } = arm;
  const frame = frameAt(lerp(arm.front, arm.rear, 0.5));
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
    plate([...crossTube(0.62), ...crossTube(0.95).toReversed()], 0.008),
    tube(crossTube(0.25), 0.7 * radius),
    boss(front, hinge, 1.5 * radius, 0.06),
    boss(rear, hinge, 1.5 * radius, 0.06),
    boss(outer, normal, 1.9 * radius, 2.4 * radius),
  ];
  if (arm.damperMount) {
    // A second cross tube below the eye, and a bracket that stands on it and on the nearer leg.
    const eye = toInner(frame, arm.damperMount);
    const reach = (point: Vec3): number => length(reject(point, hinge));
    const ends = crossTube(reach(eye) / reach(outer));
    pieces.push(
      tube(ends, 0.9 * radius),
      ...ends.map((end) => tube([end, eye], [0.9 * radius, 0.7 * radius])),
      boss(eye, hinge, 0.011, 0.07),
    );
  }

  const legs = [arm.front, arm.rear].map((pivot) =>
    tubeMass(arm.mass / 2, pivot, arm.outer, radius),
  );
  return {
    name,
    frame,
    mount: { parent: CHASSIS, type: 'continuous', axis: hinge },
    mass: totalMass(legs),
    visuals: [meshVisual(name, 'arm', frame, pieces)],
  };
}
