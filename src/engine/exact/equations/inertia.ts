import { principalAxes } from '../../../math/mat3.ts';
import { rotate } from '../../../math/quat.ts';
import { UNIT_X, UNIT_Z } from '../../../math/vec3.ts';
import { LEAST_INERTIA } from '../../engine.ts';
import { AXES, type Matrix } from '../trace/algebra.ts';
import { sum, times } from '../trace/arithmetic.ts';
import type { Kinematics } from './kinematics.ts';
import type { Part } from './tree.ts';

/** Principal moments that differ by less than this share are equal. */
const EQUAL = 1e-13;

/**
 * kg·m², about the centre of mass, in the root's axes. Written as the middle principal moment on
 * every axis, plus what the other two differ by along theirs: a rod or a wheel turns one vector.
 */
export function inertiaOf(kinematics: Kinematics, part: Part): Matrix {
  const { tree } = kinematics;
  const principal = part.bodies.map((body) => principalAxes(tree.model.links[body].inertia));
  const moments = principal.map(({ values }) => values.map((v) => Math.max(v, LEAST_INERTIA)));
  const lanes = [...principal.keys()];
  const middle = tree.number(lanes, (lane) => moments[lane][1]);
  const ends = [UNIT_X, UNIT_Z].map((unit, end) => {
    const excess = tree.number(lanes, (lane) => {
      const difference = moments[lane][2 * end] - moments[lane][1];
      return Math.abs(difference) < EQUAL * moments[lane][2] ? 0 : difference;
    });
    const local = tree.vector(lanes, (lane) => {
      // An axis has no sign of its own. Twins that agree on one share their constants.
      const axis = rotate(principal[lane].frame, unit);
      const leading = axis.find((component) => Math.abs(component) > 0.5)!;
      return axis.map((component) => component * Math.sign(leading));
    });
    return { excess, axis: kinematics.frame(part).turn(local) };
  });
  return AXES.map((unit, i) =>
    unit.map((diagonal, j) => {
      const [first, second] = [Math.min(i, j), Math.max(i, j)];
      const terms = ends.map(({ excess, axis }) => times(times(excess, axis[first]), axis[second]));
      return sum([times(middle, diagonal), ...terms]);
    }),
  );
}
