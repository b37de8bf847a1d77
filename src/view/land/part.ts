import type { Frustum, Object3D, Vector3 } from 'three';
import type { Quality } from '../frame.ts';
import type { Eye } from './chunks.ts';

interface Viewpoint {
  /** m, of the camera. */
  readonly position: Vector3;
  readonly eye: Eye;
  readonly frustum: Frustum;
  readonly quality: Quality;
}

/** One of the things that the land is made of. */
export interface LandPart {
  readonly object: Object3D;
  update?(viewpoint: Viewpoint): void;
  dispose(): void;
}
