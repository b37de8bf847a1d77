import { toInner, toOuter, type Pose } from '../../src/math/pose.ts';
import { rotate, type Quat } from '../../src/math/quat.ts';
import { UNIT_AXES } from '../../src/math/vec3.ts';
import type { Closure, Model } from '../../src/model/model.ts';
import { linkPoses } from '../../src/model/poses.ts';

/** Places in the file, and looks, which an export tidies. */
const NOT_PHYSICS = new Set(['source', 'warnings', 'markup']);

/** An equality means the same wherever its first anchor lies along its free directions. */
function canonical(closure: Closure, poses: readonly Pose[]): Closure {
  if (closure.axes.length === 3) return closure;
  const point = toOuter(poses[closure.link2], closure.anchor2);
  return { ...closure, anchor1: toInner(poses[closure.link1], point) };
}

function compare(a: unknown, b: unknown, path: string, tolerance: number): string[] {
  if (typeof a === 'number' && typeof b === 'number') {
    if (Math.abs(a - b) <= tolerance * Math.max(1, Math.min(Math.abs(a), Math.abs(b)))) return [];
  } else if (a instanceof Object && b instanceof Object) {
    const keys = new Set([...Object.keys(a), ...Object.keys(b)]);
    return [...keys].flatMap((key) => {
      if (NOT_PHYSICS.has(key)) return [];
      const [first, second] = [a, b].map((owner) => {
        const value: unknown = Reflect.get(owner, key);
        // A quaternion and its negative are one rotation.
        return key === 'quaternion' ? UNIT_AXES.map((axis) => rotate(value as Quat, axis)) : value;
      });
      return compare(first, second, `${path}.${key}`, tolerance);
    });
  }
  return a === b ? [] : [`${path}: ${String(a)} and ${String(b)}`];
}

/** Where two models differ in their physics. The tolerance is relative for numbers above 1. */
export function differences(first: Model, second: Model, tolerance: number = 1e-9): string[] {
  const [a, b] = [first, second].map((model) => {
    const poses = linkPoses(model.joints, model.nominal);
    return { ...model, closures: model.closures.map((closure) => canonical(closure, poses)) };
  });
  return compare(a, b, 'model', tolerance);
}
