import RAPIER from '@dimforge/rapier3d-compat';
import { Group } from 'three';
import { expect, test } from 'vitest';
import { loadModel } from './disk/files.ts';
import * as wishbone from './index.ts';
import { drawCar, wear } from './three.ts';

await RAPIER.init();
const model = loadModel();
const car = await wishbone.createSimulation(model, { engine: 'exact' });
const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
world.createCollider(RAPIER.ColliderDesc.cuboid(100, 0.1, 100));
const game = { rapier: RAPIER, world };
const { loam } = wishbone.SOILS;
const flat = wishbone.flatWorld();
type Untyped = Record<string, (...given: unknown[]) => Promise<Untyped>>;
// As a program without types calls them.
const w = wishbone as unknown as Untyped;
const loose = car as unknown as Untyped;

test.each<[string, string, () => unknown]>([
  ['engin', 'engine', () => w.createSimulation(model, { engin: 'exact' })],
  [
    'world.solid',
    'world.solids',
    () => w.createSimulation(model, { world: { ...flat, solid: [] } }),
  ],
  ['postion', 'position', () => w.addCar(model, { ...game, postion: { x: 0, y: 2, z: 0 } })],
  ['headng', 'heading', () => w.addLightCar(model, { ...game, headng: 1 })],
  ['sped', 'speed', async () => (await w.addCar(model, game)).place({ sped: 1 })],
  ['Speed', 'speed', async () => (await w.addLightCar(model, game)).place({ Speed: 1 })],
  [
    'peakslip',
    'peakSlip',
    () => w.addCar(model, { ...game, surfaceOf: () => ({ ...loam, peakslip: 1 }) }),
  ],
  ['secnds', 'seconds', () => w.createEnvironment(model, { secnds: 5 })],
  ['oponents', 'opponents', () => w.createRace(model, { world: flat, oponents: 1 })],
  ['curvture', 'curvature', () => w.createCircleDriver(car, { speed: 5, curvture: 0.1 })],
  ['throtle', 'throttle', () => loose.setInput({ throtle: 1 })],
  ['assists.ABS', 'assists.abs', () => loose.setInput({ assists: { ABS: true } })],
  ['hieght', 'height', () => loose.place({ hieght: 1 })],
  ['slop', 'slope', () => w.flatWorld({ slop: 0.1 })],
  [
    'surface.soil.cohesoin',
    'surface.soil.cohesion',
    () => w.flatWorld({ surface: { ...loam, soil: { ...loam.soil, cohesoin: 1 } } }),
  ],
  ['start.headin', 'start.heading', () => w.functionWorld(() => 0, { start: { headin: 1 } })],
  ['colums', 'columns', () => w.heightMapWorld({ heights: [0, 0, 0, 0], colums: 2, spacing: 1 })],
  ['indexes', 'indices', () => w.meshWorld({ vertices: [], indexes: [] })],
  ['foward', 'forward', () => wear(car, new Group(), { foward: '+x' } as never)],
  ['meshURL', 'meshUrl', () => drawCar(car, { urdfText: '', meshURL: () => '' } as never)],
])('the option "%s" is refused, and "%s" suggested', async (typo, meant, call) => {
  const error = await (async () => call())().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(wishbone.InputError);
  expect((error as Error).message).toContain(`no option "${typo}"; did you mean "${meant}"?`);
});

test('an option like no other is refused with the list of all', () => {
  expect(() => w.flatWorld({ colour: 1 })).toThrow('no option "colour"; there are slope, surface');
});

test('a wrong or missing value is named with its rule', async () => {
  expect(() => w.flatWorld({ slope: 20 })).toThrow('slope must be in radians');
  expect(() => w.createCircleDriver(car, { speed: 5 })).toThrow('curvature must be given');
  expect(() => w.flatWorld(5)).toThrow('the options must be an object, not 5');
  await expect(w.createSimulation(model, { engine: 'exakt' })).rejects.toThrow('not "exakt"');
});
