import type RAPIER from '@dimforge/rapier3d-compat';
import { readVec3, scale, ZERO, type Vec3 } from '../../math/vec3.ts';
import type { World } from '../../world/world.ts';
import { boundingSphere, forEachCell, SphereIndex, type Sphere } from '../bounds.ts';
import { describeCollider, FRICTION, GROUPS, Y_TO_Z } from './colliders.ts';
import { toRotation, toVector } from './library.ts';
import type { Space } from './space.ts';

/** A tile of ground is this many cells of this size (m) along each side. */
const TILE_CELLS = 16;
const CELL_SIZE = 0.25;
const TILE_SIZE = TILE_CELLS * CELL_SIZE;

/** Something immovable that is in Rapier's world for now. */
interface Piece {
  readonly body: RAPIER.RigidBody;
  /** m, in the world. */
  readonly position: Vec3;
  wanted: boolean;
}

const solidIndices = new WeakMap<World, SphereIndex>();

function indexSolids(world: World): SphereIndex {
  let index = solidIndices.get(world);
  if (!index) {
    index = new SphereIndex();
    for (const [id, solid] of world.solids.entries()) {
      index.set(id, boundingSphere(solid.shape, solid.pose));
    }
    solidIndices.set(world, index);
  }
  return index;
}

/**
 * Mirrors the few solids and tiles of ground that something could soon hit into Rapier's world. The
 * cost of a step therefore does not depend on the size of the world, and any `Ground` can be hit.
 */
export class Scenery {
  private readonly space: Space;
  private readonly world: World;
  private readonly index: SphereIndex;
  private readonly solids = new Map<number, Piece>();
  private readonly tiles = new Map<number, Piece>();
  private pieces: Piece[] = [];

  constructor(space: Space, world: World) {
    this.space = space;
    this.world = world;
    this.index = indexSolids(world);
  }

  /** Keeps the solids that touch a sphere of the first list, and the ground under the second. */
  cover(forSolids: readonly Sphere[], forGround: readonly Sphere[]): void {
    for (const piece of this.pieces) piece.wanted = false;
    for (const sphere of forSolids) {
      this.index.forEachTouching(sphere, (id) => want(this.solids, id, () => this.addSolid(id)));
    }
    for (const sphere of forGround) {
      forEachCell(sphere, TILE_SIZE, (key, column, row) => {
        want(this.tiles, key, () => this.addTile(column, row, sphere.centre[2]));
      });
    }
    for (const pieces of [this.solids, this.tiles]) {
      for (const [key, piece] of pieces) {
        if (piece.wanted) continue;
        this.space.world.removeRigidBody(piece.body);
        pieces.delete(key);
      }
    }
    this.pieces = [...this.solids.values(), ...this.tiles.values()];
  }

  /** Holds every piece still in the world during the coming step. */
  prepare(): void {
    for (const piece of this.pieces) this.space.pin(piece.body, piece.position);
  }

  private addSolid(id: number): Piece {
    const { shape, pose } = this.world.solids[id];
    const turned = { position: ZERO, quaternion: pose.quaternion };
    return this.add(
      pose.position,
      describeCollider(this.space.rapier, shape, GROUPS.solid, turned),
    );
  }

  /** `level` is the z from which the ground is looked for. */
  private addTile(column: number, row: number, level: number): Piece {
    const { rapier } = this.space;
    const { ground } = this.world;
    const middleX = (column + 0.5) * TILE_SIZE;
    const middleY = (row + 0.5) * TILE_SIZE;
    const middleZ = ground.height(middleX, middleY, level);
    const heights = new Float32Array((TILE_CELLS + 1) ** 2);
    // Rapier's columns run along x, and its rows along its own z, which is our -y.
    for (let i = 0; i <= TILE_CELLS; i++) {
      for (let j = 0; j <= TILE_CELLS; j++) {
        const x = column * TILE_SIZE + i * CELL_SIZE;
        const y = (row + 1) * TILE_SIZE - j * CELL_SIZE;
        heights[i * (TILE_CELLS + 1) + j] = ground.height(x, y, level) - middleZ;
      }
    }
    const size = toVector([TILE_SIZE, 1, TILE_SIZE]);
    const flags = rapier.HeightFieldFlags.FIX_INTERNAL_EDGES;
    const collider = rapier.ColliderDesc.heightfield(TILE_CELLS, TILE_CELLS, heights, size, flags)
      .setRotation(toRotation(Y_TO_Z))
      .setCollisionGroups(GROUPS.ground)
      .setFriction(FRICTION);
    return this.add([middleX, middleY, middleZ], collider);
  }

  private add(position: Vec3, collider: RAPIER.ColliderDesc): Piece {
    const { rapier, world, velocity } = this.space;
    const description = rapier.RigidBodyDesc.kinematicVelocityBased()
      .setCanSleep(false)
      .setTranslation(...this.space.toFrame(position))
      .setLinvel(...scale(readVec3(velocity, 0), -1));
    const body = world.createRigidBody(description);
    world.createCollider(collider, body);
    return { body, position, wanted: true };
  }
}

function want(pieces: Map<number, Piece>, key: number, create: () => Piece): void {
  const piece = pieces.get(key);
  if (piece) piece.wanted = true;
  else pieces.set(key, create());
}
