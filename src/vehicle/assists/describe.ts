import { GRAVITY } from '../../math/scalar.ts';
import type { AssistParameters } from '../../model/power-settings.ts';
import type { Vehicle } from '../vehicle.ts';

export const USUAL_ASSISTS: AssistParameters = {
  absSlip: 0.8,
  tractionSlip: 2,
  steeringSlip: 1,
  countersteerGain: 0.8,
  rightingDelay: 1.5,
};

/** m/s, a brisk walk for a full-size car: the measure of "slow" for one of any size. */
export function walkingSpeed({ wheelbase, track }: Pick<Vehicle, 'wheelbase' | 'track'>): number {
  return 0.4 * Math.sqrt(GRAVITY * Math.max(wheelbase, track));
}
