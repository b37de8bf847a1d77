import { AXES, type Matrix } from '../../../trace/algebra.ts';
import { sum, times } from '../../../trace/arithmetic.ts';
import type { Kinematics } from './kinematics.ts';
import type { Part } from './tree.ts';

/**
 * kg·m², about the centre of mass, in the root's axes. Written as the middle principal moment on
 * every axis, plus what the other two differ by along theirs: a rod or a wheel turns one vector.
 */
export function inertiaOf(kinematics: Kinematics, part: Part): Matrix {
  const { moment: middle } = part.body;
  const ends = part.body.ends.map(({ excess, direction }) => {
    return { excess, axis: kinematics.frame(part).turn(direction) };
  });
  return AXES.map((unit, i) =>
    unit.map((diagonal, j) => {
      const [first, second] = [Math.min(i, j), Math.max(i, j)];
      const terms = ends.map(({ excess, axis }) => times(times(excess, axis[first]), axis[second]));
      return sum([times(middle, diagonal), ...terms]);
    }),
  );
}
