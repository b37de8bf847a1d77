import { chooseEngine, type EngineChoice } from '../engine/choice.ts';
import { TIME_STEP, type EngineName } from '../engine/engine.ts';
import type { Footing } from '../engine/rapier/doubts.ts';
import { InputError } from '../model/errors.ts';
import type { Model } from '../model/model.ts';
import { designOf, type CarDesign } from './design.ts';

export function footingOf({ vehicle, groundless }: CarDesign): Footing {
  return { tyredBodies: groundless, wheels: vehicle.wheels.length > 0 ? groundless : [] };
}

/** The engine that is named, or else the one that suits the model and the step. */
export function engineFor(model: Model, named?: EngineName, timeStep?: number): EngineChoice {
  if (timeStep !== undefined && named === undefined) return { engine: 'exact' };
  if (named === 'rapier' && (timeStep ?? TIME_STEP) !== TIME_STEP) {
    throw new InputError(`a timeStep other than ${TIME_STEP} s needs the engine "exact"`);
  }
  if (named !== undefined) return { engine: named };
  const design = designOf(model);
  return chooseEngine(design.mechanism.model, footingOf(design));
}
