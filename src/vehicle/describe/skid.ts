// The steering of a vehicle that has no joint for it.

import { GRAVITY, mean } from '../../math/scalar.ts';
import type { SkidSteering, Wheel } from '../vehicle.ts';

/** The most force that the gearing passes to a tread, over what its tyre takes at rest. */
const RESERVE = 2;

/** At full lock the outermost inner wheel stands still. Undefined if no two wheels can differ. */
export function describeSkid(wheels: readonly Wheel[], mass: number): SkidSteering | undefined {
  const geared = wheels.filter((wheel) => !wheel.castor);
  const middle = mean(geared.map(({ position }) => position[1]));
  const reach = Math.max(...geared.map(({ position }) => Math.abs(position[1] - middle)));
  if (!(reach > wheels[0].tyre.width / 2)) return undefined;
  const grip = Math.max(...geared.map(({ tyre }) => tyre.grip));
  return {
    spreads: wheels.map(({ castor, position }) => (castor ? 0 : (middle - position[1]) / reach)),
    force: (RESERVE * grip * mass * GRAVITY) / geared.length,
    inputs: [-1, 0, 1],
    curvatures: [-1 / reach, 0, 1 / reach],
  };
}
