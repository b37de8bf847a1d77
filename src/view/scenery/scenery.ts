// Draws a world's solids and props.

import { Group, Vector3, type Camera, type Object3D } from 'three';
import type { World } from '../../world/world.ts';
import type { Quality, Frame } from '../frame.ts';
import { disposeMesh } from '../land/dispose.ts';
import { Batch } from './batch.ts';
import { dressWorld } from './dress.ts';
import { createMaterials } from './materials.ts';
import type { Finish } from './model.ts';
import { createOutlines } from './outlines.ts';

/** Netting is too fine for the shadow map, and a flag's shadow would not wave. */
const CASTS_SHADOW: readonly Finish[] = ['paint', 'rough', 'foliage'];

export interface SceneryView {
  readonly object: Object3D;
  /** Moves the props and the flags, and chooses levels of detail for this camera. */
  update(camera: Camera, frame: Frame): void;
  setQuality(quality: Quality): void;
  dispose(): void;
}

export function createScenery(world: World, options: { readonly quality: Quality }): SceneryView {
  let { quality } = options;
  const object = new Group();
  const materials = createMaterials();
  const dressed = dressWorld(world);
  const batches = [...dressed].map(([finish, pieces]) => {
    const batch = new Batch(pieces, materials.of[finish]);
    batch.mesh.name = `scenery ${finish}`;
    batch.mesh.castShadow = CASTS_SHADOW.includes(finish);
    batch.mesh.receiveShadow = true;
    // Drawing near to far saves much shading in a wood, and little elsewhere.
    batch.mesh.sortObjects = finish === 'foliage';
    object.add(batch.mesh);
    return batch;
  });
  const trees = dressed.get('foliage')?.filter(({ outline }) => outline) ?? [];
  const outlines = trees.length > 0 ? createOutlines(trees) : undefined;
  if (outlines) object.add(outlines.mesh);
  const eye = new Vector3();

  return {
    object,
    update(camera, frame) {
      camera.getWorldPosition(eye);
      materials.setTime(frame.telemetry.time);
      for (const batch of batches) batch.update(eye, frame.props, quality);
      outlines?.update(camera, quality);
    },
    setQuality(next) {
      quality = next;
    },
    dispose() {
      object.removeFromParent();
      for (const batch of batches) batch.mesh.dispose();
      if (outlines) disposeMesh(outlines.mesh);
      materials.dispose();
    },
  };
}
