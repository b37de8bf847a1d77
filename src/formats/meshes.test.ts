import fc from 'fast-check';
import { JSDOM } from 'jsdom';
import { Vector3 } from 'three';
import { ColladaLoader } from 'three/addons/loaders/ColladaLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { dot, normalize, readVec3 } from '../math/vec3.ts';
import { filesInMemory } from './files.ts';
import { hullCorners } from './hull.ts';
import { MeshError } from './mesh.ts';
import { readVertices } from './model-meshes.ts';
import {
  BINARY_STL,
  bytesOf,
  CORNERS,
  DAE,
  GLB,
  gltf,
  GLTF_BUFFER,
  OBJ,
  TEXT_STL,
} from './testing/samples.ts';

function filesOf(contents) {
  const entries = Object.entries(contents);
  return filesInMemory(
    new Map(entries.map(([name, c]) => [name, typeof c === 'string' ? bytesOf(c) : c])),
  );
}

const distinct = (points) =>
  [
    ...new Set(points.map((point) => point.map((x) => Math.round(x * 1e6) + 0).join(' '))),
  ].toSorted();

function read(name, content) {
  const vertices = readVertices(name, filesOf({ [name]: content, 'a b.bin': GLTF_BUFFER }));
  return distinct(Array.from({ length: vertices.length / 3 }, (_, i) => readVec3(vertices, 3 * i)));
}

function drawn(scene) {
  const points = [];
  scene.updateMatrixWorld(true);
  scene.traverse(({ geometry, matrixWorld }) => {
    const position = geometry?.attributes.position;
    for (let i = 0; i < (position?.count ?? 0); i++) {
      points.push(
        new Vector3().fromBufferAttribute(position, i).applyMatrix4(matrixWorld).toArray(),
      );
    }
  });
  return distinct(points);
}

describe('mesh files', () => {
  it.each([
    ['binary.STL', BINARY_STL],
    ['says-solid.stl', Uint8Array.from([...bytesOf('solid '), ...BINARY_STL.slice(6)])],
    ['text.stl', TEXT_STL],
    ['windows.stl', `\uFEFF${TEXT_STL.toUpperCase().replaceAll('\n', '\r\n')}`],
    ['part.obj', OBJ],
    ['utf-16.obj', Buffer.from(`\uFEFF${OBJ}`, 'utf16le')],
  ])('%s gives its corners', (name, content) => {
    expect(read(name, content)).toEqual(distinct(CORNERS));
  });

  it('COLLADA lies where three.js draws it', () => {
    vi.stubGlobal('DOMParser', new JSDOM().window.DOMParser);
    onTestFinished(() => void vi.unstubAllGlobals());
    const expected = drawn(new ColladaLoader().parse(DAE, '').scene);
    expect(expected).toHaveLength(8);
    expect(read('a.dae', DAE)).toEqual(expected);
    expect(read('a.dae', DAE.replace('Y_UP', 'Z_UP'))).toEqual(expected);
  });

  it('glTF lies where three.js draws it, wherever its buffer is', async () => {
    const { scene } = await new GLTFLoader().parseAsync(GLB.buffer, '');
    const expected = drawn(scene.rotateX(Math.PI / 2));
    expect(expected).toHaveLength(4);
    expect(read('a.glb', GLB)).toEqual(expected);
    expect(read('a.gltf', gltf('a%20b.bin'))).toEqual(expected);
    const inline = `data:;base64,${Buffer.from(GLTF_BUFFER).toString('base64')}`;
    expect(read('a.gltf', gltf(inline))).toEqual(expected);
  });

  it.each([
    ['a.stl', 'cut short', BINARY_STL.slice(0, -9)],
    ['a.stl', 'cut short', TEXT_STL.slice(0, 200)],
    ['a.stl', '"0,5 0.25 3" is not three numbers', TEXT_STL.replace('0.5', '0,5')],
    ['a.stl', 'Git LFS', 'version https://git-lfs.github.com/spec/v1\n'],
    ['a.obj', 'no vertices', ''],
    ['a.dae', 'over 200 deep', DAE.replace('<scale>', '<instance_node url="#n"/><scale>')],
    ['a.gltf', 'over 200 deep', gltf('a b.bin', { nodes: [{ children: [0, 0] }] })],
    ['a.gltf', 'buffer "lost.bin" was not found', gltf('lost.bin')],
    ['a.gltf', 'needs KHR_draco', gltf('', { extensionsRequired: ['KHR_draco_mesh_compression'] })],
    ['a.ply', 'only STL, OBJ, DAE and glTF', 'ply'],
  ])('%s is refused: %s', (name, cause, content) => {
    expect(() => read(name, content)).toThrow(cause);
  });

  it('give vertices or a cause, however they are damaged', () => {
    const samples = [
      ['a.stl', BINARY_STL],
      ['a.obj', bytesOf(OBJ)],
      ['a.dae', bytesOf(DAE)],
      ['a.glb', GLB],
    ];
    const damage = fc.property(
      fc.constantFrom(...samples),
      fc.nat(),
      fc.nat(127),
      ([name, bytes], at, byte) => {
        try {
          read(name, bytes.with(at % bytes.length, byte));
        } catch (error) {
          expect(error).toBeInstanceOf(MeshError);
        }
      },
    );
    fc.assert(damage, { seed: 1, numRuns: 600 });
  });
});

