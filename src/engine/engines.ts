import { InputError } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import type { World } from '../world/world.ts';
import type { Engine, EngineName, EngineOptions } from './engine.ts';
import { ExactEngine } from './exact/exact-engine.ts';
import { loadRapier } from './rapier/library.ts';
import { RapierEngine } from './rapier/rapier-engine.ts';

/** `model` has no fixed joints. `place` must come before the first step. */
export async function createEngine(
  name: EngineName,
  model: Model,
  world: World,
  options: EngineOptions,
): Promise<Engine> {
  const rapier = await loadRapier();
  if (name === 'exact') return new ExactEngine(rapier, model, world, options);
  if (world.obstacles) throw new InputError('a world with obstacles needs the engine "exact"');
  return new RapierEngine(rapier, model, world, options);
}
