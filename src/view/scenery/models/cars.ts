// The estates and vans in the paddock, nose towards +x.

import { scale, type Vec3 } from '../../../math/vec3.ts';
import { board, FRONT_AND_BACK, write } from '../lettering.ts';
import { posed, rgb, type Colour, type Mesher } from '../mesher.ts';
import { pick, type Maker } from '../model.ts';
import { BLACK, RED, RUBBER, STEEL, TEAMS, WHITE, type Team } from '../palette.ts';
import { block, lathe, rod, stack, type LathePoint, type Storey } from '../shapes.ts';

const PAINTS = [0xe8e6e0, 0x9aa1a8, 0x2b3038, 0x9d1f1c, 0x1f4a86, 0x3f5f45, 0xc98a2b].map(rgb);
const GLASS = rgb(0x22364a);
/** m. Anything taller is a van. */
const TALLEST_CAR = 1.9;
/** m */
const WHEEL_RADIUS = 0.35;
const SUNK = 0.04;
const SILL = 0.3;

/** A storey from `back` to `front`, as shares of the car's length from its middle. */
function storey(size: Vec3, z: number, [back, front, breadth]: Vec3, colour: Colour): Storey {
  const x = (size[0] * (back + front)) / 2;
  return { x, z, length: size[0] * (front - back), width: size[1] * breadth, colour };
}

function addWheels(mesh: Mesher, [length, width]: Vec3, level: number): void {
  const wheel: LathePoint[] = [
    [WHEEL_RADIUS, -0.25, RUBBER],
    [WHEEL_RADIUS, -0.03, RUBBER],
    [0.66 * WHEEL_RADIUS, 0, STEEL],
    [0.5 * WHEEL_RADIUS, -0.015, scale(STEEL, 0.4)],
    [0.2 * WHEEL_RADIUS, -0.01, STEEL],
    [0, 0, STEEL],
  ];
  for (const facing of FRONT_AND_BACK) {
    for (const x of [-0.3 * length, 0.3 * length]) {
      mesh.within(board(facing, width / 2 + 0.01, WHEEL_RADIUS + SUNK), () =>
        mesh.within(posed([x, 0, 0]), () => {
          lathe(mesh, level === 0 ? wheel : [wheel[0], wheel[1], wheel[5]], level === 0 ? 12 : 6);
          if (level > 0) return;
          const arch = Array.from({ length: 9 }, (_, i): Vec3 => {
            const angle = Math.PI * (i / 7.2 - 0.055);
            return [0.44 * Math.cos(angle), 0.44 * Math.sin(angle), -0.04];
          });
          mesh.face(arch, BLACK);
        }),
      );
    }
  }
}

/** Up to the waist, which is `waist` m high. */
function addBody(mesh: Mesher, size: Vec3, waist: number, paint: Colour): void {
  const [length, width] = size;
  const storeys = [
    storey(size, SILL, [-0.48, 0.48, 0.93], RUBBER),
    storey(size, SILL + 0.17, [-0.5, 0.5, 0.96], paint),
    storey(size, waist - 0.14, [-0.495, 0.495, 0.96], paint),
    storey(size, waist - 0.05, [-0.49, 0.46, 0.94], paint),
    storey(size, waist, [-0.485, 0.26, 0.91], paint),
  ];
  stack(mesh, storeys, 0.14);
  const [nose, lamps] = [length / 2 - 0.05, waist - 0.29];
  block(mesh, [nose, 0, lamps - 0.06], [0.1, 0.4 * width, 0.19], BLACK);
  for (const side of [-1, 1]) {
    block(mesh, [nose, 0.32 * width * side, lamps], [0.1, 0.17 * width, 0.13], WHITE);
    block(mesh, [-nose, 0.34 * width * side, lamps], [0.1, 0.13 * width, 0.15], RED);
    block(mesh, [0.19 * length, 0.48 * width * side, waist + 0.03], [0.08, 0.16, 0.12], BLACK);
  }
}

/** Glass between two storeys, with a pillar at each share of the way from back to front. */
function addCabin(mesh: Mesher, low: Storey, high: Storey, pillars: readonly number[]): void {
  stack(mesh, [{ ...low, colour: GLASS }, high]);
  const at = ({ x = 0, z, length, width }: Storey, share: number, side: number): Vec3 => [
    x + (length - 0.04) * (share - 0.5),
    side * (width / 2 - 0.02),
    z,
  ];
  for (const share of pillars) {
    for (const side of [-1, 1]) {
      rod(mesh, [at(low, share, side), at(high, share, side)], 0.05, high.colour, { sides: 4 });
    }
  }
}

function addEstate(mesh: Mesher, size: Vec3, paint: Colour): void {
  const [waist, roof] = [0.64 * size[2], size[2]];
  addBody(mesh, size, waist, paint);
  const eaves = storey(size, roof - 0.08, [-0.41, 0.08, 0.76], paint);
  addCabin(mesh, storey(size, waist, [-0.47, 0.23, 0.88], paint), eaves, [0, 0.24, 0.6, 1]);
  const top = storey(size, roof, [-0.39, 0.03, 0.68], paint);
  stack(mesh, [storey(size, eaves.z, [-0.43, 0.09, 0.79], paint), top]);
}

function addVan(mesh: Mesher, size: Vec3, team: Team, level: number): void {
  const [waist, brow, roof] = [0.52 * size[2], 0.82 * size[2], size[2]];
  const { colour } = team;
  addBody(mesh, size, waist, WHITE);
  const eaves = storey(size, brow, [0.08, 0.23, 0.84], WHITE);
  addCabin(mesh, storey(size, waist - 0.04, [0.08, 0.34, 0.9], WHITE), eaves, [1]);
  block(
    mesh,
    [-0.2 * size[0], 0, waist - 0.05],
    [0.58 * size[0], 0.93 * size[1], brow - waist + 0.05],
    colour,
  );
  const cap = [
    storey(size, brow, [-0.49, 0.24, 0.93], WHITE),
    storey(size, roof - 0.1, [-0.49, 0.17, 0.9], WHITE),
    storey(size, roof, [-0.47, 0.1, 0.78], WHITE),
  ];
  stack(mesh, cap, 0.04);
  for (const facing of level === 0 ? FRONT_AND_BACK : []) {
    mesh.within(posed([-0.2 * size[0], 0, 0]), () =>
      mesh.within(board(facing, 0.465 * size[1], (waist + brow) / 2), () =>
        write(mesh, team.name, 0.075 * size[0], team.ink),
      ),
    );
  }
}

export const parkedCar: Maker = ({ size, random }) => {
  const isVan = size[2] > TALLEST_CAR;
  const [team, paint] = [pick(random, TEAMS), pick(random, PAINTS)];
  const build = (mesh: Mesher, level: number): void => {
    if (isVan) addVan(mesh, size, team, level);
    else addEstate(mesh, size, paint);
    addWheels(mesh, size, level);
  };
  return [{ key: isVan ? team.name : paint.join(), finish: 'paint', reaches: [70, 320], build }];
};
