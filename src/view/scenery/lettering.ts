// Sign writing in triangles: sharp at any distance, and the same whatever fonts are installed.

import type { Pose } from '../../math/pose.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { posed, type Colour, type Mesher } from './mesher.ts';

/** Each word is one stroke of the pen, and each pair of digits an x and a y, on a grid 6 high. */
const GLYPHS: Readonly<Record<string, string>> = {
  A: '000516364540 0242',
  B: '00063645443303 3342413000',
  C: '461605011040',
  D: '00063645413000',
  E: '46060040 0333',
  F: '460600 0333',
  G: '461605011030414333',
  H: '0006 4046 0343',
  I: '0006',
  J: '4641301001',
  K: '0006 461303 1340',
  L: '060040',
  M: '0006336660',
  N: '00064046',
  O: '100105163645413010',
  P: '00063645433202',
  R: '00063645443303 2340',
  S: '46160504133342413000',
  T: '0646 2620',
  U: '060110304146',
  W: '0610345066',
  Y: '062346 2320',
};

/** In grid units. */
const GRID_HEIGHT = 6;
const PEN_RADIUS = 0.68;
const LETTER_GAP = 2.2;
const SPACE = 1.5;
const SLANT = 0.22;
const NIB_SIDES = 8;
/** m that paint stands off its board, so that the two do not flicker from afar. */
export const PAINT_GAP = 0.012;

type Dot = readonly [x: number, y: number];

function strokesOf(letter: string): Dot[][] {
  if (letter === ' ') return [];
  if (!GLYPHS[letter]) throw new Error(`the sign writer has no letter "${letter}"`);
  return GLYPHS[letter]
    .split(' ')
    .map((word) => (word.match(/../g) ?? []).map(([x, y]): Dot => [Number(x), Number(y)]));
}

/** The convex pieces that a round pen covers along a stroke. */
function inkOf(stroke: readonly Dot[]): Dot[][] {
  const nibs = stroke.map(([x, y]) =>
    Array.from({ length: NIB_SIDES }, (_, i): Dot => {
      const angle = (2 * Math.PI * i) / NIB_SIDES;
      return [x + PEN_RADIUS * Math.cos(angle), y + PEN_RADIUS * Math.sin(angle)];
    }),
  );
  const bars = stroke.slice(1).map(([x1, y1], i): Dot[] => {
    const [x0, y0] = stroke[i];
    const share = PEN_RADIUS / Math.hypot(x1 - x0, y1 - y0);
    const [leftX, leftY] = [(y0 - y1) * share, (x1 - x0) * share];
    return [
      [x0 - leftX, y0 - leftY],
      [x1 - leftX, y1 - leftY],
      [x1 + leftX, y1 + leftY],
      [x0 + leftX, y0 + leftY],
    ];
  });
  return [...nibs, ...bars];
}

/** Capitals `height` m tall, centred on the origin, running along +x and facing +z. */
export function write(mesh: Mesher, text: string, height: number, colour: Colour): void {
  const pieces: Dot[][] = [];
  let cursor = 0;
  for (const letter of text) {
    const strokes = strokesOf(letter);
    const moved = strokes.map((stroke) => stroke.map(([x, y]): Dot => [cursor + x, y]));
    pieces.push(...moved.flatMap(inkOf));
    const width = letter === ' ' ? SPACE : Math.max(...strokes.flat().map(([x]) => x));
    cursor += width + LETTER_GAP;
  }
  const unit = height / (GRID_HEIGHT + 2 * PEN_RADIUS);
  const middle = (cursor - LETTER_GAP) / 2;
  const onBoard = ([x, y]: Dot): Vec3 => {
    const rise = y - GRID_HEIGHT / 2;
    return [unit * (x - middle + SLANT * rise), unit * rise, PAINT_GAP];
  };
  for (const piece of pieces) mesh.face(piece.map(onBoard), colour);
}

/** The frame of an upright board, x to its reader's right. `facing` is rad from +y, about z. */
export function board(facing: number, out: number, z: number): Pose {
  const position: Vec3 = [-out * Math.sin(facing), out * Math.cos(facing), z];
  return posed(position, [Math.PI / 2, 0, facing + Math.PI]);
}

export const FRONT_AND_BACK = [0, Math.PI];
