// `wishbone-sim/bundled`: the buggy and the circuit, wherever JavaScript runs.

import { strFromU8 } from 'fflate';
import { unpackEmbedded } from './formats/embedded.ts';
import type { Model } from './model/model.ts';
import { parseUrdf } from './urdf/parse.ts';
import { decodeCircuit } from './world/circuit-file.ts';
import type { World } from './world/world.ts';

/** Load it once for any number of cars: those of one model share their compiled code. */
export async function loadBuggy(): Promise<Model> {
  const files = unpackEmbedded(await import('#embedded/buggy'));
  return parseUrdf(strFromU8(files['buggy.urdf']), 'buggy.urdf');
}

export async function loadCircuit(): Promise<World> {
  return decodeCircuit(unpackEmbedded(await import('#embedded/circuit'))['circuit.bin']);
}
