import type { Mesh } from 'three';

/** Frees a mesh's geometry and material, but not its textures. */
export function disposeMesh(mesh: Mesh): void {
  mesh.geometry.dispose();
  for (const material of [mesh.material].flat()) material.dispose();
}
