import type RAPIER from '@dimforge/rapier3d-compat';
import { readVec3, scale, ZERO, type Vec3 } from '../../math/vec3.ts';
import type { World } from '../../world/world.ts';
import type { Sphere } from '../bounds.ts';
import { indexSolids } from '../sphere-index.ts';
import { describeCollider, GROUPS } from './colliders.ts';
import { describePatch, patchesUnder } from './patches.ts';
import type { Space } from './space.ts';

/** Something immovable that is in Rapier's world for now. */
interface Piece {
  readonly body: RAPIER.RigidBody;
  /** m, in the world. */
  readonly position: Vec3;
}

/**
 * Mirrors the few solids and patches of ground that something could soon hit into Rapier's world. The
 * cost of a step therefore does not depend on the size of the world, and any `Ground` can be hit.
 */
export class Scenery {
  private readonly space: Space;
  private readonly world: World;
  /** Solids by their number, and patches of ground by their sides. */
  private readonly pieces = new Map<number | string, Piece>();

  constructor(space: Space, world: World) {
    this.space = space;
    this.world = world;
  }

  /** Keeps the solids that touch a sphere of the first list, and the ground under the second. */
  cover(forSolids: readonly Sphere[], forGround: readonly Sphere[]): void {
    const { space, world, pieces } = this;
    const unwanted = new Map(pieces);
    const want = (key: number | string, create: () => Piece): void => {
      if (!pieces.has(key)) pieces.set(key, create());
      unwanted.delete(key);
    };
    const { spheres } = indexSolids(world.solids);
    for (const id of forSolids.flatMap((sphere) => spheres.touching(sphere))) {
      want(id, () => this.addSolid(id));
    }
    for (const patch of patchesUnder(forGround)) {
      want([patch.west, patch.east, patch.south, patch.north].join(), () => {
        const { position, collider } = describePatch(space.rapier, world.ground, patch);
        return this.add(position, collider);
      });
    }
    for (const [key, { body }] of unwanted) {
      space.world.removeRigidBody(body);
      pieces.delete(key);
    }
  }

  /** Holds every piece still in the world during the coming step. */
  prepare(): void {
    for (const piece of this.pieces.values()) this.space.pin(piece.body, piece.position);
  }

  private addSolid(id: number): Piece {
    const { shape, pose } = this.world.solids[id];
    const turned = { position: ZERO, quaternion: pose.quaternion };
    const collider = describeCollider(this.space.rapier, shape, GROUPS.solid, turned);
    return this.add(pose.position, collider);
  }

  private add(position: Vec3, collider: RAPIER.ColliderDesc): Piece {
    const { rapier, world, velocity } = this.space;
    const description = rapier.RigidBodyDesc.kinematicVelocityBased()
      .setCanSleep(false)
      .setTranslation(...this.space.toFrame(position))
      .setLinvel(...scale(readVec3(velocity, 0), -1));
    const body = world.createRigidBody(description);
    world.createCollider(collider, body);
    return { body, position };
  }
}
