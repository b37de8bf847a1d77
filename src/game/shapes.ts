// A game's shapes in our terms. A large mesh is cut into tiles, so that only those near are copied.

import type RAPIER from '@dimforge/rapier3d-compat';
import { fromRotation, fromVector } from '../engine/rapier/library.ts';
import { compose, IDENTITY, toInner, type Pose } from '../math/pose.ts';
import { conjugate } from '../math/quat.ts';
import { readVec3, ZERO, type Vec3 } from '../math/vec3.ts';
import { InputError } from '../model/errors.ts';
import type { Obstacle } from '../world/obstacles.ts';
import { Y_UP } from './frame.ts';

export interface Piece {
  readonly shape: Obstacle['shape'];
  /** In the collider. */
  readonly origin: Pose;
}

/** The pieces of one collider that may reach into a sphere, given the collider's pose. */
export type PieceSearch = (pose: Pose, centre: Vec3, radius: number) => readonly Piece[];

/** m, the least edge of a tile, and the most tiles along a mesh. */
const TILE = 4;
const MOST_TILES = 128;

/** m, the edge of the box that stands for an endless plane. */
const PLANE_SIZE = 4000;

/** Rapier's round shapes stand along y, and ours along z. */
const UPRIGHT: Pose = { position: ZERO, quaternion: conjugate(Y_UP) };

function forEachTile(
  low: number[],
  high: number[],
  size: number,
  visit: (key: string) => void,
): void {
  const [first, last] = [low, high].map((corner) => corner.map((part) => Math.floor(part / size)));
  for (let i = first[0]; i <= last[0]; i++) {
    for (let j = first[1]; j <= last[1]; j++) {
      for (let k = first[2]; k <= last[2]; k++) visit(`${i} ${j} ${k}`);
    }
  }
}

function tiled(vertices: Float32Array, indices: ArrayLike<number>): PieceSearch {
  const reach = vertices.reduce((most, part) => Math.max(most, Math.abs(part)), 0);
  const size = Math.max(TILE, (2 * reach) / MOST_TILES);
  const cornersOf = (first: number): Vec3[] =>
    [0, 1, 2].map((corner) => readVec3(vertices, 3 * indices[first + corner]));
  const members = new Map<string, number[]>();
  for (let first = 0; first < indices.length; first += 3) {
    const [a, b, c] = cornersOf(first);
    const [low, high] = [Math.min, Math.max].map((pick) => a.map((_, i) => pick(a[i], b[i], c[i])));
    forEachTile(low, high, size, (key) => {
      if (!members.has(key)) members.set(key, []);
      members.get(key)!.push(first);
    });
  }
  const pieces = new Map<string, Piece>();
  return (pose, centre, radius) => {
    const local = toInner(pose, centre);
    const [low, high] = [-radius, radius].map((offset) => local.map((part) => part + offset));
    const near: Piece[] = [];
    forEachTile(low, high, size, (key) => {
      if (!members.has(key)) return;
      if (!pieces.has(key)) {
        const corners = Float32Array.from(members.get(key)!.flatMap(cornersOf).flat());
        pieces.set(key, { shape: { type: 'triangles', corners }, origin: IDENTITY });
      }
      near.push(pieces.get(key)!);
    });
    return near;
  };
}

/** Its rows run along z and its columns along x, and it is stored column by column. */
function tiledHeightfield({ nrows, ncols, heights, scale }: RAPIER.Heightfield): PieceSearch {
  const vertices = new Float32Array(3 * heights.length);
  const indices: number[] = [];
  heights.forEach((height, at) => {
    const [row, column] = [at % (nrows + 1), Math.floor(at / (nrows + 1))];
    const [x, z] = [(column / ncols - 0.5) * scale.x, (row / nrows - 0.5) * scale.z];
    vertices.set([x, height * scale.y, z], 3 * at);
    const across = at + nrows + 1;
    if (row < nrows && column < ncols) indices.push(at, at + 1, across, at + 1, across + 1, across);
  });
  return tiled(vertices, indices);
}

function whole(shape: Obstacle['shape'], origin: Pose = IDENTITY): PieceSearch {
  const pieces = [{ shape, origin }];
  return () => pieces;
}

function belowPlane({ x, y, z }: RAPIER.Vector): PieceSearch {
  const size = Math.sqrt(2 * (1 + z));
  return whole(
    { type: 'box', size: [PLANE_SIZE, PLANE_SIZE, 2] },
    {
      position: [-x, -y, -z],
      quaternion: size > 1e-6 ? [-y / size, x / size, 0, size / 2] : [1, 0, 0, 0],
    },
  );
}

function compound(
  rapier: typeof RAPIER,
  { shapes, positions, rotations }: RAPIER.Compound,
): PieceSearch {
  const pieces = shapes.flatMap((shape, i) => {
    const place = { position: fromVector(positions[i]), quaternion: fromRotation(rotations[i]) };
    // Its parts are convex, so each is one piece wherever it is.
    const own = piecesOf(rapier, shape)(IDENTITY, ZERO, 0);
    return own.map((piece) => ({ ...piece, origin: compose(place, piece.origin) }));
  });
  return () => pieces;
}

export function piecesOf(rapier: typeof RAPIER, shape: RAPIER.Shape): PieceSearch {
  const { ShapeType: types } = rapier;
  const border = 'borderRadius' in shape ? Number(shape.borderRadius) : 0;
  const round = (type: 'cylinder' | 'capsule' | 'cone'): PieceSearch => {
    const { radius, halfHeight } = shape as RAPIER.Cylinder;
    return whole({ type, radius: radius + border, length: 2 * (halfHeight + border) }, UPRIGHT);
  };
  switch (shape.type) {
    case types.Cuboid:
    case types.RoundCuboid: {
      const { x, y, z } = (shape as RAPIER.Cuboid).halfExtents;
      return whole({ type: 'box', size: [2 * (x + border), 2 * (y + border), 2 * (z + border)] });
    }
    case types.Ball:
      return whole({ type: 'sphere', radius: (shape as RAPIER.Ball).radius });
    case types.Capsule:
      return round('capsule');
    case types.Cylinder:
    case types.RoundCylinder:
      return round('cylinder');
    case types.Cone:
    case types.RoundCone:
      return round('cone');
    case types.ConvexPolyhedron:
    case types.RoundConvexPolyhedron: {
      const { vertices } = shape as RAPIER.ConvexPolyhedron;
      const points = Array.from({ length: vertices.length / 3 }, (_, i) =>
        readVec3(vertices, 3 * i),
      );
      return whole({ type: 'hull', points });
    }
    case types.Triangle:
    case types.RoundTriangle: {
      const { a, b, c } = shape as RAPIER.Triangle;
      const corners = Float32Array.from([a, b, c].flatMap(({ x, y, z }) => [x, y, z]));
      return whole({ type: 'triangles', corners });
    }
    case types.TriMesh:
      return tiled((shape as RAPIER.TriMesh).vertices, (shape as RAPIER.TriMesh).indices);
    case types.HeightField:
      return tiledHeightfield(shape as RAPIER.Heightfield);
    case types.HalfSpace:
      return belowPlane((shape as RAPIER.HalfSpace).normal);
    case types.Compound:
      return compound(rapier, shape as RAPIER.Compound);
    default:
      throw new InputError(
        `the car cannot collide with a ${types[shape.type]}; leave that collider out by its collision groups`,
      );
  }
}
