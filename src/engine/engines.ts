import { InputError } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import type { World } from '../world/world.ts';
import type { Engine, EngineName, EngineOptions } from './engine.ts';
import { ExactEngine } from './exact/exact-engine.ts';
import type { Rapier } from './rapier/library.ts';
import { RapierEngine } from './rapier/rapier-engine.ts';
import { memoryFor, type Field } from './state.ts';
import type { Memory } from '../trace/wasm/memory.ts';

/** `model` has no fixed joints. `place` must come before the first step. */
export function createEngine(
  rapier: Rapier,
  name: EngineName,
  model: Model,
  world: World,
  options: EngineOptions,
  memory: Memory<Field> = memoryFor(model, name),
): Engine {
  if (name === 'exact') return new ExactEngine(rapier, model, world, options, memory);
  if (world.obstacles) throw new InputError('a world with obstacles needs the engine "exact"');
  return new RapierEngine(rapier, model, world, options, memory.fields);
}
