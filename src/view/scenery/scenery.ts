import { Group, type Camera, type Object3D } from 'three';
import type { World } from '../../world/world.ts';
import type { Frame, Quality } from '../frame.ts';

export interface Scenery {
  readonly object: Object3D;
  update(camera: Camera, frame: Frame): void;
  setQuality(quality: Quality): void;
  dispose(): void;
}

export function createScenery(_world: World, _options: { quality: Quality }): Scenery {
  return { object: new Group(), update() {}, setQuality() {}, dispose() {} };
}
