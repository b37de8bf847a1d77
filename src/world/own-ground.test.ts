import { BoxGeometry, PlaneGeometry } from 'three';
import { expect, it } from 'vitest';
import { bundledBuggy, startCar } from '../sim/testing/buggy.ts';
import { flatWorld } from './flat.ts';
import { functionWorld, heightMapWorld, meshWorld } from './own-ground.ts';
import { SURFACES } from './surfaces.ts';

const model = bundledBuggy();

function triangles(...parts) {
  return parts.flatMap((part) => [...part.toNonIndexed().attributes.position.array]);
}

it('drives up a slope as on the plane, whichever way the slope is given', async () => {
  const slope = 0.15;
  const rise = Math.tan(slope);
  const ramp = new PlaneGeometry(80, 80, 30, 30).rotateX(-Math.PI / 2).rotateZ(slope);
  const worlds = [
    flatWorld({ slope }),
    functionWorld((x) => rise * x),
    heightMapWorld({ heights: [-1, 1, -1, 1].map((h) => 30 * rise * h), columns: 2, spacing: 60 }),
    meshWorld({ vertices: ramp.attributes.position.array, indices: ramp.index!.array, up: 'y' }),
  ];
  const ends = [];
  for (const world of worlds) {
    const car = await startCar({ engine: 'exact', world }, model);
    car.place({ speed: 6 });
    car.setInput({ throttle: 0.5, steer: 0.3 });
    car.step(800);
    ends.push(car.telemetry().pose.position);
  }
  for (const end of ends.slice(1)) expect(end).toEqual(ends[0].map((x) => expect.closeTo(x, 2)));
});

it('gives each tyre the surface under it', async () => {
  const surface = (_x: number, y: number) => (y > 0 ? SURFACES.ice : SURFACES.tarmac);
  const car = await startCar(
    { engine: 'exact', world: functionWorld(() => 3, { surface }) },
    model,
  );
  car.step(10);
  const names = car.telemetry().wheels.map((wheel) => wheel.surface);
  expect(names).toEqual(['ice', 'tarmac', 'ice', 'tarmac']);
});

it('passes through the nodes of a height map, and keeps its edge beyond', () => {
  const map = { heights: [0, 1, 2, 4, 5, 9], columns: 3, spacing: 2, corner: [10, 20] } as const;
  const { height } = heightMapWorld(map).ground;
  expect([height(12, 22, 0), height(13, 21, 0), height(99, 99, 0)]).toEqual([5, 4.25, 9]);
});

it('tells a kerb from a bridge in a mesh', () => {
  const kerb = new BoxGeometry(2, 2, 0.25).translate(5, 0, 0.125);
  const bridge = new BoxGeometry(2, 2, 1).translate(-5, 0, 3.5);
  const { height } = meshWorld({
    vertices: triangles(new PlaneGeometry(20, 20), kerb, bridge),
  }).ground;
  expect([height(5, 0, 0.1), height(5, 0, 9), height(0, 0, -1)]).toEqual([0.25, 0.25, 0]);
  expect([height(-5, 0, 1), height(-5, 0, 3.9), height(50, 0, 1)]).toEqual([0, 4, 0]);
});

it('says what is wrong with a ground', async () => {
  const map = { heights: [0, 0, 0, 0], columns: 2, spacing: 1 };
  const vertices = [0, 0, 0, 1, 0, 0, 0, 1, 0];
  expect(() => heightMapWorld({ ...map, columns: 3 })).toThrow(/4 heights in rows of 3/);
  expect(() => heightMapWorld({ ...map, heights: [0, 0, NaN, 0] })).toThrow(/number 2 .* NaN/);
  expect(() => meshWorld({ vertices, indices: [0, 1, 3] })).toThrow(/vertex 3/);
  expect(() => meshWorld({ vertices, indices: [0, 2, 1] })).toThrow(/anticlockwise/);
  const start = (world) => startCar({ engine: 'exact', world }, model).then((car) => car.step());
  await expect(start(functionWorld(Math.sqrt))).rejects.toThrow(/height at x = -.* is NaN/);
  const bare = functionWorld(() => 0, { surface: () => SURFACES['snow'] });
  await expect(start(bare)).rejects.toThrow(/surface at x = .* needs a grip/);
});
