// Fetches the page's files and builds the page's parts from them.

import { decodeXml } from '../urdf/decode.ts';
import { decodeCircuit } from '../world/circuit-file.ts';
import { flatWorld } from '../world/flat.ts';
import type { World } from '../world/world.ts';
import { createPanels, type Panels } from './panels/panels.ts';
import { Physics } from './physics/physics.ts';
import { Playback } from './physics/playback.ts';
import type { Car } from './physics/protocol.ts';
import { spotAlong } from './physics/track-spot.ts';
import { buildScene, type Scene } from './scene.ts';
import { readSettings, type Settings } from './settings.ts';
import { showFailure, showProgress } from './ui/cover.ts';

/** launch.json, which lies beside index.html. Addresses are relative to the page. */
interface Launch {
  /** The URDF's name, for messages. */
  readonly file: string;
  readonly urdf: string;
  /** The address of each mesh, by the name that the URDF gives it. */
  readonly meshes: Record<string, string>;
  /** The same for tyre and damper files. */
  readonly attachments?: Record<string, string>;
  /** Settings that hold unless the page's address gives others. */
  readonly defaults: Record<string, string>;
}

export interface Page extends Car {
  readonly settings: Settings;
  readonly world: World;
  readonly canvas: HTMLCanvasElement;
  readonly physics: Physics;
  readonly playback: Playback;
  readonly scene: Scene;
  readonly panels: Panels;
}

async function fetchFile(address: string): Promise<Response> {
  const response = await fetch(address).catch(() => undefined);
  if (response?.ok) return response;
  const cause = response ? `the server answered ${response.status}` : 'the server did not answer';
  throw new Error(`Could not load ${address}: ${cause}.`);
}

async function fetchBytes(address: string): Promise<Uint8Array> {
  return new Uint8Array(await (await fetchFile(address)).arrayBuffer());
}

export async function loadPage(): Promise<Page> {
  const physics = new Physics();
  physics.onCrash = showFailure;
  // A canvas does not wait for a font. If one fails to load, the system's stands in.
  const fonts = Promise.allSettled([...document.fonts].map((font) => font.load()));
  await showProgress(0.1, 'Fetching the car and the circuit');
  const launch: Launch = await (await fetchFile('launch.json')).json();
  const query = Object.fromEntries(new URLSearchParams(location.search));
  const settings = readSettings(new URLSearchParams({ ...launch.defaults, ...query }));
  const [urdfBytes, circuit] = await Promise.all([
    fetchBytes(launch.urdf),
    settings.world === 'circuit' ? fetchBytes('circuit.bin') : undefined,
  ]);
  const urdfText = decodeXml(urdfBytes, launch.file);
  const attached = Object.entries(launch.attachments ?? {}).map(
    async ([name, address]) => [name, await fetchBytes(address)] as const,
  );
  const car = physics.call('start', {
    file: launch.file,
    urdfText,
    attachments: new Map(await Promise.all(attached)),
    circuit,
    engine: settings.engine,
  });
  car.catch(showFailure);

  const world = circuit ? decodeCircuit(circuit) : flatWorld();
  const meshes = new Map(Object.entries(launch.meshes));
  const meshUrl = (filename: string): string | undefined => meshes.get(filename);
  const canvas = document.querySelector('canvas')!;
  const playback = new Playback(world.props.map((prop) => prop.pose));
  physics.onSnapshot = (snapshot) => playback.add(snapshot);
  const scene = await buildScene(canvas, { settings, world, car, urdfText, meshUrl }, showProgress);
  const { model, vehicle } = await car;
  const panels = createPanels(document.querySelector('main')!, { model, vehicle, world });
  panels.setVisible(false);

  const { at, speed } = settings;
  if (at !== undefined || speed !== 0) {
    const spot = world.track && at !== undefined ? spotAlong(world.track, at) : world.start;
    await physics.call('place', { ...spot, speed });
  }
  await fonts;
  await showProgress(0.9, 'Drawing');
  return { settings, world, model, vehicle, canvas, physics, playback, scene, panels };
}
