// Shared by the examples: reads the files that come with the package.

import { readFileSync } from 'node:fs';
import { decodeCircuit, parseUrdf, type Model, type World } from 'wishbone-sim';

const RESOURCES = new URL('../rsc/', import.meta.url);

export function loadBuggy(): Model {
  const file = new URL('offroad_buggy/buggy.urdf', RESOURCES);
  return parseUrdf(readFileSync(file, 'utf8'), 'buggy.urdf');
}

export function loadCircuit(): World {
  return decodeCircuit(readFileSync(new URL('circuit/circuit.bin', RESOURCES)));
}
