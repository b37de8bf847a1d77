// A car's own visuals in someone else's three.js scene.

import { strFromU8 } from 'fflate';
import type { Object3D } from 'three';
import * as v from 'valibot';
import { unpackEmbedded } from '../../formats/embedded.ts';
import type { Pose } from '../../math/pose.ts';
import { optionsOf, readOptions } from '../../model/options.ts';
import type { Simulation } from '../../sim/api.ts';
import { loadCarView } from './car-view.ts';

export interface CarDrawing {
  /** Add it to the scene. */
  readonly object: Object3D;
  /** What could not be drawn, and why. */
  readonly warnings: readonly string[];
  /** From `GameCar.poses` or `Simulation.linkPoses`. The drawing is in the axes of the poses. */
  update(poses: readonly Pose[]): void;
  /** Takes it out of the scene, and frees what was made for it. */
  dispose(): void;
}

export interface DrawOptions {
  /** The text that the simulation's model was read from. */
  readonly urdfText: string;
  /** Where to fetch a mesh that it names; undefined if there is no such file. */
  readonly meshUrl: (filename: string) => string | undefined;
}

const OPTIONS = optionsOf({
  urdfText: v.string('text'),
  meshUrl: v.optional(v.function('a function')),
});

/** Draws the `<visual>` elements of a URDF. It needs a browser. */
export async function drawCar(simulation: Simulation, options: DrawOptions): Promise<CarDrawing> {
  readOptions('drawCar', OPTIONS, options);
  const { model, vehicle } = simulation;
  const view = await loadCarView({ ...options, model, vehicle });
  const update = (links: readonly Pose[]): void => {
    view.update({ links, props: [], telemetry: simulation.telemetry() });
  };
  return { object: view.object, warnings: view.warnings, update, dispose: view.dispose };
}

/** `drawCar` for the bundled buggy. */
export async function drawBuggy(simulation: Simulation): Promise<CarDrawing> {
  const modules = await Promise.all([import('#embedded/buggy'), import('#embedded/buggy-meshes')]);
  const [buggy, meshes] = modules.map(unpackEmbedded);
  const urls = new Map<string, string>();
  for (const [name, bytes] of Object.entries(meshes)) {
    urls.set(name, URL.createObjectURL(new Blob([bytes.slice()])));
  }
  try {
    const urdfText = strFromU8(buggy['buggy.urdf']);
    return await drawCar(simulation, { urdfText, meshUrl: (name) => urls.get(name) });
  } finally {
    for (const url of urls.values()) URL.revokeObjectURL(url);
  }
}
