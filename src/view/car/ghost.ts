// A car's shape as a pale, rigid shell.

import { Box3, Group, Mesh, MeshBasicMaterial, MeshLambertMaterial, Vector3 } from 'three';
import type { BufferGeometry, Object3D } from 'three';
import type { Pose } from '../../math/pose.ts';
import { clamp } from '../../math/scalar.ts';
import { distance, type Vec3 } from '../../math/vec3.ts';
import { place } from './place.ts';

const OPACITY = 0.5;
/** It is drawn after the dust, which it would otherwise cut a hole in. */
const ORDER = 100;

export interface GhostView {
  readonly object: Object3D;
  /** It fades as it nears the real car, which is at `car`. Without a pose it is hidden. */
  update(pose: Pose | undefined, car: Vec3): void;
  dispose(): void;
}

/** `shapes` are in the vehicle frame, and stay their owner's. */
export function createGhostView(shapes: readonly BufferGeometry[]): GhostView {
  // Its depth is drawn first, so that only the nearest surface shows.
  const depth = new MeshBasicMaterial({ colorWrite: false, transparent: true });
  const shell = new MeshLambertMaterial({
    color: '#9fdcff',
    emissive: '#2a7fb8',
    transparent: true,
  });
  const object = new Group();
  for (const [layer, material] of [depth, shell].entries()) {
    for (const shape of shapes) {
      object.add(Object.assign(new Mesh(shape, material), { renderOrder: ORDER + layer }));
    }
  }
  const size = new Box3().setFromObject(object).getSize(new Vector3()).length();

  return {
    object,
    update(pose, car) {
      shell.opacity = pose ? OPACITY * clamp(distance(pose.position, car) / size - 0.1, 0, 1) : 0;
      object.visible = shell.opacity > 0;
      if (pose) place(object, pose);
    },
    dispose() {
      object.removeFromParent();
      depth.dispose();
      shell.dispose();
    },
  };
}
