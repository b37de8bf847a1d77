import { tan } from '../math/elementary.ts';
import { REFERENCE_SURFACE, type Ground, type Surface } from './ground.ts';
import type { World } from './world.ts';

export interface FlatWorldOptions {
  /** rad; the ground rises towards +x. Level by default. */
  readonly slope?: number;
  readonly surface?: Surface;
}

/** An endless plane through the origin, with nothing on it. */
export function flatWorld(options: FlatWorldOptions = {}): World {
  const { slope = 0, surface = REFERENCE_SURFACE } = options;
  const gradient = tan(slope);
  const normalZ = 1 / Math.sqrt(1 + gradient * gradient);
  const ground: Ground = {
    height: (x) => x * gradient,
    sample(x, _y, _z, out) {
      out.height = x * gradient;
      out.normalX = -gradient * normalZ;
      out.normalY = 0;
      out.normalZ = normalZ;
      out.velocityX = 0;
      out.velocityY = 0;
      out.velocityZ = 0;
      out.surface = surface;
    },
  };
  return { name: 'flat', ground, solids: [], props: [], start: { x: 0, y: 0, heading: 0 } };
}