describe('a hull', () => {
  const spiral = (count) =>
    Array.from({ length: count }, (_, i) => {
      const z = (2 * i + 1) / count - 1;
      return [
        Math.sqrt(1 - z * z) * Math.cos(2.4 * i),
        Math.sqrt(1 - z * z) * Math.sin(2.4 * i),
        z,
      ];
    });

  it.each([
    ['ball', spiral(5000)],
    ['needle', spiral(5000).map(([x, y, z]) => [50 * x, y, z])],
    [
      'wheel',
      spiral(5000).map(([x, y, z]) => [...normalize([x, y, 0]).slice(0, 2), 0.3 * Math.sign(z)]),
    ],
  ])('of a %s reaches within 2% of its surface in every direction', (_, points) => {
    const hull = hullCorners(Float64Array.from(points.flat()));
    expect(hull.length).toBeLessThanOrEqual(386);
    for (const direction of spiral(200)) {
      const reach = (list) => Math.max(...list.map((point) => dot(point, direction)));
      expect(reach(hull) / reach(points)).toBeGreaterThan(0.98);
    }
  });
});

describe('names of files', () => {
  const files = filesOf({
    'ws/car-main/package.xml': '<package><name>car</name></package>',
    'ws/car-main/urdf/car.urdf': '',
    'ws/car-main/meshes/a b.stl': '',
    'ws/wheels/rim.stl': '',
  });
  const find = (name) => files.find(name, 'ws/car-main/urdf/car.urdf');

  it.each([
    '../meshes/a b.stl',
    'meshes/a b.stl',
    '..\\Meshes\\A B.STL',
    'package://car/meshes/a b.stl',
    'model://car/meshes/a b.stl',
    'file://package://car/meshes/a b.stl',
    '$(find car)/meshes/a b.stl',
    'package://meshes/a b.stl',
    'file:///ws/car-main/meshes/a%20b.stl',
    '/home/author/car/meshes/a b.stl',
    'C:\\Users\\author\\car\\meshes\\a b.stl',
    'file:///C:/car/meshes/a b.stl',
    '\\\\server\\share\\meshes\\a b.stl',
  ])('%s is found', (name) => {
    expect(find(name)).toBe('ws/car-main/meshes/a b.stl');
  });

  it("reach a package beside the file's own, and never take one package for another", () => {
    expect(find('package://wheels/rim.stl')).toBe('ws/wheels/rim.stl');
    expect(find('package://other/meshes/a b.stl')).toBeUndefined();
  });

  it('never lead to the network', () => {
    const name = 'https://example.invalid/meshes/a b.stl';
    expect(find(name)).toBeUndefined();
    expect(files.whyNotFound(name)).toContain('network');
  });
});
