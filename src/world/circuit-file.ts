// The circuit file: a header, then one deflated body. docs/circuit.md gives the layout.

import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { InputError } from '../model/errors.ts';
import { createCircuit, type Circuit, type CircuitData } from './circuit.ts';
import { descriptionFault } from './circuit-rules.ts';
import type { Grid, Lattice } from './grid.ts';
import { SURFACE_NAMES, type SurfaceMasks, type SurfaceName } from './surfaces.ts';
import { madeBy } from './recipe.ts';

const SIGNATURE = 'WBCIRCUT';
const VERSION = 1;

/** Byte offsets of the header's little-endian 32-bit fields. The checksum covers all after it. */
const VERSION_AT = 8;
const CHECKSUM_AT = 12;
const FILE_SIZE_AT = 16;
const BODY_SIZE_AT = 20;
const TEXT_SIZE_AT = 24;
const HEADER_SIZE = 28;

/** Deflate shrinks nothing by more than this. */
const BEST_RATIO = 1032;

/** What a file holds if its description does not say. */
const USUAL_NAME = 'circuit';
const USUAL_LAYERS: readonly SurfaceName[] = [
  'meadow',
  'packedDirt',
  'looseDirt',
  'gravel',
  'rock',
];

/** m. A power of two, so that stored heights are exact in 32-bit floats. */
const HEIGHT_STEP = 1 / 4096;

/** The nearest height that a file can hold. */
export function storedHeight(z: number): number {
  return HEIGHT_STEP * Math.round(z / HEIGHT_STEP);
}

/** Makes the heights exactly what a file will hold. */
export function roundToFile({ values }: Grid): void {
  for (let node = 0; node < values.length; node++) values[node] = storedHeight(values[node]);
}

/** Everything but the values at the nodes. */
type Description = Omit<CircuitData, 'heights' | 'surfaces' | 'racingLine'> & {
  readonly lattice: Lattice;
  /** The first node's height, in steps. */
  readonly firstHeight: number;
  readonly name?: string;
  /** Each has a plane but the first, whose share is what the others leave. */
  readonly layers?: readonly SurfaceName[];
};

/** 32-bit FNV-1a. */
function checksum(bytes: Uint8Array): number {
  let hash = 0x811c9dc5 | 0;
  for (let i = CHECKSUM_AT + 4; i < bytes.length; i++) hash = Math.imul(hash ^ bytes[i], 0x1000193);
  return hash >>> 0;
}

/**
 * Each height, in steps, less what the plane through its three earlier neighbours predicts. The
 * remainders are small, and deflate well once the sign is folded into the lowest bit.
 */
function packHeights({ count, values }: Grid): [low: Uint8Array, high: Uint8Array] {
  const low = new Uint8Array(values.length);
  const high = new Uint8Array(values.length);
  const above = new Int32Array(count);
  for (let row = 0, node = 0; row < count; row++) {
    let lastRise = 0;
    for (let column = 0; column < count; column++, node++) {
      const steps = Math.round(values[node] / HEIGHT_STEP);
      const rise = steps - above[column];
      // The first node has no neighbours, and goes into the description instead.
      const remainder = node === 0 ? 0 : rise - lastRise;
      const folded = (remainder << 1) ^ (remainder >> 31);
      if (folded > 0xffff) throw new RangeError(`the ground has a cliff at node ${node}`);
      low[node] = folded & 0xff;
      high[node] = folded >> 8;
      above[column] = steps;
      lastRise = rise;
    }
  }
  return [low, high];
}

function unpackHeights(lattice: Lattice, first: number, low: Uint8Array, high: Uint8Array): Grid {
  const { count } = lattice;
  const values = new Float32Array(count * count);
  const above = new Int32Array(count).fill(first);
  for (let row = 0, node = 0; row < count; row++) {
    let rise = 0;
    for (let column = 0; column < count; column++, node++) {
      const folded = low[node] | (high[node] << 8);
      rise += (folded >> 1) ^ -(folded & 1);
      above[column] += rise;
      values[node] = above[column] * HEIGHT_STEP;
    }
  }
  return { ...lattice, values };
}

