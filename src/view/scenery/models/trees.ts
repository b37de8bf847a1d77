// Five species of tree. A crown is sprays of leaves on cards, shaded as if they were one mass.

import { between, createRandom, type Random } from '../../../math/random.ts';
import { clamp } from '../../../math/scalar.ts';
import { add, addScaled, cross, lerp, normalize, perpendicular } from '../../../math/vec3.ts';
import { scale, sub, UNIT_Z, type Vec3 } from '../../../math/vec3.ts';
import { posed, rgb, type Colour, type Mesher } from '../mesher.ts';
import { pick, type CrownOutline, type Maker } from '../model.ts';
import { lathe, rod, type LathePoint } from '../shapes.ts';
import { sprayUv, type Spray } from '../textures.ts';

/** m, the collider for which trees are modelled. */
const RADIUS = 0.27;
const HEIGHT = 7;
const VARIANTS = ['a', 'b', 'c'];
const REACHES = [55, 120, 230, Infinity];
/** In a forest, outlines take over from the last of these. */
const FOREST_REACHES = [45, 100, 200];
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** By level of detail. */
const TRUNK_SIDES = [8, 5, 3, 3];
const CARDS_PER_CLUMP = [34, 15, 6, 2];
const WHORLS = [15, 11, 7, 4];
const BOUGHS_PER_WHORL = [11, 8, 6, 4];

interface Species {
  readonly bark: Colour;
  /** Leaves in the shade of the crown, and in the sun. */
  readonly dark: Colour;
  readonly light: Colour;
  /** m, the crown's extent. */
  readonly from: number;
  readonly to: number;
  readonly spread: number;
  /** A crown of clumps, each with a radius in m and flattened by `squash`; otherwise a spire. */
  readonly clumps?: { readonly count: number; readonly radius: number; readonly squash: number };
}

const BIRCH: Species = {
  bark: rgb(0xcfc9b8),
  dark: rgb(0x486a24),
  light: rgb(0xa9c24a),
  from: 3.6,
  to: 10,
  spread: 1.45,
  clumps: { count: 12, radius: 1.15, squash: 1.2 },
};
const SPECIES = {
  birch: BIRCH,
  aspen: { ...BIRCH, dark: rgb(0x8f6a1c), light: rgb(0xf0bd3c) },
  oak: {
    bark: rgb(0x54432f),
    dark: rgb(0x2f5220),
    light: rgb(0x86a83a),
    from: 4.1,
    to: 8.8,
    spread: 2.7,
    clumps: { count: 14, radius: 1.5, squash: 0.8 },
  },
  pine: {
    bark: rgb(0x7d5236),
    dark: rgb(0x27472a),
    light: rgb(0x718c4a),
    from: 6,
    to: 10,
    spread: 2,
    clumps: { count: 10, radius: 1.35, squash: 0.5 },
  },
  spruce: {
    bark: rgb(0x4a3829),
    dark: rgb(0x213b28),
    light: rgb(0x62844a),
    from: 2.6,
    to: 11.8,
    spread: 2.9,
  },
} satisfies Record<string, Species>;

interface Growth {
  readonly mesh: Mesher;
  readonly species: Species;
  readonly level: number;
  readonly random: Random;
}

/** Points that spiral evenly over a unit ball, from its top down. */
function onBall(index: number, count: number, twist: number): Vec3 {
  const z = 1 - (2 * index + 1) / count;
  const [ring, angle] = [Math.sqrt(1 - z * z), twist + index * GOLDEN_ANGLE];
  return [ring * Math.cos(angle), ring * Math.sin(angle), z];
}

function jitter(random: Random, size: number): Vec3 {
  return [between(random, -size, size), between(random, -size, size), between(random, -size, size)];
}

const CARD_CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** A card about `middle`, with edges `across` and `along`, shaded at each corner by `shade`. */
function addCard(
  mesh: Mesher,
  spray: Spray,
  [middle, across, along]: readonly Vec3[],
  shade: (point: Vec3) => { normal: Vec3; colour: Colour },
): void {
  mesh.polygon(
    CARD_CORNERS.map(([u, v]) => {
      const point = addScaled(addScaled(middle, across, u - 0.5), along, v - 0.5);
      const { normal, colour } = shade(point);
      return { point, normal, colour, uv: sprayUv(spray, u, v) };
    }),
  );
}

function growTrunk({ mesh, species, level, random }: Growth): void {
  const { bark, to } = species;
  const heights = level === 0 ? [0.5, 1, 1.3, 2, 2.2, 3, 3.3, 4.5, HEIGHT] : [HEIGHT];
  const shaft = heights.map((z): LathePoint => [
    RADIUS * (1 - (0.4 * z) / HEIGHT),
    z,
    scale(bark, between(random, 0.7, 1.1)),
  ]);
  const root: LathePoint = [(level === 0 ? 1.45 : 1.15) * RADIUS, 0, scale(bark, 0.7)];
  lathe(
    mesh,
    [root, ...shaft, ...(level < 3 ? [[0, to - 0.6, bark] as const] : [])],
    TRUNK_SIDES[level],
  );
}

