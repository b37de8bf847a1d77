import type { Model, Vehicle } from '../../src/index.ts';

/** `vehicle` says which links are wheels, slides and steering, and gives the tyres' figures. */
export interface Car {
  readonly model: Model;
  readonly vehicle: Vehicle;
}
