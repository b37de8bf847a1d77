import { Matrix4, MeshBasicMaterial, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { IDENTITY } from '../../math/pose.ts';
import { loadCircuit } from '../testing/scene.ts';
import { Batch } from './batch.ts';
import { dressWorld, sizeOf } from './dress.ts';

const circuit = loadCircuit();
const pieces = [...dressWorld(circuit).values()].flat();
const triangles = (geometry: { index: { count: number } | null }) => geometry.index!.count / 3;

test('every solid and prop is drawn, and fills its collider', () => {
  const sizes = new Map();
  for (const { pose, levels, stretch } of pieces) {
    const [finest] = levels.geometries;
    if (!finest.boundingBox) finest.computeBoundingBox();
    const size = finest.boundingBox!.getSize(new Vector3()).multiply(new Vector3(...stretch));
    sizes.set(pose, size.max(sizes.get(pose) ?? size));
  }
  for (const { kind, pose, shape } of [...circuit.solids, ...circuit.props]) {
    const [length, , height] = sizeOf(shape);
    expect(sizes.get(pose).x, kind).toBeGreaterThan(0.5 * length);
    expect(sizes.get(pose).z, kind).toBeGreaterThan(0.8 * height);
  }
});

test('each level of detail is coarser than the last, and every vertex is a number', () => {
  for (const { geometries } of new Set(pieces.map(({ levels }) => levels))) {
    const counts = geometries.map(triangles);
    expect(counts).toEqual(counts.toSorted((a, b) => b - a));
    for (const { attributes } of geometries) {
      expect(attributes.position.array.every(Number.isFinite)).toBe(true);
      expect(attributes.normal.array.every(Number.isFinite)).toBe(true);
    }
  }
});

test('a prop follows its pose, and vanishes beyond its reach', () => {
  const cone = pieces.find(
    ({ prop }) => prop !== undefined && circuit.props[prop].kind === 'cone',
  )!;
  const batch = new Batch([{ ...cone, prop: 0 }], new MeshBasicMaterial());
  const thrown = [{ ...IDENTITY, position: [1, 2, 3] } as const];
  batch.update(new Vector3(), thrown, 'full');
  const matrix = batch.mesh.getMatrixAt(0, new Matrix4());
  expect(new Vector3().setFromMatrixPosition(matrix).toArray()).toEqual([1, 2, 3]);
  expect(batch.mesh.getVisibleAt(0)).toBe(true);
  batch.update(new Vector3(1000, 0, 0), thrown, 'full');
  expect(batch.mesh.getVisibleAt(0)).toBe(false);
});
