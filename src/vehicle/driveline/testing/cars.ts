// The bundled buggy with other drivelines, and floors to try them on.

import { IDENTITY } from '../../../math/pose.ts';
import type { Model, Shape } from '../../../model/model.ts';
import type { PowerSettings } from '../../../model/power-settings.ts';
import type { Simulation, Telemetry } from '../../../sim/api.ts';
import { bundledBuggy } from '../../../sim/testing/buggy.ts';
import { flatWorld } from '../../../world/flat.ts';
import type { Ground, Surface } from '../../../world/ground.ts';
import type { World } from '../../../world/world.ts';
import { cart } from '../../describe/testing/cart.ts';

export const BUGGY = bundledBuggy();

export function withPower(power: PowerSettings, frontShare = 0): Model {
  return { ...BUGGY, settings: { ...BUGGY.settings, power, drive: { frontShare } } };
}

/** A box on four wheels, which is quick to simulate on its roof. */
export function boxedCart(power: PowerSettings = {}): Model {
  const model = cart({ settings: { power } });
  const box: Shape = {
    origin: { ...IDENTITY, position: [0, 0, 0.5] },
    geometry: { type: 'box', size: [3, 1.4, 1] },
  };
  return { ...model, links: model.links.with(0, { ...model.links[0], collisions: [box] }) };
}

/** Level, with one surface where y is positive and another elsewhere. */
export function splitFloor(left: Surface, right: Surface): World {
  const world = flatWorld();
  const ground: Ground = {
    height: () => 0,
    sample(x, y, z, out) {
      world.ground.sample(x, y, z, out);
      out.surface = y > 0 ? left : right;
    },
  };
  return { ...world, ground };
}

/** The telemetry after every `stride` steps for `seconds`. */
export function trace(simulation: Simulation, seconds: number, stride = 1): Telemetry[] {
  return Array.from({ length: Math.round(seconds / simulation.timeStep / stride) }, () => {
    simulation.step(stride);
    return simulation.telemetry();
  });
}

/** How often a signal turns back by more than `size`: chatter does so many times a second. */
export function reversals(values: readonly number[], size: number): number {
  let [count, extreme, direction] = [0, values[0], 0];
  for (const value of values) {
    const change = value - extreme;
    if (change * direction > 0) extreme = value;
    else if (Math.abs(change) > size) {
      if (direction !== 0) count++;
      [extreme, direction] = [value, Math.sign(change)];
    }
  }
  return count;
}
