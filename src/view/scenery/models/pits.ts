// Canopies, and the gear that the teams keep under them.

import { lerp, scale, type Vec3 } from '../../../math/vec3.ts';
import { board, PAINT_GAP, write } from '../lettering.ts';
import { posed, type Colour, type Mesher } from '../mesher.ts';
import type { Maker } from '../model.ts';
import { AMBER, BLACK, NAVY, RUBBER, STEEL, WHITE } from '../palette.ts';
import { block, lathe, patch, stack, type LathePoint } from '../shapes.ts';

/** m. A roof higher than this covers a stand, and belongs to no team. */
const TALLEST_TENT = 4;
const STRIPES = 7;
/** The share of a canopy's height that hangs straight down. */
const VALANCE = 0.5;
const DRAWERS = 5;

/** One of the four slopes of a roof, facing +y: `length` along its eave, rising to a ridge. */
function addSlope(mesh: Mesher, [length, depth, height]: Vec3, colours: readonly Colour[]): void {
  const inset = 0.45 * Math.min(length, depth);
  const stripes = STRIPES * Math.max(1, Math.round(length / depth));
  for (let stripe = 0; stripe < stripes; stripe++) {
    const [left, right] = [stripe, stripe + 1].map((edge) => 0.5 - edge / stripes);
    const corners: Vec3[] = [
      [left * length, depth / 2, VALANCE * height],
      [right * length, depth / 2, VALANCE * height],
      [right * (length - 2 * inset), depth / 2 - inset, height],
      [left * (length - 2 * inset), depth / 2 - inset, height],
    ];
    mesh.face(corners, colours[stripe % 2]);
  }
}

export const canopyRoof: Maker = ({ size: [length, depth, height], team, clearance }) => {
  const isTent = clearance < TALLEST_TENT;
  const { name, colour, ink } = isTent
    ? team
    : { name: 'WISHBONE RACEWAY', colour: NAVY, ink: AMBER };
  const build = (mesh: Mesher, level: number): void => {
    const eave = VALANCE * height;
    stack(mesh, [
      { z: 0.02, length: length - 0.1, width: depth - 0.1, colour: WHITE },
      { z: 0.021, length, width: depth, colour },
      { z: eave, length, width: depth, colour },
    ]);
    const inset = 0.9 * Math.min(length, depth);
    block(mesh, [0, 0, eave], [length - inset, depth - inset, height - eave], colour);
    for (let side = 0; side < 4; side++) {
      const facing = (side * Math.PI) / 2;
      const [along, across] = side % 2 === 0 ? [length, depth] : [depth, length];
      mesh.within(posed([0, 0, 0], [0, 0, facing]), () =>
        addSlope(mesh, [along, across, height], [colour, WHITE]),
      );
      if (level > 0) continue;
      const letters = Math.min(0.72 * eave, along / name.length);
      mesh.within(board(facing, across / 2, eave / 2), () => write(mesh, name, letters, ink));
    }
    if (!isTent) return;
    const floor: Vec3 = [0, 0, -clearance];
    block(mesh, floor, [length - 0.5, depth - 0.5, 0.02], scale(colour, 0.7));
    block(mesh, floor, [length - 0.9, depth - 0.9, 0.02 + PAINT_GAP], scale(RUBBER, 2.2));
  };
  return [{ finish: 'paint', reaches: [110, Infinity], build }];
};

export const canopyPost: Maker = ({ size: [diameter, , height] }) => {
  const radius = diameter / 2;
  const profile: LathePoint[] = [
    [1.5 * radius, 0, BLACK],
    [1.5 * radius, 0.1 * height, BLACK],
    [radius, 0.11 * height, STEEL],
    [radius, height + 0.03, STEEL],
  ];
  return [
    { key: 'post', finish: 'paint', reaches: [260], build: (mesh) => lathe(mesh, profile, 6) },
  ];
};

export const toolChest: Maker = ({ size: [length, depth, height], team }) => {
  const [floor, worktop] = [0.16 * height, 0.95 * height];
  const build = (mesh: Mesher): void => {
    block(mesh, [0, 0, floor], [length - 0.04, depth - 0.04, worktop - floor], team.colour);
    block(mesh, [0, 0, worktop], [length, depth, height - worktop], BLACK);
    for (const x of [0.12 - length / 2, length / 2 - 0.12]) {
      block(mesh, [x, 0, 0], [0.1, depth - 0.1, floor], RUBBER);
    }
    const pitch = (worktop - floor) / DRAWERS;
    mesh.within(board(0, depth / 2 - 0.01, floor), () => {
      for (let drawer = 0; drawer < 2 * DRAWERS; drawer++) {
        const [x, y] = [
          drawer < DRAWERS ? -0.45 * length : 0.02 * length,
          (drawer % DRAWERS) * pitch,
        ];
        patch(mesh, [x, y + 0.6 * pitch], [0.43 * length, 0.16 * pitch], STEEL);
        patch(mesh, [x, y + 0.85 * pitch], [0.43 * length, 0.1 * pitch], BLACK);
      }
    });
  };
  return [{ key: team.name, finish: 'paint', reaches: [160], build }];
};

export const fuelDrum: Maker = ({ size: [diameter, , height], team: { name, colour } }) => {
  const radius = diameter / 2;
  const hoop = (share: number, above: Colour): LathePoint[] => [
    [0.94 * radius, (share - 0.025) * height, colour],
    [radius, share * height, colour],
    [0.94 * radius, (share + 0.025) * height, above],
  ];
  const profile: LathePoint[] = [
    [0.94 * radius, 0, colour],
    ...hoop(0.36, WHITE),
    ...hoop(0.66, colour),
    [0.94 * radius, 0.96 * height, STEEL],
    [radius, height, STEEL],
    [0.9 * radius, 0.97 * height, lerp(colour, BLACK, 0.3)],
    [0, 0.97 * height, colour],
  ];
  const build = (mesh: Mesher): void => {
    lathe(mesh, profile, 12);
    block(mesh, [0.5 * radius, 0, 0.97 * height], [0.07, 0.07, 0.03 * height], STEEL);
  };
  return [{ key: name, finish: 'paint', reaches: [160], build }];
};
