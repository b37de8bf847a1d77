// The mechanism's colliders, put into a Rapier world only to be asked what they touch.

import type RAPIER from '@dimforge/rapier3d-compat';
import { toOuter, type Pose } from '../../../math/pose.ts';
import { rotate } from '../../../math/quat.ts';
import { add, dot, readVec3, scale, sub, type Vec3 } from '../../../math/vec3.ts';
import type { Model } from '../../../model/model.ts';
import type { Mover } from '../../../world/obstacles.ts';
import { halfExtents } from '../../bounds.ts';
import type { Collider } from '../../colliders.ts';
import type { Motion } from '../../engine.ts';
import { bodyPose } from '../../motion.ts';
import { describePart, FRICTION, WHEEL_FRICTION } from '../../rapier/colliders.ts';
import { fromRotation, fromVector, toRotation, toVector } from '../../rapier/library.ts';
import type { Space } from '../../rapier/space.ts';
import { borrow, giveBack, thinOut, type Contact } from './contact.ts';
import type { Mirrors } from './mirrors.ts';

/** As a share of the wheel's radius. */
const CLIMB_BELOW_HUB = 0.3;

export class StandIns {
  private readonly space: Space;
  private readonly model: Model;
  private readonly motion: Motion;
  private readonly bodies = new Map<number, RAPIER.RigidBody>();
  private readonly borrowed = new Map<RAPIER.RigidBody, Mover>();
  private readonly parts: { part: Collider; collider: RAPIER.Collider }[];

  constructor(space: Space, model: Model, motion: Motion, colliders: readonly Collider[]) {
    const { rapier, world } = space;
    this.space = space;
    this.model = model;
    this.motion = motion;
    this.parts = colliders.map((part) => {
      const body =
        this.bodies.get(part.body) ??
        world.createRigidBody(rapier.RigidBodyDesc.kinematicVelocityBased().setCanSleep(false));
      this.bodies.set(part.body, body);
      // In no solver group: Rapier finds their contacts, and applies no force for them.
      const description = describePart(rapier, part, part.origin)
        .setSolverGroups(0)
        .setActiveCollisionTypes(rapier.ActiveCollisionTypes.ALL);
      return { part, collider: world.createCollider(description, body) };
    });
  }

  /** Moves them to where the mechanism is now. */
  follow(): void {
    for (const [index, body] of this.bodies) {
      const { position, quaternion } = bodyPose(this.model, this.motion, index);
      body.setTranslation(toVector(this.space.toFrame(position)), true);
      body.setRotation(toRotation(quaternion), true);
    }
  }

  /** The contacts of Rapier's last step whose gap is less than `reach`, m. */
  contacts(reach: number, mirrors: Mirrors): Contact[] {
    const { world } = this.space;
    const contacts: Contact[] = [];
    this.borrowed.clear();
    for (const { part, collider } of this.parts) {
      const others: RAPIER.Collider[] = [];
      world.contactPairsWith(collider, (other) => others.push(other));
      const byMover = new Map<Mover | undefined, Contact[]>();
      for (const other of others) {
        const body = other.parent()!;
        const obstacle = mirrors.obstacleOf(body);
        const floor = part.tyred && obstacle?.bearsTyres ? this.topOfTread(part) : -Infinity;
        const found = this.between(collider, other, 2 * reach).filter(
          ({ gap, point }) => gap < reach && point[2] > floor,
        );
        if (found.length === 0) continue;
        if (body.isDynamic() && !this.borrowed.has(body)) {
          this.borrowed.set(body, borrow(body, readVec3(this.space.origin, 0)));
        }
        const friction = part.tyred ? WHEEL_FRICTION : FRICTION;
        const mover = obstacle?.mover ?? this.borrowed.get(body);
        const own = found.map(({ point, normal, gap }): Contact => {
          return { point, normal, gap, body: part.body, friction, mover };
        });
        byMover.set(mover, [...(byMover.get(mover) ?? []), ...own]);
      }
      for (const group of byMover.values()) contacts.push(...thinOut(group));
    }
    return contacts;
  }

  /** Tells Rapier what the impulses did to the props. */
  giveBack(): void {
    for (const [body, mover] of this.borrowed) giveBack(body, mover);
  }

  /** m, the height in the world up to which a tyre climbs what it meets. */
  private topOfTread({ body, shape }: Collider): number {
    return this.motion.position[3 * body + 2] - CLIMB_BELOW_HUB * Math.max(...halfExtents(shape));
  }

  /** Gaps are measured anew, since a prop has moved on from where Rapier found them. */
  private between(
    own: RAPIER.Collider,
    other: RAPIER.Collider,
    reach: number,
  ): Pick<Contact, 'point' | 'normal' | 'gap'>[] {
    const found: Pick<Contact, 'point' | 'normal' | 'gap'>[] = [];
    let poses: Pose[] | undefined;
    this.space.world.contactPair(own, other, (manifold, flipped) => {
      let outwards: Vec3 | undefined;
      for (let i = manifold.numContacts() - 1; i >= 0; i--) {
        if (manifold.contactDist(i) > reach) continue;
        poses ??= (flipped ? [other, own] : [own, other]).map((each) => this.poseOf(each));
        const [first, second] = poses;
        outwards ??= rotate(first.quaternion, fromVector(manifold.localNormal1()));
        const onFirst = toOuter(first, fromVector(manifold.localContactPoint1(i)!));
        const onSecond = toOuter(second, fromVector(manifold.localContactPoint2(i)!));
        found.push({
          point: flipped ? onSecond : onFirst,
          normal: flipped ? outwards : scale(outwards, -1),
          gap: dot(sub(onSecond, onFirst), outwards),
        });
      }
    });
    return found;
  }

  private poseOf(collider: RAPIER.Collider): Pose {
    return {
      position: add(fromVector(collider.translation()), readVec3(this.space.origin, 0)),
      quaternion: fromRotation(collider.rotation()),
    };
  }
}
