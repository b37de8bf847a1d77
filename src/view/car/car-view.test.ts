// @vitest-environment jsdom

import { Box3, SkinnedMesh, Vector3 } from 'three';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { compose, IDENTITY } from '../../math/pose.ts';
import { fromRpy } from '../../math/quat.ts';
import { scale } from '../../math/vec3.ts';
import { frameOf, loadBuggy, resource, type Car } from '../testing/scene.ts';
import { loadCarView, type CarView } from './car-view.ts';
import type { Coil } from './coil.ts';
import { springColour } from './spring-colour.ts';

beforeEach(() => {
  vi.stubGlobal('fetch', async (name: string) => ({
    ok: true,
    arrayBuffer: async () => resource(`offroad_buggy/${name}`).buffer,
  }));
});
afterEach(() => vi.unstubAllGlobals());

const viewOf = (car: Car) => loadCarView({ ...car, meshUrl: (name) => name });
const bodiesOf = (view: CarView) => view.object.children.filter((o) => o instanceof SkinnedMesh);
const coilsOf = (view: CarView) =>
  view.object.getObjectsByProperty('name', 'coil') as Coil['mesh'][];

function boundsOf(view: CarView) {
  view.object.updateMatrixWorld(true);
  const bounds = new Box3();
  for (const mesh of bodiesOf(view)) {
    mesh.computeBoundingBox();
    bounds.union(mesh.boundingBox!);
  }
  return bounds;
}

test('the buggy is one mesh and four coils, and stands on its tyres wherever it is put', async () => {
  const car = loadBuggy();
  const view = await viewOf(car);
  expect(view.warnings).toEqual([]);
  expect([bodiesOf(view).length, coilsOf(view).length]).toEqual([1, 4]);

  const pose = { position: [10, 20, 3], quaternion: fromRpy([0, 0, Math.PI / 2]) } as const;
  view.update(frameOf(car, { pose }));
  const bounds = boundsOf(view);
  const { track, wheels } = car.vehicle;
  expect(bounds.min.z).toBeCloseTo(3, 1);
  expect(bounds.getCenter(new Vector3()).x).toBeCloseTo(10, 3);
  expect(bounds.max.x - bounds.min.x).toBeCloseTo(track + wheels[0].tyre.width, 1);
});

test('a coil shortens by as much as its damper, and turns red at the bump stop', async () => {
  const car = loadBuggy();
  const view = await viewOf(car);
  const [coil] = coilsOf(view);
  const length = () => {
    coil.geometry.computeBoundingBox();
    return coil.geometry.boundingBox!.max.z;
  };
  const rest = frameOf(car);
  view.update(rest);
  const restLength = length();
  expect(coil.material.color.getStyle()).toBe(springColour(0).replaceAll(' ', ''));

  const { child, axis, lower } = car.model.joints.find(({ stiffness }) => stiffness > 0)!;
  const slid = compose(rest.links[child], { ...IDENTITY, position: scale(axis, lower) });
  view.update({ ...rest, links: rest.links.with(child, slid) });
  expect(length() - restLength).toBeCloseTo(lower, 5);
  expect(coil.material.color.r).toBeGreaterThan(10 * coil.material.color.g);
});

test('springs are blue in droop, green at rest and red in bump', () => {
  const strongest = (compression: number) => {
    const channels = springColour(compression).match(/\d+/g)!.map(Number);
    return 'rgb'[channels.indexOf(Math.max(...channels))];
  };
  expect([-2, -1, 0, 1, 2].map(strongest).join('')).toBe('bbgrr');
});

test('missing meshes are reported, and the car is still drawn at its size', async () => {
  const car = loadBuggy();
  const view = await loadCarView({ ...car, meshUrl: () => undefined });
  view.update(frameOf(car));
  expect(view.warnings[0]).toMatch(
    /^buggy\.urdf: the mesh .+ is not drawn: the file was not found/,
  );
  expect(coilsOf(view)).toHaveLength(4);
  const { track, wheels } = car.vehicle;
  expect(boundsOf(view).max.y).toBeCloseTo((track + wheels[0].tyre.width) / 2, 1);
});

test('a file without colours gets one each for body, linkage and tyres', async () => {
  const view = await viewOf(
    loadBuggy((text) => text.replaceAll(/<color [^>]*>|<material name="\w+"\/>/g, '')),
  );
  const reds = bodiesOf(view)[0].geometry.attributes.color.array.filter(
    (_: number, i: number) => i % 3 === 0,
  );
  expect(new Set(reds).size).toBe(3);
});

test('a faulty coil or span is reported with its link, and drawn rigid', async () => {
  const car = loadBuggy((text) =>
    text.replace(/turns="\d+"/, 'turns="1e9"').replace(/<span link="\w+"/, '<span link="nowhere"'),
  );
  const { warnings } = await viewOf(car);
  expect(warnings).toHaveLength(2);
  expect(warnings.join()).toMatch(/buggy\.urdf:\d+: link fl_damper_body: <coil> needs/);
  expect(warnings.join()).toMatch(/<span> needs link/);
});
