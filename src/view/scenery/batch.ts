// Everything of one finish, in one draw call. three.js culls each instance, for the camera and for
// the sun; this chooses each one's level of detail.

import { BatchedMesh, Color, Matrix4, Quaternion, Vector3 } from 'three';
import type { BufferGeometry, Material } from 'three';
import type { Pose } from '../../math/pose.ts';
import { sum } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import type { Quality } from '../frame.ts';
import type { Colour } from './mesher.ts';

/** On `light`, things are drawn as if this many times further off, and vanish this much sooner. */
const LIGHT_COARSENING = 5;
const LIGHT_VANISHING = 2;

/** A model's geometries, finest first, centred on the collider. */
export interface Levels {
  readonly geometries: readonly BufferGeometry[];
  readonly reaches: readonly number[];
}

export interface Piece {
  readonly levels: Levels;
  readonly pose: Pose;
  readonly stretch: Vec3;
  readonly tint?: Colour;
  /** Its index among the world's props, if it can move. */
  readonly prop?: number;
}

interface Instance {
  readonly piece: Piece;
  readonly id: number;
  readonly geometryIds: readonly number[];
  readonly position: Vector3;
}

const matrix = new Matrix4();
const rotation = new Quaternion();
const stretch = new Vector3();

export class Batch {
  readonly mesh: BatchedMesh;
  private readonly instances: Instance[];

  constructor(pieces: readonly Piece[], material: Material) {
    const geometries = [...new Set(pieces.flatMap((piece) => piece.levels.geometries))];
    const vertices = sum(geometries.map((geometry) => geometry.attributes.position.count));
    const indices = sum(geometries.map((geometry) => geometry.index?.count ?? 0));
    const mesh = new BatchedMesh(pieces.length, vertices, indices, material);
    // Props move, so the bounds of the whole would go stale.
    mesh.frustumCulled = false;
    this.mesh = mesh;

    const ids = new Map(geometries.map((geometry) => [geometry, mesh.addGeometry(geometry)]));
    this.instances = pieces.map((piece) => {
      const geometryIds = piece.levels.geometries.map((geometry) => ids.get(geometry) ?? 0);
      const id = mesh.addInstance(geometryIds[0]);
      if (piece.tint) mesh.setColorAt(id, new Color(...piece.tint));
      const instance = { piece, id, geometryIds, position: new Vector3() };
      this.place(instance, piece.pose);
      return instance;
    });
  }

  update(eye: Vector3, props: readonly Pose[], quality: Quality): void {
    const { mesh } = this;
    const isLight = quality === 'light';
    for (const instance of this.instances) {
      const { piece, id, geometryIds, position } = instance;
      const pose = piece.prop === undefined ? undefined : props[piece.prop];
      if (pose) this.place(instance, pose);

      const { reaches } = piece.levels;
      const last = reaches.length - 1;
      const distance = position.distanceTo(eye);
      const apparent = isLight ? LIGHT_COARSENING * distance : distance;
      let level = 0;
      while (level < last && apparent > reaches[level]) level++;
      mesh.setGeometryIdAt(id, geometryIds[level]);
      mesh.setVisibleAt(id, (isLight ? LIGHT_VANISHING * distance : distance) < reaches[last]);
    }
  }

  private place({ piece, id, position }: Instance, pose: Pose): void {
    position.fromArray(pose.position);
    matrix.compose(position, rotation.fromArray(pose.quaternion), stretch.fromArray(piece.stretch));
    this.mesh.setMatrixAt(id, matrix);
  }
}
