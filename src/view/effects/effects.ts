import { Group } from 'three';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import type { World } from '../../world/world.ts';
import type { Frame } from '../frame.ts';

export interface Effects {
  readonly object: Group;
  update(frame: Frame): void;
  clear(): void;
  dispose(): void;
}

export function createEffects(_vehicle: Vehicle, _world: World): Effects {
  return { object: new Group(), update() {}, clear() {}, dispose() {} };
}
