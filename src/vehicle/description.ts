// What a car's figures are worked out from.

import type { Model } from '../model/model.ts';
import type { Mechanism } from '../model/weld.ts';
import type { Ground } from '../world/ground.ts';
import type { SuspensionParts } from './suspension/parts.ts';
import type { Vehicle } from './vehicle.ts';

/** A model as a car. */
export interface Description {
  readonly model: Model;
  readonly vehicle: Vehicle;
  /** The model with its fixed and locked joints welded. */
  readonly mechanism: Mechanism;
  /** kg or kg·m² that each of the mechanism's joints meets. */
  readonly inertias: readonly number[];
  readonly parts: SuspensionParts;
}

export interface RunConditions {
  /** s and kg/m³ */
  readonly timeStep: number;
  readonly airDensity: number;
  readonly ground: Ground;
  /** Whether the engine solves the dampers of ball joints. */
  readonly engineDampsBalls: boolean;
}
