// What marks the edges and the corners of a road.

import type { Vec3 } from '../../../math/vec3.ts';
import type { Mesher } from '../mesher.ts';
import type { Maker } from '../model.ts';
import { BLACK, ORANGE, RED, STEEL, WHITE } from '../palette.ts';
import { block, lathe, type LathePoint } from '../shapes.ts';

const CHEVRONS = 3;
/** m that paint stands off its board, so that the two do not flicker. */
const PAINT = 0.006;

export const markerPole: Maker = ({ size: [diameter, , height] }) => {
  const bands = [
    [0, WHITE],
    [0.62, BLACK],
    [0.7, ORANGE],
    [0.92, WHITE],
    [1, WHITE],
  ] as const;
  const profile = bands.map(([share, colour]): LathePoint => [
    diameter / 2,
    share * height,
    colour,
  ]);
  const build = (mesh: Mesher, level: number): void =>
    lathe(mesh, [...profile, [0, height, WHITE]], level === 0 ? 8 : 3);
  return [{ key: 'pole', finish: 'paint', reaches: [30, 220], build }];
};

export const signPost: Maker = ({ size: [diameter, , height] }) => {
  const profile: LathePoint[] = [
    [diameter / 2, 0, STEEL],
    [diameter / 2, height, STEEL],
    [0, height, STEEL],
  ];
  return [
    { key: 'post', finish: 'paint', reaches: [260], build: (mesh) => lathe(mesh, profile, 6) },
  ];
};

/** White chevrons on red, on the board's front. They point to +x if `way` is 1, and to −x if −1. */
export function chevronBoard(way: 1 | -1): Maker {
  return ({ size }) => {
    const [length, thickness, height] = size;
    const pitch = (0.92 * length) / CHEVRONS;
    const build = (mesh: Mesher): void => {
      block(mesh, [0, -thickness / 4, 0], [length, thickness / 2, height], STEEL);
      block(mesh, [0, thickness / 4, 0], [length, thickness / 2, height], RED);
      for (let i = 0; i < CHEVRONS; i++) {
        const at = (along: number, up: number): Vec3 => [
          way * pitch * (i - CHEVRONS / 2 + along),
          thickness / 2 + PAINT,
          height * (0.5 + up),
        ];
        for (const arm of [-1, 1]) {
          const corners = [at(0.5, 0), at(0.08, 0.42 * arm), at(0.5, 0.42 * arm), at(0.92, 0)];
          mesh.face(way === arm ? corners : corners.toReversed(), WHITE);
        }
      }
    };
    return [{ key: 'board', finish: 'paint', reaches: [300], build }];
  };
}