function concatenate(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

function describe(circuit: Circuit, layers: readonly SurfaceName[]): Description {
  const { seed, heights, stones, slabs, pads, features, track, start, solids, props } = circuit;
  const lattice = { count: heights.count, cell: heights.cell };
  const firstHeight = Math.round(heights.values[0] / HEIGHT_STEP);
  const course = { pads, features, track, start };
  const things = { stones, slabs, solids, props };
  const unusual = {
    name: circuit.name === USUAL_NAME ? undefined : circuit.name,
    layers: layers.join() === USUAL_LAYERS.join() ? undefined : layers,
  };
  return { seed, lattice, firstHeight, ...course, ...things, ...unusual };
}

export function encodeCircuit(circuit: Circuit): Uint8Array {
  const { heights, surfaces, racingLine } = circuit;
  const layers = SURFACE_NAMES.filter((layer) => surfaces[layer]);
  const text = strToU8(JSON.stringify(describe(circuit, layers)));
  const masks = [...layers.slice(1).map((layer) => surfaces[layer]!), racingLine];
  const body = concatenate([text, ...packHeights(heights), ...masks]);

  const bytes = concatenate([new Uint8Array(HEADER_SIZE), deflateSync(body, { level: 9 })]);
  const header = new DataView(bytes.buffer);
  bytes.set(strToU8(SIGNATURE));
  header.setUint32(VERSION_AT, VERSION, true);
  header.setUint32(FILE_SIZE_AT, bytes.length, true);
  header.setUint32(BODY_SIZE_AT, body.length, true);
  header.setUint32(TEXT_SIZE_AT, text.length, true);
  header.setUint32(CHECKSUM_AT, checksum(bytes), true);
  return bytes;
}

/** Why these bytes cannot be read, if the header shows a reason. */
function headerFault(bytes: Uint8Array, header: DataView): string | undefined {
  if (strFromU8(bytes.subarray(0, SIGNATURE.length), true) !== SIGNATURE) {
    return `not a circuit file: it does not begin with "${SIGNATURE}"`;
  }
  if (bytes.length < HEADER_SIZE) return 'the file is damaged: it ends inside its header';
  const version = header.getUint32(VERSION_AT, true);
  if (version !== VERSION) {
    const remedy = version > VERSION ? 'update wishbone-sim' : 'generate the circuit again';
    return `circuit format ${version} cannot be read, only format ${VERSION}: ${remedy}`;
  }
  const size = header.getUint32(FILE_SIZE_AT, true);
  if (bytes.length !== size) {
    return `the file is damaged: it has ${bytes.length} bytes and should have ${size}`;
  }
  if (checksum(bytes) !== header.getUint32(CHECKSUM_AT, true)) {
    return 'the file is damaged: its checksum does not match its contents';
  }
  if (header.getUint32(BODY_SIZE_AT, true) > BEST_RATIO * size) {
    return 'the file is damaged: its header claims a body larger than it can hold';
  }
  return undefined;
}

function unpackSurfaces(
  layers: readonly SurfaceName[],
  planes: readonly Uint8Array[],
  nodes: number,
): SurfaceMasks {
  const rest = new Uint8Array(nodes).fill(255);
  for (const shares of planes) {
    for (let node = 0; node < nodes; node++) rest[node] -= shares[node];
  }
  return Object.fromEntries(layers.map((layer, i) => [layer, i === 0 ? rest : planes[i - 1]]));
}

/** Throws the cause if the body makes no sense. */
function readBody(bytes: Uint8Array, header: DataView): [Description, planes: Uint8Array[]] {
  const out = new Uint8Array(header.getUint32(BODY_SIZE_AT, true));
  const body = inflateSync(bytes.subarray(HEADER_SIZE), { out });
  const textSize = header.getUint32(TEXT_SIZE_AT, true);
  const description: Description = JSON.parse(strFromU8(body.subarray(0, textSize)));
  const fault = descriptionFault(description);
  if (fault) throw new Error(fault);

  const { lattice, layers = USUAL_LAYERS } = description;
  const nodes = lattice.count * lattice.count;
  // Two of heights, one for each layer but the first, and the racing line.
  const count = layers.length + 2;
  if (body.length - textSize !== count * nodes) {
    throw new Error(`${body.length - textSize} bytes follow its text, not ${count * nodes}`);
  }
  const planes = Array.from({ length: count }, (_, i) =>
    body.subarray(textSize + i * nodes, textSize + (i + 1) * nodes),
  );
  return [description, planes];
}

function assemble(description: Description, [low, high, ...masks]: Uint8Array[]): Circuit {
  const { lattice, firstHeight, name = USUAL_NAME, layers = USUAL_LAYERS, ...rest } = description;
  const racingLine = masks.pop()!;
  const heights = unpackHeights(lattice, firstHeight, low, high);
  const surfaces = unpackSurfaces(layers, masks, low.length);
  return createCircuit({ ...rest, heights, surfaces, racingLine }, name);
}

/** Throws an `InputError` that names `file` if the bytes are foreign, damaged or too new. */
export function decodeCircuit(bytes: Uint8Array, file: string = 'circuit.bin'): Circuit {
  if (!(bytes instanceof Uint8Array)) {
    throw new InputError('a circuit must be given as a Uint8Array', { file });
  }
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const fault = headerFault(bytes, header);
  if (fault) throw new InputError(fault, { file });
  try {
    return madeBy('decodeCircuit', [bytes], assemble(...readBody(bytes, header)));
  } catch (error) {
    throw new InputError(`the file is damaged: ${(error as Error).message}`, { file });
  }
}
