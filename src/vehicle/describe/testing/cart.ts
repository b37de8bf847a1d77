// A simple vehicle, with parts that tests can vary.

import { body, mechanism, type Part } from '../../../kinematics/testing/mechanisms.ts';
import { fromAxisAngle } from '../../../math/quat.ts';
import { UNIT_X, UNIT_Y, ZERO } from '../../../math/vec3.ts';
import type { Link, Model, Shape } from '../../../model/model.ts';
import { NO_SETTINGS, type VehicleSettings } from '../../../model/settings.ts';

export function tyreShape(radius: number, length: number, offset = 0): Shape {
  const quaternion = fromAxisAngle(UNIT_X, Math.PI / 2);
  return {
    origin: { position: [0, offset, 0], quaternion },
    geometry: { type: 'cylinder', radius, length },
  };
}

/** A solid disc of 20 kg and 0.39 m. */
export const DISC = body(20, ZERO, [0.8, 1.521, 0.8]);

export interface CartOptions {
  /** m, the x of each axle. The wheels are 1.6 m apart. */
  readonly axles?: readonly number[];
  /** The x of the axle with kingpins. Its right one mimics its left. */
  readonly steered?: number;
  readonly kingpins?: readonly [Partial<Part>, Partial<Part>];
  /** Joints in series between the body, or the kingpin, and each wheel. */
  readonly carriers?: readonly Partial<Part>[];
  readonly wheel?: Partial<Link>;
  /** A link that is welded to each wheel. */
  readonly welded?: Partial<Part>;
  readonly extras?: readonly Part[];
  readonly settings?: Partial<VehicleSettings>;
}

/** With four plain wheels it weighs 900 kg. */
export function cart(options: CartOptions = {}): Model {
  const { axles = [1.25, -1.25], carriers = [], kingpins = [{}, {}] } = options;
  const wheel = options.wheel ?? { ...DISC, collisions: [tyreShape(0.39, 0.25)] };
  const parts: Part[] = [];
  for (const x of axles) {
    const leader = parts.length + 1;
    for (const y of [0.8, -0.8]) {
      parts.push({ parent: 0, type: 'fixed', at: [x, y, 0] });
      const chain: Partial<Part>[] = [];
      if (x === options.steered) {
        const mimic = y < 0 ? { leader, multiplier: 1, offset: 0 } : undefined;
        chain.push({ lower: -0.5, upper: 0.5, mimic, ...kingpins[y < 0 ? 1 : 0] });
      }
      chain.push(...carriers, { axis: UNIT_Y, link: wheel });
      if (options.welded) chain.push({ type: 'fixed', ...options.welded });
      for (const part of chain) parts.push({ ...part, parent: parts.length });
    }
  }
  const chassis = body(820, [0, 0, 0.2], [250, 700, 800]);
  const model = mechanism([...parts, ...(options.extras ?? [])], [], chassis);
  return { ...model, settings: { ...NO_SETTINGS, ...options.settings } };
}
