// What the small cars' bodies share.

import type { Mesh } from '../../formats/mesh.ts';
import { addScaled, distance, dot, sub, UNIT_X, type Vec3 } from '../../math/vec3.ts';
import { clamp } from '../../math/scalar.ts';
import { onSide } from '../frames.ts';
import type { Pieces } from '../materials.ts';
import { block } from '../mesh/forms.ts';
import { boss, tube } from '../mesh/shapes.ts';
import type { BodyPlan, End } from './plan.ts';
import { RACK_HOUSING } from './powertrain.ts';

function nearestOn(paths: readonly (readonly Vec3[])[], point: Vec3): Vec3 {
  const feet = paths.flatMap((path) =>
    path.slice(1).map((end, i) => {
      const leg = sub(end, path[i]);
      return addScaled(path[i], leg, clamp(dot(sub(point, path[i]), leg) / dot(leg, leg), 0, 1));
    }),
  );
  return feet.toSorted((a, b) => distance(a, point) - distance(b, point))[0];
}

/** A bolt at each of the left side's pickups, on a stay from the nearest of the frame's `paths`. */
export function stays(ends: readonly End[], paths: readonly (readonly Vec3[])[]): Pieces {
  const pickups = ends.flatMap(({ sign, lower, upper, damper, tieRod, others }) => [
    ...lower,
    ...upper,
    damper,
    ...others,
    ...(sign < 0 ? [tieRod] : []),
  ]);
  const stay = (pickup: Vec3): Mesh[] => {
    const foot = nearestOn(paths, pickup);
    return distance(foot, pickup) < 0.005 ? [] : [tube([foot, pickup], [0.016, 0.011], 6)];
  };
  return {
    frame: pickups.flatMap(stay),
    bronze: pickups.map((pickup) => boss(pickup, UNIT_X, 0.007, 0.06, 6)),
  };
}

export function rackHousing({ front }: BodyPlan): Pieces {
  const end = onSide(front.tieRod, RACK_HOUSING);
  return {
    bronze: [tube([onSide(end, -1), end], 0.022), block(onSide(end, 0), [0.06, 0.06, 0.07])],
  };
}
