import { Triple } from '../../math/triple.ts';
import { createGroundSample, type GroundSample } from '../../world/ground.ts';

/** The ground's push on a tyre, before friction. Vectors are in the world frame. */
export class Patch {
  /** N along `normal`. When it is 0, only `deflection` means anything. */
  load = 0;
  readonly normal = new Triple();
  /** m, from the tyre's centre to where the load acts. */
  readonly arm = new Triple();
  /** N·m that is left over about that point. */
  readonly moment = new Triple();
  /** m, along the normal and averaged across the tread. */
  deflection = 0;
  /** The surface there, and its velocity. */
  ground: GroundSample = createGroundSample();
}
