// Water barriers, the pit wall and the fence.

import { lerp, scale, UNIT_Z, type Vec3 } from '../../../math/vec3.ts';
import { board, FRONT_AND_BACK, PAINT_GAP, write } from '../lettering.ts';
import { posed, rgb, type Mesher } from '../mesher.ts';
import type { Maker } from '../model.ts';
import { AMBER, BLACK, CONCRETE, NAVY, RED, STEEL, TEAMS, WHITE } from '../palette.ts';
import { block, lathe, patch, rod, stack, type Storey } from '../shapes.ts';

const SPLASH = rgb(0x9a7f5c);
/** m across one diamond of the fence. */
const LINK = 0.14;
const HOUSE = { name: 'WISHBONE', colour: NAVY, ink: AMBER };

export const barrier: Maker = ({ size: [length, width, height], index }) => {
  const colour = index % 2 === 0 ? RED : WHITE;
  const waist = 0.52 * width;
  const storeys: Storey[] = [
    { z: 0, length, width, colour: lerp(colour, SPLASH, 0.4) },
    { z: 0.26 * height, length, width, colour: lerp(colour, SPLASH, 0.12) },
    { z: 0.46 * height, length, width: waist, colour },
    { z: 0.93 * height, length, width: waist, colour },
    { z: 0.98 * height, length: length - 0.1, width: 0.7 * waist, colour },
  ];
  const build = (mesh: Mesher, level: number): void => {
    stack(
      mesh,
      level === 0 ? storeys : [storeys[0], storeys[2], storeys[4]],
      level === 0 ? 0.05 : 0,
    );
    if (level > 0) return;
    for (const x of [-0.36, 0, 0.36].map((share) => share * length)) {
      stack(mesh, [
        { x, z: 0.26 * height, length: 0.2, width: 0.98 * width, colour },
        { x, z: 0.88 * height, length: 0.14, width: 1.15 * waist, colour },
      ]);
    }
    for (const x of [-0.18 * length, 0.18 * length]) {
      block(mesh, [x, 0, 0], [0.3, width + PAINT_GAP, 0.17 * height], scale(colour, 0.12));
      block(mesh, [x, 0, 0.66 * height], [0.36, waist + PAINT_GAP, 0.12], scale(colour, 0.55));
    }
    block(mesh, [0.3 * length, 0, height - 0.03], [0.11, 0.11, 0.04], BLACK);
    block(mesh, [length / 2, 0, 0.5 * height], [0.16, 0.1, 0.25 * height], colour);
  };
  return [{ key: String(index % 2), finish: 'paint', reaches: [70, 320], build }];
};

export const pitWall: Maker = ({ size: [length, width, height], index }) => {
  const sponsor = index % 2 === 0 ? HOUSE : TEAMS[((index - 1) / 2) % TEAMS.length];
  const buildWall = (mesh: Mesher): void =>
    stack(mesh, [
      { z: 0, length: length - 0.03, width, colour: CONCRETE },
      { z: height - 0.04, length: length - 0.03, width, colour: CONCRETE },
      { z: height, length: length - 0.1, width: width - 0.08, colour: CONCRETE },
    ]);
  const buildBoards = (mesh: Mesher, level: number): void => {
    const [wide, tall] = [length - 0.2, 0.68 * height];
    for (const facing of FRONT_AND_BACK) {
      mesh.within(board(facing, width / 2 + PAINT_GAP, 0.56 * height), () => {
        patch(mesh, [-wide / 2, -tall / 2], [wide, tall], sponsor.colour);
        if (level === 0) write(mesh, sponsor.name, Math.min(0.58 * tall, wide / 8), sponsor.ink);
      });
    }
  };
  return [
    { key: 'wall', finish: 'rough', reaches: [Infinity], build: buildWall },
    { key: sponsor.name, finish: 'paint', reaches: [110, Infinity], build: buildBoards },
  ];
};

export const fence: Maker = ({ size: [length, thickness, height] }) => {
  const end = (length - thickness) / 2;
  const buildFrame = (mesh: Mesher, level: number): void => {
    for (const x of [-end, end]) {
      const profile = [
        [0.06, 0, STEEL],
        [0.06, height, STEEL],
      ] as const;
      mesh.within(posed([x, 0, 0]), () => lathe(mesh, profile, level === 0 ? 6 : 3));
    }
    for (const z of level === 0 ? [height - 0.04, 0.55 * height] : [height - 0.04]) {
      const ends: [Vec3, Vec3] = [
        [-end, 0, z],
        [end, 0, z],
      ];
      rod(mesh, ends, 0.03, STEEL, { sides: 3 });
    }
  };
  const buildNet = (mesh: Mesher): void => {
    const corners = [
      [-end, 0],
      [end, 0],
      [end, height],
      [-end, height],
    ].map(([x, z]) => ({
      point: [x, 0, z] as const,
      // Round wire catches the light from any side.
      normal: UNIT_Z,
      colour: STEEL,
      uv: [x / LINK, z / LINK] as const,
    }));
    mesh.polygon(corners);
    mesh.polygon(corners.toReversed());
  };
  return [
    { key: 'frame', finish: 'paint', reaches: [60, 260], build: buildFrame },
    { key: 'net', finish: 'netting', reaches: [260], build: buildNet },
  ];
};
