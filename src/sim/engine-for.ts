import { chooseEngine, type EngineChoice } from '../engine/choice.ts';
import type { EngineName } from '../engine/engine.ts';
import type { Footing } from '../engine/rapier/doubts.ts';
import type { Model } from '../model/model.ts';
import { designOf, type Design } from './design.ts';

export function footingOf({ vehicle, groundless }: Design): Footing {
  return { tyredBodies: groundless, wheels: vehicle.wheels.length > 0 ? groundless : [] };
}

/** The engine that is named, or else the one that suits the model. */
export function engineFor(model: Model, named?: EngineName): EngineChoice {
  const design = designOf(model);
  return chooseEngine(named, design.mechanism.model, footingOf(design));
}
