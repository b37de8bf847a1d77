// Writes examples/game/truck.glb, which stands for an artist's model: y up, facing +z, in metres.

import { writeFileSync } from 'node:fs';
import * as THREE from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';

/** The one part of a browser that the exporter needs. */
class BlobReader {
  result?: ArrayBuffer;
  onloadend?: () => void;

  async readAsArrayBuffer(blob: Blob): Promise<void> {
    this.result = await blob.arrayBuffer();
    this.onloadend?.();
  }
}
Object.assign(globalThis, { FileReader: BlobReader });

const [paint, glass, black, steel, red] = [
  '#e2582b',
  '#24384a',
  '#26262a',
  '#d9dde2',
  '#a01212',
].map((color) => new THREE.MeshStandardMaterial({ color, roughness: 0.6 }));

function box(material: THREE.Material, size: number[], at: number[]): THREE.Mesh {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), material);
  mesh.position.fromArray(at);
  return mesh;
}

/** An outline seen from the side, as z and y in turn, drawn out to `width` about x = `at`. */
function slab(material: THREE.Material, outline: number[], width: number, at = 0): THREE.Mesh {
  const points = Array.from({ length: outline.length / 2 }, (_, i) => {
    return new THREE.Vector2().fromArray(outline, 2 * i);
  });
  const options = { depth: width, bevelEnabled: false };
  const geometry = new THREE.ExtrudeGeometry(new THREE.Shape(points), options);
  geometry.clearGroups();
  return new THREE.Mesh(geometry.rotateY(-Math.PI / 2).translate(at + width / 2, 0, 0), material);
}

function wheel(x: number, z: number): THREE.Group {
  const disc = (material: THREE.Material, radius: number, width: number): THREE.Mesh => {
    const geometry = new THREE.CylinderGeometry(radius, radius, width, 20);
    return new THREE.Mesh(geometry.rotateZ(Math.PI / 2), material);
  };
  const group = new THREE.Group().add(disc(black, 0.42, 0.32), disc(steel, 0.24, 0.33));
  group.add(box(black, [0.34, 0.36, 0.07], [0, 0, 0]), box(black, [0.34, 0.07, 0.36], [0, 0, 0]));
  group.name = `Wheel_${z > 0 ? 'F' : 'R'}${x > 0 ? 'L' : 'R'}`;
  group.position.set(x, 0.42, z);
  return group;
}

function arch(z: number): number[] {
  return [z - 0.6, 0.55, z - 0.4, 1, z + 0.4, 1, z + 0.6, 0.55];
}

const flank = [
  -2.1,
  0.6,
  ...arch(-1.35),
  ...arch(1.35),
  2.1,
  0.6,
  2.1,
  1.12,
  0.9,
  1.25,
  -2.1,
  1.25,
];
const truck = new THREE.Group().add(
  slab(paint, [-0.6, 1, 2.1, 1, 2.1, 1.12, 0.9, 1.25, -0.6, 1.25], 1.5),
  slab(glass, [-0.55, 1.25, 0.9, 1.25, 0.45, 1.75, -0.5, 1.75], 1.6),
  box(paint, [1.66, 0.07, 1.06], [0, 1.77, -0.03]),
  box(black, [1.2, 0.5, 4.1], [0, 0.75, 0]),
  box(black, [1.5, 0.04, 1.44], [0, 1.02, -1.31]),
  box(paint, [1.5, 0.55, 0.08], [0, 0.975, -2.06]),
  box(steel, [1.85, 0.16, 0.16], [0, 0.62, -2.14]),
  box(steel, [1.85, 0.16, 0.16], [0, 0.62, 2.14]),
);
for (const side of [-1, 1]) {
  truck.add(
    slab(paint, flank, 0.15, 0.825 * side),
    box(paint, [0.08, 0.52, 0.16], [0.79 * side, 1.5, -0.49]),
    box(red, [0.16, 0.26, 0.04], [0.8 * side, 1.05, -2.11]),
    box(steel, [0.3, 0.18, 0.04], [0.7 * side, 0.95, 2.11]),
    wheel(0.85 * side, 1.35),
    wheel(0.85 * side, -1.35),
  );
}

const glb = await new GLTFExporter().parseAsync(truck, { binary: true });
writeFileSync('examples/game/truck.glb', Buffer.from(glb as ArrayBuffer));
