// Fetches the page's files and builds the page's parts from them.

import { InputError } from '../model/errors.ts';
import { spotAlong } from '../race/track-spot.ts';
import { createCircuit } from '../world/circuit.ts';
import { decodeCircuit } from '../world/circuit-file.ts';
import { flatWorld } from '../world/flat.ts';
import type { Spot, World } from '../world/world.ts';
import { fetchBytes, fetchCar, fetchLaunch, type LaunchFile } from './car/served.ts';
import type { CarSource } from './car/source.ts';
import { createPanels, type Panels } from './panels/panels.ts';
import { Physics } from './physics/physics.ts';
import { FrameQueue } from './physics/playback.ts';
import type { PageCar, Snapshot } from './physics/protocol.ts';
import { yardSpot } from './places.ts';
import { buildScene, type Scene } from './scene.ts';
import { readSettings, unusualSeed, type PageSettings } from './settings.ts';
import { recallTunings } from './tuning/kept.ts';
import { showFailure, showProgress } from './ui/cover.ts';

export interface Page extends PageCar {
  readonly source: CarSource;
  /** Of the served car's files, if the server watches them. */
  readonly revision?: number;
  readonly settings: PageSettings;
  readonly world: World;
  readonly canvas: HTMLCanvasElement;
  readonly physics: Physics;
  readonly playback: FrameQueue;
  readonly scene: Scene;
  readonly panels: Panels;
  /** Must be given every snapshot, since each holds only what has changed. */
  take(snapshot: Snapshot): void;
}

function panelsFor({ model, vehicle }: PageCar, world: World, { opponents }: PageSettings): Panels {
  document.body.classList.toggle('mechanism', vehicle.wheels.length === 0);
  return createPanels(document.querySelector('main')!, { model, vehicle, world, opponents });
}

/** Gives the page another car, and keeps the land. If that is refused, the old car stays. */
export async function replaceCar(page: Page, source: CarSource): Promise<void> {
  const car = await page.physics.call('setCar', { source, tunings: recallTunings() });
  try {
    await page.scene.setCar(car, source);
  } catch (error) {
    await page.physics.call('setCar', {
      source: page.source,
      tunings: { [page.model.name]: page.tuning },
    });
    throw error;
  }
  page.panels.dispose();
  Object.assign(page, car, { source, panels: panelsFor(car, page.world, page.settings) });
  const address = new URL(location.href);
  if (source.designed) address.searchParams.set('car', 'workshop');
  else if (address.searchParams.has('car')) address.searchParams.delete('car');
  history.replaceState(null, '', address);
}

/** The car that the workshop last built, if the address asks for it and the browser has it. */
async function obtainCar(launch: LaunchFile, { car }: PageSettings): Promise<CarSource> {
  const designed = car === 'workshop' && (await import('./workshop/products.ts')).lastDrivenCar();
  return designed || fetchCar(launch);
}

/** The bundled circuit comes as a file, which both threads read. The worker makes any other. */
async function obtainWorld(physics: Physics, settings: PageSettings): Promise<World | Uint8Array> {
  const { world: name, seed } = settings;
  if (name === 'flat') return flatWorld();
  if (name === 'circuit' && unusualSeed(settings) === undefined) return fetchBytes('circuit.bin');
  void showProgress(0.15, 'Generating the world');
  return createCircuit(await physics.call('generate', { name, seed }), name);
}

function startOf(world: World, at: PageSettings['at']): Spot {
  if (at !== 'yard')
    return world.track && at !== undefined ? spotAlong(world.track, at) : world.start;
  const spot = yardSpot(world);
  if (spot) return spot;
  throw new InputError(`"at=yard" in the address: the world "${world.name}" has no yard`);
}

export async function loadPage(): Promise<Page> {
  const physics = new Physics();
  physics.onCrash = showFailure;
  // A canvas does not wait for a font. If one fails to load, the system's stands in.
  const fonts = Promise.allSettled([...document.fonts].map((font) => font.load()));
  await showProgress(0.1, 'Fetching the car');
  const launch = await fetchLaunch();
  const address = new URLSearchParams(location.search);
  const settings = readSettings(address, launch.defaults);
  const fetching = obtainCar(launch, settings);
  fetching.catch(showFailure);
  // Choosing a world leaves the recording behind.
  const watching = address.has('world') ? undefined : launch.recording;
  const recording = watching === undefined ? undefined : await fetchBytes(watching);
  const field = recording && (await import('./replay/recorded-field.ts')).recordedField(recording);
  const obtained = field?.world ?? (await obtainWorld(physics, settings));
  const circuit = obtained instanceof Uint8Array ? obtained : undefined;
  const source = await fetching;
  const { engine, opponents, at, speed } = settings;
  // A recording or a screenshot is of the car as its file has it.
  const tunings = recording || settings.frames !== undefined ? {} : recallTunings();
  const starting = physics.call('start', {
    source,
    tunings,
    circuit,
    engine,
    opponents,
    recording,
  });
  starting.catch(showFailure);

  const world = obtained instanceof Uint8Array ? decodeCircuit(obtained) : obtained;
  const canvas = document.querySelector('canvas')!;
  const playback = new FrameQueue(world.props.map((prop) => prop.pose));
  physics.onSnapshot = (snapshot) => playback.add(snapshot);
  const sources = { settings, world, field, car: starting, source };
  const scene = await buildScene(canvas, sources, showProgress);
  const car = await starting;
  const panels = panelsFor(car, world, settings);
  panels.setVisible(false);

  const take = (snapshot: Snapshot): void => {
    playback.add(snapshot);
    if (snapshot.ruts) scene.land.setRuts(snapshot.ruts.cell, snapshot.ruts.tiles);
  };
  if (at !== undefined || speed !== 0)
    await physics.call('place', { ...startOf(world, at), speed });
  await fonts;
  await showProgress(0.9, 'Drawing');
  const { revision } = launch;
  const parts = { canvas, physics, playback, scene, panels };
  return { ...car, ...parts, source, revision, settings, world, take };
}
