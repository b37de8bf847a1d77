import * as v from 'valibot';
import { tan } from '../math/elementary.ts';
import { numberThat, optionsOf, readOptions } from '../model/options.ts';
import type { Vec3 } from '../math/vec3.ts';
import {
  createGroundSample,
  REFERENCE_SURFACE,
  type Ground,
  type GroundSample,
  type Surface,
} from './ground.ts';
import { SURFACE } from './options.ts';
import { madeBy } from './recipe.ts';
import type { World } from './world.ts';

export interface FlatWorldOptions {
  /** rad; the ground rises towards +x. Level by default. */
  readonly slope?: number;
  readonly surface?: Surface;
}

const SLOPE = numberThat(
  'in radians, less than π/2 either way',
  (rad) => Math.abs(rad) < Math.PI / 2,
);
const OPTIONS = optionsOf({ slope: v.optional(SLOPE), surface: v.optional(SURFACE) });

/** An endless plane through the origin, at rest. A tyre meets it in closed form, with no queries. */
export class Plane implements Ground {
  /** The ground at x = y = 0. */
  readonly origin: Readonly<GroundSample>;
  readonly normal: Vec3;
  private readonly gradient: number;

  constructor({ slope = 0, surface = REFERENCE_SURFACE }: FlatWorldOptions) {
    this.gradient = tan(slope);
    const origin = createGroundSample();
    origin.normalZ = 1 / Math.sqrt(1 + this.gradient * this.gradient);
    origin.normalX = -this.gradient * origin.normalZ;
    origin.surface = surface;
    this.origin = origin;
    this.normal = [origin.normalX, 0, origin.normalZ];
  }

  // Fields and not methods, so that `{ ...ground, press }` is an ordinary ground that works.
  readonly height = (x: number): number => x * this.gradient;
  readonly sample = (x: number, _y: number, _z: number, out: GroundSample): void => {
    Object.assign(out, this.origin);
    out.height = x * this.gradient;
  };

  heights(points: Float64Array, count: number): void {
    for (let i = 0; i < count; i++) points[3 * i + 2] = points[3 * i] * this.gradient;
  }
}

/** An endless plane through the origin, with nothing on it. */
export function flatWorld(options: FlatWorldOptions = {}): World {
  readOptions('flatWorld', OPTIONS, options);
  const ground = new Plane(options);
  const start = { x: 0, y: 0, heading: 0 };
  return madeBy('flatWorld', [{ ...options }], {
    name: 'flat',
    ground,
    solids: [],
    props: [],
    start,
  });
}
