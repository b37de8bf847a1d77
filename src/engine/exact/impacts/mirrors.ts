import type RAPIER from '@dimforge/rapier3d-compat';
import type { Obstacle } from '../../../world/obstacles.ts';
import { describeCollider, GROUPS } from '../../rapier/colliders.ts';
import { toRotation, toVector } from '../../rapier/library.ts';
import type { Space } from '../../rapier/space.ts';

/** Copies in our Rapier world of the obstacles that are near. */
export class Mirrors {
  private readonly space: Space;
  private readonly bodies = new Map<Obstacle, RAPIER.RigidBody>();
  private readonly obstacles = new Map<RAPIER.RigidBody, Obstacle>();

  constructor(space: Space) {
    this.space = space;
  }

  obstacleOf(body: RAPIER.RigidBody): Obstacle | undefined {
    return this.obstacles.get(body);
  }

  /** Keeps these, and no others. */
  cover(wanted: readonly Obstacle[]): void {
    for (const [obstacle, body] of this.bodies) {
      if (wanted.includes(obstacle)) continue;
      this.space.world.removeRigidBody(body);
      this.bodies.delete(obstacle);
      this.obstacles.delete(body);
    }
    for (const obstacle of wanted) {
      if (!this.bodies.has(obstacle)) this.add(obstacle);
      this.move(obstacle);
    }
  }

  follow(): void {
    for (const obstacle of this.bodies.keys()) if (obstacle.mover) this.move(obstacle);
  }

  private move(obstacle: Obstacle): void {
    const { position, quaternion } = obstacle.pose;
    const body = this.bodies.get(obstacle)!;
    body.setTranslation(toVector(this.space.toFrame(position)), true);
    body.setRotation(toRotation(quaternion), true);
  }

  private add(obstacle: Obstacle): void {
    const { rapier, world } = this.space;
    const { shape } = obstacle;
    const body = world.createRigidBody(rapier.RigidBodyDesc.kinematicVelocityBased());
    if (shape.type === 'triangles') {
      const indices = Uint32Array.from({ length: shape.corners.length / 3 }, (_, i) => i);
      const mesh = rapier.ColliderDesc.trimesh(shape.corners, indices);
      world.createCollider(mesh.setCollisionGroups(GROUPS.solid), body);
    } else {
      world.createCollider(describeCollider(rapier, shape, GROUPS.solid), body);
    }
    this.bodies.set(obstacle, body);
    this.obstacles.set(body, obstacle);
  }
}
