import { Group, Mesh, MeshLambertMaterial, PlaneGeometry, type Camera } from 'three';
import type { Circuit } from '../../world/circuit.ts';
import type { World } from '../../world/world.ts';
import type { Quality } from '../frame.ts';
import { disposeMesh } from './dispose.ts';

export interface Land {
  readonly object: Group;
  update(camera: Camera, time: number): void;
  setQuality(quality: Quality): void;
  dispose(): void;
}

export function createLand(
  world: World | Circuit,
  _options: { quality: Quality; grass: number },
): Land {
  const geometry = new PlaneGeometry(256, 256, 256, 256);
  const at = geometry.attributes.position;
  for (let i = 0; i < at.count; i++) at.setZ(i, world.ground.height(at.getX(i), at.getY(i), 0));
  geometry.computeVertexNormals();
  const mesh = new Mesh(geometry, new MeshLambertMaterial({ color: '#8a7a4c' }));
  mesh.receiveShadow = true;
  return {
    object: new Group().add(mesh),
    update() {},
    setQuality() {},
    dispose: () => disposeMesh(mesh),
  };
}
