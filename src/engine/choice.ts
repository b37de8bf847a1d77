// Which engine runs a model when the user names none.

import type { Model } from '../model/model.ts';
import type { EngineName } from './engine.ts';
import { fitsExactEngine } from './exact/capacity.ts';
import { doubtAbout, type Footing } from './rapier/doubts.ts';

export interface EngineChoice {
  readonly engine: EngineName;
  /** Present if none was named and the model does not suit Rapier. */
  readonly engineNote?: string;
}

/** `model` has no fixed joints. */
export function chooseEngine(model: Model, footing: Footing): EngineChoice {
  const doubt = doubtAbout(model, footing);
  if (!doubt) return { engine: 'rapier' };
  if (fitsExactEngine(model)) {
    return { engine: 'exact', engineNote: `using the exact engine, since ${doubt}` };
  }
  const engineNote = `using Rapier, although ${doubt}: the model is too large for the exact engine, so expect it to lose energy`;
  return { engine: 'rapier', engineNote };
}
