// Boulders and fallen trunks.

import { between, createRandom } from '../../../math/random.ts';
import { clamp } from '../../../math/scalar.ts';
import {
  add,
  addScaled,
  cross,
  distance,
  lerp,
  normalize,
  scale,
  sub,
  type Vec3,
} from '../../../math/vec3.ts';
import { posed, rgb, type Colour, type Mesher } from '../mesher.ts';
import { pick, type Maker } from '../model.ts';
import { lathe, rod, type LathePoint } from '../shapes.ts';
import { hullFaces } from './plain.ts';

const STONES = [0x9b958c, 0xa59a89, 0x908d89, 0xaca292].map(rgb);
const SANDSTONES = [0xb08c68, 0xa67d5c, 0xb99a76, 0x9c7a5e].map(rgb);
const DRIFTED_SAND = rgb(0xd3b88e);
const LICHEN = rgb(0x8d9457);
const BARK = rgb(0x5a4634);
const HEARTWOOD = rgb(0xc9a06a);
/** How far the normals lean from each facet's own towards a ball's, so that edges look worn. */
const WEAR = 0.15;
/** The most by which the middle of an edge is moved off the collider, as a share of the edge. */
const CHIPPING = 0.05;

/** Its place follows from the two ends alone, so both faces of an edge agree on it. */
function chippedMiddle(from: Vec3, to: Vec3): Vec3 {
  const middle = scale(add(from, to), 0.5);
  const [x, y, z] = middle.map((part) => Math.sin(97 * part));
  return addScaled(middle, [y, z, x], CHIPPING * distance(from, to));
}

/** Four smaller triangles for one. */
function chipped([a, b, c]: readonly Vec3[]): Vec3[][] {
  const [ab, bc, ca] = [chippedMiddle(a, b), chippedMiddle(b, c), chippedMiddle(c, a)];
  return [
    [a, ab, ca],
    [b, bc, ab],
    [c, ca, bc],
    [ab, bc, ca],
  ];
}

/** Dark where it meets the ground, with `crust` on what faces the sky. */
function addFacet(
  mesh: Mesher,
  face: readonly Vec3[],
  height: number,
  stone: Colour,
  crust: Colour,
): void {
  const flat = normalize(cross(sub(face[1], face[0]), sub(face[2], face[0])));
  mesh.polygon(
    face.map((point) => {
      const round = normalize(sub(point, [0, 0, height / 2]));
      const crusted = clamp(round[2] - 0.5 + 0.5 * Math.sin(40 * point[0]), 0, 0.6);
      const light = clamp(1.5 * (point[2] / height), 0.5, 1.1);
      const colour = scale(lerp(stone, crust, crusted), light);
      return { point, normal: normalize(lerp(flat, round, WEAR)), colour };
    }),
  );
}

export const boulder: Maker = ({ solid: { shape }, size, index, look }) => [
  {
    finish: 'rough',
    reaches: [25 * size[0], 220 * size[0]],
    build(mesh, level) {
      const random = createRandom(index, 'boulder');
      const stone = pick(random, look.isDesert ? SANDSTONES : STONES);
      const crust = look.isDesert ? DRIFTED_SAND : LICHEN;
      for (const face of hullFaces(shape.type === 'hull' ? shape.points : [], size[2] / 2)) {
        const colour = scale(stone, between(random, 0.88, 1.1));
        for (const facet of level === 0 ? chipped(face) : [face])
          addFacet(mesh, facet, size[2], colour, crust);
      }
    },
  },
];

export const log: Maker = ({ size, index, random }) => [
  {
    key: String(index % 4),
    finish: 'rough',
    reaches: [50, 220],
    build(mesh, level) {
      const [radius, length] = [size[0] / 2, size[2]];
      const rings = level === 0 ? 7 : 1;
      const bark = Array.from({ length: rings + 1 }, (_, i): LathePoint => {
        const colour = lerp(BARK, LICHEN, between(random, 0, 0.2));
        return [radius * between(random, 0.92, 1.02), (length * i) / rings, colour];
      });
      const profile: LathePoint[] = [
        [0, 0, HEARTWOOD],
        [0.8 * radius, 0, BARK],
        ...bark,
        [0.8 * radius, length, HEARTWOOD],
        [0, length, HEARTWOOD],
      ];
      lathe(mesh, profile, level === 0 ? 10 : 5);
      if (level > 0) return;
      for (let stub = 0; stub < 4; stub++) {
        const root: Vec3 = [0, 0, length * between(random, 0.15, 0.85)];
        const tip = add(root, [1.9 * radius, 0, radius]);
        mesh.within(posed([0, 0, 0], [0, 0, 2 * Math.PI * random()]), () =>
          rod(mesh, [root, tip], 0.4 * radius, BARK, { taper: 0.2 }),
        );
      }
    },
  },
];
