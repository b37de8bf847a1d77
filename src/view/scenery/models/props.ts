// The loose things. They tumble, so each is closed underneath.

import { between, type Random } from '../../../math/random.ts';
import { scale, type Vec3 } from '../../../math/vec3.ts';
import { rgb, type Colour, type Mesher } from '../mesher.ts';
import type { Maker } from '../model.ts';
import { BLACK, ORANGE, RED, WHITE } from '../palette.ts';
import { block, lathe, stack, type LathePoint, type Storey } from '../shapes.ts';

const STRAW = rgb(0xd6b25c);
const TWINE = rgb(0x8a4a22);
const PINE = rgb(0xc49a62);
const STALKS = 150;

/** Stalks that lie along the bale and stick out a little, which is what makes it straw. */
function addStalks(mesh: Mesher, [length, width, height]: Vec3, random: Random): void {
  for (let stalk = 0; stalk < STALKS; stalk++) {
    const angle = 2 * Math.PI * random();
    const toEdge = 1 / Math.max(Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle)), 0.78);
    const at = (x: number, turn: number, lift: number): Vec3 => [
      x,
      (width / 2 + lift) * toEdge * Math.cos(angle + turn),
      height / 2 + (height / 2 + lift) * toEdge * Math.sin(angle + turn),
    ];
    const root = length * between(random, -0.45, 0.45);
    const tip = at(root - Math.sign(root) * 0.3, between(random, -0.15, 0.15), 0.03 * random());
    const blade = [at(root, -0.035, 0), at(root, 0.035, 0), tip];
    const colour = scale(STRAW, between(random, 0.6, 1.4));
    mesh.face(blade, colour);
    mesh.face(blade.toReversed(), colour);
  }
}

export const bale: Maker = ({ size, random }) => {
  const [length, width, height] = size;
  const storeys = (long: number, grow: number, colour: Colour, x = 0): Storey[] =>
    [0, 0.05, height - 0.05, height].map((z, i) => ({
      x,
      z: z + (i < 2 ? -grow : grow),
      length: long * (i % 3 === 0 ? 0.92 : 1),
      width: width + 2 * grow - (i % 3 === 0 ? 0.1 : 0),
      colour,
    }));
  const build = (mesh: Mesher, level: number): void => {
    if (level > 0) return block(mesh, [0, 0, 0], size, STRAW);
    stack(mesh, storeys(length, 0, STRAW), 0.04);
    for (const x of [-length / 4, length / 4]) stack(mesh, storeys(0.025, 0.006, TWINE, x));
    addStalks(mesh, size, random);
  };
  const tint = scale([1, 1, 1], between(random, 0.85, 1.05));
  return [{ key: 'bale', finish: 'rough', reaches: [40, 240], tint, build }];
};

/** m, of a crate's battens. */
const BATTEN = { width: 0.07, thickness: 0.02 };
const PLANKS = 5;

/** Planks, in a frame of battens along its twelve edges. */
export const crate: Maker = ({ size, random }) => {
  const [length, width, height] = size;
  const build = (mesh: Mesher, level: number): void => {
    if (level > 0) return block(mesh, [0, 0, 0], size, PINE);
    const [bar, inset] = [BATTEN.width, 2 * BATTEN.thickness];
    const pitch = (height - inset) / PLANKS;
    block(mesh, [0, 0, inset], [length - 2 * inset, width - 2 * inset, height - 2 * inset], BLACK);
    for (let plank = 0; plank < PLANKS; plank++) {
      const foot: Vec3 = [0, 0, inset / 2 + plank * pitch];
      const colour = scale(PINE, between(random, 0.65, 0.95));
      block(mesh, foot, [length - inset, width - inset, 0.93 * pitch], colour);
    }
    for (const side of [-1, 1]) {
      const [x, y] = [(side * (length - bar)) / 2, (side * (width - bar)) / 2];
      for (const across of [-y, y]) block(mesh, [x, across, 0], [bar, bar, height], PINE);
      for (const z of [0, height - bar]) {
        block(mesh, [x, 0, z], [bar, width - 2 * bar, bar], PINE);
        block(mesh, [0, y, z], [length - 2 * bar, bar, bar], PINE);
      }
    }
  };
  const tint = scale([1, 1, 1], between(random, 0.8, 1.1));
  return [{ key: 'crate', finish: 'rough', reaches: [60, 260], tint, build }];
};

export const cone: Maker = ({ size: [diameter, , height] }) => {
  const radius = diameter / 2;
  const ring = (share: number, colour: Colour): LathePoint => [
    radius * (0.8 - 0.68 * share),
    height * share,
    colour,
  ];
  const near: LathePoint[] = [
    [0, 0, BLACK],
    [radius, 0, BLACK],
    [radius, 0.06 * height, BLACK],
    ring(0.07, ORANGE),
    ring(0.42, WHITE),
    ring(0.66, ORANGE),
    ring(1, BLACK),
    [0, height, BLACK],
  ];
  const far: LathePoint[] = [near[0], ring(0, ORANGE), near[4], near[5], near[7]];
  const build = (mesh: Mesher, level: number): void =>
    level === 0 ? lathe(mesh, near, 12) : lathe(mesh, far, 5);
  return [{ key: 'cone', finish: 'paint', reaches: [40, 200], build }];
};

export const markerPost: Maker = ({ size: [length, width, height] }) => {
  const bands = [
    [0, WHITE],
    [0.58, BLACK],
    [0.66, RED],
    [0.84, WHITE],
    [1, WHITE],
  ] as const;
  const storeys = bands.map(([share, colour]) => ({ z: share * height, length, width, colour }));
  const build = (mesh: Mesher, level: number): void =>
    stack(mesh, storeys, level === 0 ? 0.025 : 0);
  return [{ key: 'post', finish: 'paint', reaches: [30, 200], build }];
};
