// Everything of one finish, in one draw call. three.js culls each instance, for the camera and for
// the sun; this chooses each one's level of detail.

import { BatchedMesh, Color, Matrix4, Quaternion, Vector3 } from 'three';
import type { BufferGeometry, Material } from 'three';
import type { Pose } from '../../math/pose.ts';
import { sum } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import type { Quality } from '../frame.ts';
import type { Colour } from './mesher.ts';
import type { CrownOutline } from './model.ts';

/** On `light`, things are drawn as if this many times further off, and vanish this much sooner. */
const LIGHT_COARSENING = 5;
const LIGHT_VANISHING = 2;

/** m from the camera at which a model vanishes. */
export function rangeOf({ reaches }: Levels, quality: Quality): number {
  return reaches[reaches.length - 1] / (quality === 'light' ? LIGHT_VANISHING : 1);
}

/** A model's geometries, finest first, centred on the collider. */
export interface Levels {
  readonly geometries: readonly BufferGeometry[];
  readonly reaches: readonly number[];
  /** m, of the collider that they were built for. */
  readonly size: Vec3;
}

export interface SceneryPiece {
  readonly levels: Levels;
  readonly pose: Pose;
  readonly stretch: Vec3;
  readonly tint?: Colour;
  readonly outline?: CrownOutline;
  /** Its index among the world's props, if it can move. */
  readonly prop?: number;
}

interface Instance {
  readonly piece: SceneryPiece;
  readonly id: number;
  readonly geometryIds: readonly number[];
  readonly position: Vector3;
  isShown: boolean;
}

const matrix = new Matrix4();
const rotation = new Quaternion();
const stretch = new Vector3();

export class Batch {
  readonly mesh: BatchedMesh;
  private readonly instances: Instance[];

  constructor(pieces: readonly SceneryPiece[], material: Material) {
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
      const instance = { piece, id, geometryIds, position: new Vector3(), isShown: true };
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

      const distance = position.distanceTo(eye);
      const isShown = distance < rangeOf(piece.levels, quality);
      if (isShown !== instance.isShown) mesh.setVisibleAt(id, isShown);
      instance.isShown = isShown;
      if (!isShown) continue;

      const { reaches } = piece.levels;
      const apparent = isLight ? LIGHT_COARSENING * distance : distance;
      let level = 0;
      while (level < reaches.length - 1 && apparent > reaches[level]) level++;
      mesh.setGeometryIdAt(id, geometryIds[level]);
    }
  }

  private place({ piece, id, position }: Instance, pose: Pose): void {
    position.fromArray(pose.position);
    matrix.compose(position, rotation.fromArray(pose.quaternion), stretch.fromArray(piece.stretch));
    this.mesh.setMatrixAt(id, matrix);
  }
}
