// How a ground was made. Functions cannot be sent to another thread, so it makes the ground again.

import type { Ground } from './ground.ts';
import type { World } from './world.ts';

export interface Recipe {
  readonly maker: 'flatWorld' | 'heightMapWorld' | 'meshWorld' | 'generateWorld' | 'decodeCircuit';
  readonly parameters: readonly unknown[];
}

const recipes = new WeakMap<Ground, Recipe>();

export function madeBy<Made extends World>(
  maker: Recipe['maker'],
  parameters: readonly unknown[],
  world: Made,
): Made {
  recipes.set(world.ground, { maker, parameters });
  return world;
}

export function recipeOf(ground: Ground): Recipe | undefined {
  return recipes.get(ground);
}
