import { IDENTITY } from '../../../math/pose.ts';
import { conjugate } from '../../../math/quat.ts';
import { UNIT_Y } from '../../../math/vec3.ts';
import { posed, type Colour, type Mesher } from '../mesher.ts';
import type { Maker } from '../model.ts';
import { AMBER, BLACK, TEAMS, WHITE } from '../palette.ts';
import { lathe, type LathePoint } from '../shapes.ts';

/** The cloth is a grid of squares, each `CELL` m wide. */
const COLUMNS = 12;
const ROWS = 8;
const CELL = 0.19;
/** rad from +x in the world: where the wind blows to. */
const DOWNWIND = 0.7;

function colourAt(index: number, column: number, row: number): Colour {
  if (index % 4 === 0) return (Math.floor(column / 2) + Math.floor(row / 2)) % 2 ? WHITE : BLACK;
  const { colour, ink } = TEAMS[index % TEAMS.length];
  const isStripe = index % 2 === 0 ? row === 3 || row === 4 : row === 1 || row === ROWS - 2;
  return isStripe ? ink : colour;
}

/** It hangs along +x from the origin. The material reads u as the share of the way out. */
function addCloth(mesh: Mesher, index: number): void {
  for (let cell = 0; cell < COLUMNS * ROWS; cell++) {
    const [column, row] = [cell % COLUMNS, Math.floor(cell / COLUMNS)];
    const colour = colourAt(index, column, row);
    const corners = [
      [column, row],
      [column + 1, row],
      [column + 1, row + 1],
      [column, row + 1],
    ];
    mesh.polygon(
      corners.map(([out, down]) => ({
        point: [out * CELL, 0, -down * CELL],
        normal: UNIT_Y,
        colour,
        uv: [out / COLUMNS, 1.7 * index + 0.25 * down],
      })),
    );
  }
}

export const flagPole: Maker = ({ solid, size: [diameter, , height], index }) => {
  const radius = diameter / 2;
  const pole: LathePoint[] = [
    [radius, 0, WHITE],
    [0.6 * radius, height - 0.16, AMBER],
    [1.3 * radius, height - 0.08, AMBER],
    [0, height, AMBER],
  ];
  // All flags fly the same way, however their poles are turned.
  const unturned = { ...IDENTITY, quaternion: conjugate(solid.pose.quaternion) };
  const buildCloth = (mesh: Mesher): void =>
    mesh.within(unturned, () =>
      mesh.within(posed([0, 0, height - 0.2], [0, 0, DOWNWIND]), () => addCloth(mesh, index)),
    );
  return [
    { key: 'pole', finish: 'paint', reaches: [360], build: (mesh) => lathe(mesh, pole, 6) },
    { finish: 'cloth', reaches: [360], build: buildCloth },
  ];
};
