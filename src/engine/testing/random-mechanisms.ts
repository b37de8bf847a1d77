// Seeded random mechanisms of several kinds, which swing under gravity from a fixed base.

import { mechanism, type Part } from '../../kinematics/testing/mechanisms.ts';
import { symmetricFrom } from '../../math/mat3.ts';
import { between, createRandom, type Random } from '../../math/random.ts';
import {
  add,
  addScaled,
  dot,
  normalize,
  scale,
  sub,
  UNIT_X,
  UNIT_Y,
  ZERO,
  type Vec3,
} from '../../math/vec3.ts';
import type { Link, Model } from '../../model/model.ts';
import { randomTree, randomVector } from '../../model/testing/random-tree.ts';
import { scaleModel } from '../../model/testing/transform.ts';

/** A rod from its link's origin to `end`, a tenth as thick as it is long. */
export function rod(mass: number, end: Vec3): Partial<Link> {
  const squared = dot(end, end);
  const inertia = symmetricFrom((v) =>
    scale(addScaled(scale(v, 1.02 * squared), end, -dot(end, v)), mass / 12),
  );
  return { mass, com: scale(end, 0.5), inertia };
}

/** A point of the vertical plane, at a random bearing. */
function reach(random: Random, least: number, most: number): Vec3 {
  const [length, angle] = [between(random, least, most), between(random, -3, 3)];
  return [length * Math.cos(angle), 0, length * Math.sin(angle)];
}

/** Rods in a row through `points`, with the last pinned to the base. Hinges are about y. */
export function loop(points: Vec3[], masses: number[], joints: Partial<Part>[] = []): Model {
  const spans = points.slice(1).map((point, i) => sub(point, points[i]));
  const parts = spans.map((span, i): Part => {
    const at = i === 0 ? points[0] : spans[i - 1];
    return { parent: i, at, axis: UNIT_Y, link: rod(masses[i], span), ...joints[i] };
  });
  return mechanism(parts, [[parts.length, 0, spans.at(-1)!]]);
}

function fourBar(random: Random, masses: number[], joints: Partial<Part>[] = []): Model {
  const crank = reach(random, 0.2, 0.4);
  const top: Vec3 = [between(random, 0.8, 1.2), 0, between(random, 0.7, 1)];
  return loop([ZERO, crank, top, UNIT_X], masses, joints);
}

function someMasses(random: Random): number[] {
  return [0, 1, 2].map(() => between(random, 0.5, 3));
}

/** A spring and a damper, as a suspension has. */
const SPRUNG = { stiffness: 40, damping: 2 };
const NARROW = { lower: -0.25, upper: 0.25 };
const HELD = { ...SPRUNG, ...NARROW };

function geared(random: Random, parent: number, axis: Vec3): Model {
  const mimic = { leader: 0, multiplier: between(random, -2, -0.5), offset: 0 };
  return mechanism([
    { parent: 0, axis: UNIT_Y, link: rod(2, reach(random, 0.3, 0.6)), damping: 0.2 },
    { parent, at: [0.5, 0, 0], axis, link: rod(1, reach(random, 0.3, 0.6)), mimic },
  ]);
}

const KINDS = {
  pendulum: (random) =>
    mechanism([{ parent: 0, axis: UNIT_Y, link: rod(1, reach(random, 0.2, 1)) }]),
  'tiny pendulum': (random) =>
    mechanism([{ parent: 0, axis: UNIT_Y, link: rod(0.005, reach(random, 0.03, 0.1)) }]),
  'free tree': (random) =>
    randomTree(Math.floor(1e6 * random()), {
      joints: 3,
      floating: false,
      types: ['revolute', 'spherical'],
    }),
  'sprung tree': (random) =>
    randomTree(Math.floor(1e6 * random()), {
      joints: 3,
      floating: false,
      sprung: true,
      types: ['revolute', 'spherical'],
    }),
  'free four-bar': (random) => fourBar(random, someMasses(random)),
  'sprung four-bar': (random) => fourBar(random, someMasses(random), [SPRUNG]),
  'limited four-bar': (random) => fourBar(random, someMasses(random), [HELD]),
  'small four-bar': (random) => scaleModel(fourBar(random, someMasses(random), [HELD]), 0.1),
  'heavy coupler': (random) =>
    fourBar(random, [10 ** -between(random, 0, 4), 3, 10 ** -between(random, 0, 4)], [HELD]),
  'heavy crank': (random) =>
    fourBar(random, [10, 10 ** -between(random, 0, 5), 10 ** -between(random, 0, 5)], [HELD]),
  'heavy rocker': (random) =>
    fourBar(random, [10 ** -between(random, 0, 4), 10 ** -between(random, 0, 4), 3], [HELD]),
  'massless coupler': (random) => fourBar(random, [2, 0, between(random, 0.5, 3)], [HELD]),
  'massless rocker': (random) => fourBar(random, [2, between(random, 0.5, 3), 0], [HELD]),
  'spatial loop': (random) => {
    const crank = reach(random, 0.2, 0.4);
    const top = add([1, 0, 0.8], randomVector(random, 0.2));
    const axis = normalize(add(UNIT_Y, randomVector(random, 0.4)));
    return loop([ZERO, crank, top, UNIT_X], someMasses(random), [
      SPRUNG,
      { type: 'spherical' },
      { axis },
    ]);
  },
  parallelogram: (random) => {
    const crank = reach(random, 0.3, 0.6);
    return loop([ZERO, crank, add(crank, UNIT_X), UNIT_X], someMasses(random));
  },
  'limited parallelogram': (random) => {
    const crank: Vec3 = [0.4, 0, between(random, 0.02, 0.3)];
    return loop([ZERO, crank, add(crank, UNIT_X), UNIT_X], someMasses(random), [NARROW]);
  },
  gears: (random) => geared(random, 0, UNIT_Y),
  'mimic in a chain': (random) => geared(random, 1, UNIT_Y),
} satisfies Record<string, (random: Random) => Model>;

export type Kind = keyof typeof KINDS;
export const KIND_NAMES = Object.keys(KINDS) as Kind[];

export function randomMechanism(kind: Kind, seed: number): Model {
  return KINDS[kind](createRandom(seed, kind));
}
