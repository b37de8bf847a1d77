// The start gantry: two lattice towers, and a banner with the lights.

import type { Vec3 } from '../../../math/vec3.ts';
import { board, FRONT_AND_BACK, PAINT_GAP, write } from '../lettering.ts';
import { posed, rgb, type Colour, type Mesher } from '../mesher.ts';
import type { Maker } from '../model.ts';
import { AMBER, BLACK, NAVY, STEEL, WHITE } from '../palette.ts';
import { block, lathe, patch, rod } from '../shapes.ts';

/** m */
const CHORD = 0.04;
const PADDING = 1.5;
const LAMP_PITCH = 0.5;
const LAMP_HOUSING = 0.42;
const LAMP_COUNT = 5;
const CHEQUER_ROWS = 4;
const CHEQUER_COLUMNS = 6;
const GREEN_LIGHT = rgb(0x3dff6e);

export const gantryPost: Maker = ({ size: [width, depth, height] }) => {
  const half = Math.min(width, depth) / 2 - CHORD;
  const bays = Math.max(1, Math.round(height / width));
  const at = (x: number, bay: number): Vec3 => [x, half, (height * bay) / bays];
  const build = (mesh: Mesher): void => {
    for (let side = 0; side < 4; side++) {
      mesh.within(posed([0, 0, 0], [0, 0, (side * Math.PI) / 2]), () => {
        rod(mesh, [at(half, 0), at(half, bays)], CHORD, STEEL, { sides: 6 });
        for (let bay = 0; bay < bays; bay++) {
          const x = bay % 2 === 0 ? half : -half;
          rod(mesh, [at(x, bay), at(-x, bay + 1)], 0.6 * CHORD, STEEL, { sides: 4 });
        }
      });
    }
    for (let band = 0; band < 5; band++) {
      const size: Vec3 = [width + PAINT_GAP, depth + PAINT_GAP, PADDING / 5];
      block(mesh, [0, 0, band * size[2]], size, band % 2 === 0 ? AMBER : NAVY);
    }
  };
  return [{ key: 'tower', finish: 'paint', reaches: [Infinity], build }];
};

function paintBanner(mesh: Mesher, length: number, height: number): void {
  write(mesh, 'WISHBONE', Math.min(0.66 * height, length / 12), WHITE);
  const square = (0.84 * height) / CHEQUER_ROWS;
  mesh.within(posed([0, 0, PAINT_GAP]), () => {
    for (const y of [-0.5, 0.45])
      patch(mesh, [-length / 2, y * height], [length, 0.05 * height], AMBER);
    for (const left of [-length / 2, length / 2 - CHEQUER_COLUMNS * square]) {
      for (let cell = 0; cell < CHEQUER_ROWS * CHEQUER_COLUMNS; cell++) {
        const [column, row] = [Math.floor(cell / CHEQUER_ROWS), cell % CHEQUER_ROWS];
        const corner = [left + column * square, (row - CHEQUER_ROWS / 2) * square] as const;
        if ((column + row) % 2 === 0) patch(mesh, corner, [square, square], WHITE);
      }
    }
  });
}

/** Calls `build` in the frame of each lamp, under the beam, facing the cars. */
function atLamps(mesh: Mesher, build: () => void): void {
  for (let lamp = 0; lamp < LAMP_COUNT; lamp++) {
    const x = LAMP_PITCH * (lamp - (LAMP_COUNT - 1) / 2);
    mesh.within(posed([x, 0.1, -LAMP_HOUSING / 2], [-Math.PI / 2, 0, 0]), build);
  }
}

function disc(mesh: Mesher, radius: number, rise: number, colour: Colour): void {
  const profile = [
    [radius, 0, colour],
    [0, rise, colour],
  ] as const;
  lathe(mesh, profile, 12);
}

export const gantryBeam: Maker = ({ size }) => {
  const [length, depth, height] = size;
  const buildBeam = (mesh: Mesher): void => {
    block(mesh, [0, 0, 0], size, NAVY);
    for (const facing of FRONT_AND_BACK) {
      mesh.within(board(facing, depth / 2, height / 2), () => paintBanner(mesh, length, height));
    }
    block(mesh, [0, 0, -LAMP_HOUSING], [LAMP_COUNT * LAMP_PITCH, 0.2, LAMP_HOUSING], BLACK);
  };
  const buildLamps = (mesh: Mesher): void =>
    atLamps(mesh, () => disc(mesh, 0.15, 0.06, GREEN_LIGHT));
  return [
    { finish: 'paint', reaches: [Infinity], build: buildBeam },
    { finish: 'lamp', reaches: [Infinity], build: buildLamps },
  ];
};
