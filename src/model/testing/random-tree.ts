// Seeded random mechanisms without loops, and random states for them.

import { rotateTensor } from '../../math/mat3.ts';
import type { Pose } from '../../math/pose.ts';
import { fromRotationVector, type Quat } from '../../math/quat.ts';
import { below, between, createRandom, type Random } from '../../math/random.ts';
import { normalize, type Vec3 } from '../../math/vec3.ts';
import type { Configuration, Coordinate, Joint, JointType, Link, Model } from '../model.ts';
import { NO_SETTINGS } from '../settings.ts';

export interface TreeOptions {
  /** By default 2 to 9, and either kind of base, as the seed falls. */
  readonly joints?: number;
  readonly floating?: boolean;
  readonly types?: readonly JointType[];
  /** Gives every joint a spring and a damper. */
  readonly sprung?: boolean;
}

const ALL_TYPES: readonly JointType[] = ['revolute', 'prismatic', 'spherical', 'fixed'];

export function randomVector(random: Random, size: number): Vec3 {
  return [between(random, -size, size), between(random, -size, size), between(random, -size, size)];
}

function randomRotation(random: Random): Quat {
  return fromRotationVector(randomVector(random, 2));
}

function randomPose(random: Random): Pose {
  return { position: randomVector(random, 0.5), quaternion: randomRotation(random) };
}

function randomCoordinate(random: Random, type: JointType): Coordinate {
  if (type === 'spherical') return randomRotation(random);
  return type === 'fixed' ? 0 : between(random, -1, 1) * (type === 'revolute' ? 3 : 0.3);
}

/** A solid box of random size, turned and shifted in its link. */
function randomLink(random: Random, name: string): Link {
  const mass = between(random, 0.5, 5);
  const [x, y, z] = [0, 1, 2].map(() => (mass * between(random, 0.1, 0.6) ** 2) / 12);
  const inertia = rotateTensor(randomRotation(random), [
    [y + z, 0, 0],
    [0, x + z, 0],
    [0, 0, x + y],
  ]);
  const source = { file: 'random.urdf', element: `<link name="${name}">` };
  const com = randomVector(random, 0.2);
  return { name, mass, com, inertia, collisions: [], visuals: [], source };
}

export function randomConfiguration(
  model: Pick<Model, 'floating' | 'joints'>,
  random: Random,
): Configuration {
  return {
    base: model.floating ? randomPose(random) : { position: [0, 0, 0], quaternion: [0, 0, 0, 1] },
    coordinates: model.joints.map(({ type }) => randomCoordinate(random, type)),
  };
}

/** It has no colliders, limits or friction. Its first joint is never a fixed one. */
export function randomTree(seed: number, options: TreeOptions = {}): Model {
  const random = createRandom(seed, 'tree');
  const { joints: count = 2 + below(random, 8), floating = random() < 0.5 } = options;
  const { types = ALL_TYPES, sprung = false } = options;
  // Links are numbered depth first, so each hangs on the last one or on an ancestor of it.
  const branch = [0];
  const joints = Array.from({ length: count }, (_, index): Joint => {
    if (random() < 0.4) branch.length = 1 + below(random, branch.length);
    const parent = branch.at(-1)!;
    branch.push(index + 1);
    const allowed = types.filter((type) => index > 0 || type !== 'fixed');
    const type = allowed[below(random, allowed.length)];
    const acts = sprung && type !== 'fixed';
    const name = `joint${index}`;
    return {
      name,
      type,
      parent,
      child: index + 1,
      origin: randomPose(random),
      axis: normalize(randomVector(random, 1)),
      lower: -Infinity,
      upper: Infinity,
      effortLimit: Infinity,
      stiffness: acts ? between(random, 1, 20) : 0,
      springRest: randomCoordinate(random, type),
      damping: acts ? between(random, 0.01, 0.2) : 0,
      friction: 0,
      source: { file: 'random.urdf', element: `<joint name="${name}">` },
    };
  });
  return {
    name: `random tree ${seed}`,
    source: { file: 'random.urdf' },
    floating,
    links: Array.from({ length: count + 1 }, (_, index) => randomLink(random, `link${index}`)),
    joints,
    closures: [],
    nominal: randomConfiguration({ floating, joints }, random),
    settings: NO_SETTINGS,
    warnings: [],
  };
}