function growClump(growth: Growth, centre: Vec3, radius: number, squash: number): void {
  const { mesh, species, level, random } = growth;
  const heart: Vec3 = [0, 0, (species.from + species.to) / 2 - 1];
  const count = CARDS_PER_CLUMP[level];
  // Fewer cards are larger, so that the crown keeps its bulk.
  const size = radius * (0.55 + 3.4 / Math.sqrt(count));
  const reach = radius * [0.8, 0.68, 0.5, 0.1][level];
  const twist = 2 * Math.PI * random();
  for (let i = 0; i < count; i++) {
    const out = onBall(i, count, twist);
    const facing = normalize(add(out, jitter(random, 0.75)));
    const across = perpendicular(facing);
    const along = cross(facing, across);
    const flatten = ([x, y, z]: Vec3): Vec3 => [x, y, z * squash];
    const edges = [across, along].map((edge) => flatten(scale(edge, size)));
    const sunny = between(random, -0.12, 0.12);
    addCard(mesh, 'leaves', [addScaled(centre, flatten(out), reach), ...edges], (point) => {
      const outward = add(normalize(sub(point, centre)), normalize(sub(point, heart)));
      const normal = normalize(addScaled(outward, UNIT_Z, 0.5));
      const colour = lerp(
        species.dark,
        species.light,
        clamp(0.35 + 0.55 * normal[2] + sunny, 0, 1),
      );
      return { normal, colour };
    });
  }
}

/** `layout` gives the same numbers at every level of detail, so that the clumps stay put. */
function growClumps(growth: Growth, clumps: NonNullable<Species['clumps']>, layout: Random): void {
  const { mesh, species, level } = growth;
  const { from, to, spread } = species;
  const twist = 2 * Math.PI * layout();
  for (let i = 0; i < clumps.count; i++) {
    const [x, y, z] = add(onBall(i, clumps.count, twist), jitter(layout, 0.22));
    const centre: Vec3 = [x * spread, y * spread, (from + to + z * (to - from)) / 2];
    growClump(growth, centre, clumps.radius * between(layout, 0.8, 1.2), clumps.squash);
    if (level > 1) continue;
    const fork: Vec3 = [0, 0, Math.min(HEIGHT, centre[2] - 0.6 * spread)];
    rod(mesh, [fork, centre], 0.1, species.bark, { sides: 4 - level, taper: 0.3 });
  }
}

function growSpire({ mesh, species, level, random }: Growth, layout: Random): void {
  const { from, to, dark, light } = species;
  const spread = species.spread * between(layout, 0.8, 1.1);
  const [whorls, boughs] = [WHORLS[level], BOUGHS_PER_WHORL[level]];
  const core: LathePoint[] = [
    [0.42 * spread, from, scale(dark, 0.6)],
    [0, to + 0.5, dark],
  ];
  lathe(mesh, core, TRUNK_SIDES[level] + 1);
  for (let whorl = 0; whorl < whorls; whorl++) {
    const share = (whorl + 0.7) / whorls;
    for (let bough = 0; bough < boughs; bough++) {
      const reach = (0.35 + spread * (1 - share)) * between(random, 0.8, 1.15);
      const drop = reach * between(random, 0.35, 0.7) + (0.9 * (to - from)) / whorls;
      const z = from + share * (to - from) + between(random, 0, 0.4);
      const width = reach * (0.35 + 4.5 / boughs);
      const across: Vec3 = [0, width, width * between(random, -0.4, 0.4)];
      const bearing = (2 * Math.PI * (bough + 0.6 * random())) / boughs + whorl * GOLDEN_ANGLE;
      const shade = ([x, y]: Vec3): { normal: Vec3; colour: Colour } => ({
        normal: normalize([0.8, (0.5 * y) / width, 0.65]),
        colour: lerp(scale(dark, 0.6), light, x / reach),
      });
      mesh.within(posed([0, 0, z], [0, 0, bearing]), () =>
        addCard(mesh, 'needles', [[reach / 2, 0, -drop / 2], across, [reach, 0, -drop]], shade),
      );
    }
  }
}

/** Conifers and broadleaves keep to their own groves, and mix where those meet. */
function speciesAt([x, y]: Vec3, random: Random): keyof typeof SPECIES {
  const grove = Math.sin(x / 23 + 1) * Math.cos(y / 29) + between(random, -0.7, 0.7);
  if (grove > -0.05) return pick(random, ['spruce', 'spruce', 'spruce', 'pine'] as const);
  return pick(random, ['oak', 'oak', 'oak', 'oak', 'birch', 'birch', 'birch', 'aspen'] as const);
}

function outlineOf({ from, to, spread, clumps, dark, light }: Species): CrownOutline {
  const overhang = clumps ? clumps.radius * clumps.squash : 0.5;
  return {
    isSpire: !clumps,
    from: from - 1.3 * overhang - HEIGHT / 2,
    to: to + overhang - HEIGHT / 2,
    radius: spread + (clumps?.radius ?? 0),
    colour: lerp(dark, light, 0.45),
  };
}

export const tree: Maker = ({ solid, random, look }) => {
  const name = speciesAt(solid.pose.position, random);
  const species: Species = SPECIES[name];
  const key = `${name} ${pick(random, VARIANTS)}`;
  const build = (mesh: Mesher, level: number): void => {
    const growth = { mesh, species, level, random: createRandom(level + 1, key) };
    const layout = createRandom(0, key);
    growTrunk(growth);
    if (species.clumps) growClumps(growth, species.clumps, layout);
    else growSpire(growth, layout);
  };
  const tint = scale([between(random, 0.85, 1.2), 1, 0.9], between(random, 0.85, 1.2));
  const size: Vec3 = [2 * RADIUS, 2 * RADIUS, HEIGHT];
  const model = { key, finish: 'foliage', reaches: REACHES, size, tint, build } as const;
  return [
    look.isForest ? { ...model, reaches: FOREST_REACHES, outline: outlineOf(species) } : model,
  ];
};
