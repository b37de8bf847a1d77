// A row of the grandstand, with its seats and its crowd.

import { between, createRandom, type Random } from '../../../math/random.ts';
import { scale, type Vec3 } from '../../../math/vec3.ts';
import { posed, rgb, type Colour, type Mesher } from '../mesher.ts';
import { pick, type Maker } from '../model.ts';
import { AMBER, BLACK, CONCRETE, NAVY, TEAMS, WHITE } from '../palette.ts';
import { block, lathe, rod, stack, type LathePoint } from '../shapes.ts';

/** m */
const SEAT_PITCH = 0.62;
const SEAT_HEIGHT = 0.36;
const AISLE = 1.1;
const OCCUPIED = 0.68;
const CHEERING = 0.22;

const SEAT = rgb(0x2563b0);
const SKINS = [0xf1c9a5, 0xdba57c, 0xb47a50, 0x7c4f31, 0xeab892].map(rgb);
const HAIR = [0x2a1d15, 0x4f3521, 0xb58a4a, 0x151515, 0xb9b6b0].map(rgb);
const TROUSERS = [0x2b3f63, 0x23262b, 0x8a7a5c, 0x49648c].map(rgb);
const SHIRTS = [...TEAMS.map((team) => team.colour), WHITE, WHITE, NAVY, BLACK, rgb(0x7fb6dd)];

function addHead(mesh: Mesher, skin: Colour, hair: Colour, sides: number): void {
  const profile: LathePoint[] = [
    [0.05, 0, skin],
    [0.105, 0.09, skin],
    [0.11, 0.18, hair],
    [0.075, 0.26, hair],
    [0, 0.28, hair],
  ];
  lathe(mesh, sides > 4 ? profile : [profile[0], profile[2], profile[4]], sides);
}

/** Faces +y, with the seat's middle over the origin. */
function addSpectator(mesh: Mesher, random: Random, level: number): void {
  const [skin, trousers, shirt] = [SKINS, TROUSERS, SHIRTS].map((list) => pick(random, list));
  const hair = pick(random, random() < 0.35 ? SHIRTS : HAIR);
  const isCheering = random() < CHEERING;
  const [y, hips] = isCheering ? [0.36, 0.82] : [0, SEAT_HEIGHT + 0.04];
  const neck = hips + between(random, 0.5, 0.6);
  const torso = [
    { y, z: hips, length: 0.34, width: 0.22, colour: shirt },
    { y, z: neck - 0.07, length: 0.42, width: 0.23, colour: shirt },
    { y, z: neck, length: 0.24, width: 0.15, colour: shirt },
  ];
  stack(mesh, level === 0 ? torso : [torso[0], { ...torso[1], z: neck }]);
  mesh.within(posed([0, y, neck]), () => addHead(mesh, skin, hair, level === 0 ? 6 : 4));
  if (level > 0) {
    if (isCheering) block(mesh, [0, y, 0], [0.3, 0.2, hips], trousers);
    return;
  }
  const limb = (from: Vec3, to: Vec3, radius: number, colour: Colour): void =>
    rod(mesh, [from, to], radius, colour, { sides: 4, taper: 0.85 });
  for (const side of [-1, 1]) {
    const knee: Vec3 = [0.11 * side, 0.4, 0.46];
    limb([0.09 * side, y, hips + 0.04], knee, 0.1, trousers);
    limb([knee[0], 0.38, 0.52], [knee[0], 0.38, 0], 0.08, trousers);
    const isRaised = isCheering && random() < 0.75;
    const elbow: Vec3 = [0.28 * side, y + 0.06, neck + (isRaised ? 0.15 : -0.36)];
    const hand: Vec3 = isRaised
      ? [0.3 * side, y + 0.1, neck + 0.48]
      : [0.12 * side, y + 0.3, hips + 0.14];
    limb([0.18 * side, y, neck - 0.07], elbow, 0.065, shirt);
    limb(elbow, hand, 0.05, skin);
  }
}

/** m along the row. An aisle runs up its middle. */
function seatPlaces(length: number): number[] {
  const count = Math.max(0, Math.floor((length - AISLE) / 2 / SEAT_PITCH));
  const half = Array.from({ length: count }, (_, i) => AISLE / 2 + (i + 0.5) * SEAT_PITCH);
  return half.flatMap((x) => [-x, x]);
}

export const standTier: Maker = ({ size, index }) => {
  const [length, depth, height] = size;
  const y = 0.26 - depth / 2;
  const buildStep = (mesh: Mesher): void => {
    block(mesh, [0, 0, 0], size, CONCRETE);
    block(mesh, [0, -depth / 4, height], [AISLE - 0.1, depth / 2, 0.25], scale(CONCRETE, 0.85));
    block(mesh, [0, depth / 2 - 0.04, height - 0.05], [length + 0.02, 0.1, 0.06], AMBER);
  };
  const buildSeats = (mesh: Mesher, level: number): void => {
    for (const x of seatPlaces(length)) {
      if (level === 0) block(mesh, [x, y, height + SEAT_HEIGHT - 0.08], [0.5, 0.42, 0.08], SEAT);
      block(mesh, [x, y - 0.2, height], [0.5, 0.06, 2 * SEAT_HEIGHT], SEAT);
    }
  };
  const buildCrowd = (mesh: Mesher, level: number): void => {
    buildSeats(mesh, level);
    seatPlaces(length).forEach((x, seat) => {
      const random = createRandom(index, `seat ${seat}`);
      if (random() > OCCUPIED) return;
      const pose = posed([x, y, height], [0, 0, between(random, -0.25, 0.25)]);
      mesh.within(pose, () => addSpectator(mesh, random, level));
    });
  };
  return [
    { finish: 'rough', reaches: [Infinity], build: buildStep },
    { finish: 'paint', reaches: [70, 300], build: buildCrowd },
  ];
};
