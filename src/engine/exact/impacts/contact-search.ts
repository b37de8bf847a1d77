// Asks Rapier what the mechanism's colliders touch. A Rapier world remembers its contacts and the
// order in which it met them, so each search has a new one, and its answer follows from the poses.

import type RAPIER from '@dimforge/rapier3d-compat';
import { compose, toOuter, type Pose } from '../../../math/pose.ts';
import { multiply, NO_ROTATION, rotate, type Quat } from '../../../math/quat.ts';
import { dot, readVec3, scale, sub } from '../../../math/vec3.ts';
import type { Model } from '../../../model/model.ts';
import { Plane } from '../../../world/flat.ts';
import type { Ground } from '../../../world/ground.ts';
import type { Obstacle } from '../../../world/obstacles.ts';
import { halfExtents, type Sphere } from '../../bounds.ts';
import type { Collider } from '../../colliders.ts';
import type { Motion } from '../../engine.ts';
import { bodyPose } from '../../motion.ts';
import { describeCollider, FRICTION, GROUPS, WHEEL_FRICTION } from '../../rapier/colliders.ts';
import { fromRotation, fromVector, toRotation, toVector } from '../../rapier/library.ts';
import type { Rapier } from '../../rapier/library.ts';
import { describePatch, patchesUnder } from '../../rapier/patches.ts';
import { Space } from '../../rapier/space.ts';
import { thinOut, type Contact } from './contact.ts';

/** As a share of the wheel's radius. */
const CLIMB_BELOW_HUB = 0.3;

/** m. The height from which the ground is looked for is a multiple of it. */
const LEVEL_STEP = 0.25;

/** A shape as Rapier has built it, and the rotation from Rapier's axes for it to ours. */
interface Built {
  readonly raw: ReturnType<RAPIER.Shape['intoRaw']>;
  readonly turn: Quat;
}

/** Something that may be hit. A patch of ground is built already. */
export type Target = Omit<Obstacle, 'shape'> & { readonly shape: Obstacle['shape'] | Built };

/** A collider in the world of one search. */
interface Placed {
  readonly handle: number;
  readonly pose: Pose;
}

function build({ shape, rotation }: RAPIER.ColliderDesc): Built {
  return { raw: shape.intoRaw(), turn: fromRotation(rotation) };
}

export class ContactSearch {
  private readonly rapier: Rapier;
  private readonly motion: Motion;
  private readonly parts: readonly Collider[];
  private readonly shapes = new WeakMap<object, Built>();
  private plane: Built | undefined = undefined;
  private patch: (Target & { key: string; shape: Built }) | undefined = undefined;

  constructor(rapier: Rapier, motion: Motion, parts: readonly Collider[]) {
    this.rapier = rapier;
    this.motion = motion;
    this.parts = parts;
  }

  groundUnder(ground: Ground, sphere: Sphere): Target {
    if (ground instanceof Plane) {
      const { ColliderDesc, HalfSpace } = this.rapier;
      const { normal } = ground;
      const position = sub(sphere.centre, scale(normal, dot(normal, sphere.centre)));
      this.plane ??= build(new ColliderDesc(new HalfSpace(toVector(normal))));
      return { shape: this.plane, pose: { position, quaternion: NO_ROTATION }, bearsTyres: true };
    }
    const level = LEVEL_STEP * Math.round(sphere.centre[2] / LEVEL_STEP);
    const patch = { ...patchesUnder([sphere])[0], level };
    const key = Object.values(patch).join();
    if (this.patch?.key === key) return this.patch;
    this.forgetGround();
    const { collider, position } = describePatch(this.rapier, ground, patch);
    const pose = { position, quaternion: NO_ROTATION };
    this.patch = { key, shape: build(collider), pose, bearsTyres: true };
    return this.patch;
  }

  /** Due when the ground may have changed its shape. */
  forgetGround(): void {
    this.patch?.shape.raw.free();
    this.patch = undefined;
  }

  /** Those whose gap is less than `reach`, m. */
  find(model: Model, targets: readonly Target[], reach: number): Contact[] {
    if (targets.length === 0) return [];
    const space = new Space(this.rapier, readVec3(this.motion.position, 0));
    space.world.integrationParameters.normalizedPredictionDistance = reach;
    const placed = targets.map(({ shape, pose }) =>
      this.place(space, shape, pose, 'raw' in shape ? GROUPS.ground : GROUPS.solid),
    );
    const hitsWheels = targets.some(({ shape }) => !('raw' in shape));
    const parts = this.parts.filter(({ tyred }) => hitsWheels || !tyred);
    const own = parts.map(({ shape, body, origin, tyred }) => {
      const pose = compose(bodyPose(model, this.motion, body), origin);
      return this.place(space, shape, pose, tyred ? GROUPS.wheel : GROUPS.body);
    });
    space.step();
    const contacts = parts.flatMap((part, i) => {
      const { body, tyred } = part;
      const friction = tyred ? WHEEL_FRICTION : FRICTION;
      const byMover = new Map<Contact['mover'], Contact[]>();
      targets.forEach(({ mover, bearsTyres }, k) => {
        const floor = tyred && bearsTyres ? this.topOfTread(part) : -Infinity;
        const found = between(space, own[i], placed[k], reach)
          .filter(({ point }) => point[2] > floor)
          .map(({ point, normal, gap }) => ({ point, normal, gap, body, friction, mover }));
        if (found.length > 0) byMover.set(mover, [...(byMover.get(mover) ?? []), ...found]);
      });
      return [...byMover.values()].flatMap(thinOut);
    });
    space.dispose();
    return contacts;
  }

  /** m, the height in the world up to which a tyre climbs what it meets. */
  private topOfTread({ body, shape }: Collider): number {
    return this.motion.position[3 * body + 2] - CLIMB_BELOW_HUB * Math.max(...halfExtents(shape));
  }

  private built(shape: Target['shape']): Built {
    if ('raw' in shape) return shape;
    if (!this.shapes.has(shape)) {
      const { rapier } = this;
      const collider =
        shape.type === 'triangles'
          ? rapier.ColliderDesc.trimesh(
              shape.corners,
              Uint32Array.from({ length: shape.corners.length / 3 }, (_, i) => i),
            )
          : describeCollider(rapier, shape, 0);
      this.shapes.set(shape, build(collider));
    }
    return this.shapes.get(shape)!;
  }

  /** `World.createCollider` would build the shape again, a hull or a mesh too. */
  private place(space: Space, shape: Target['shape'], pose: Pose, groups: number): Placed {
    const { VectorOps, RotationOps, ActiveCollisionTypes } = this.rapier;
    const { colliders, bodies } = space.world;
    const { raw, turn } = this.built(shape);
    const quaternion = multiply(pose.quaternion, turn);
    const at = VectorOps.intoRaw(toVector(space.toFrame(pose.position)));
    const turned = RotationOps.intoRaw(toRotation(quaternion));
    // Only the shape, its pose and what it hits matter: it has no mass, no body and no solver group.
    // prettier-ignore
    const handle = colliders.raw.createCollider(
      true, raw, at, turned, 0, 0, at, at, turned, 0, 0, 0, 0, 0, false,
      groups, 0, ActiveCollisionTypes.ALL | ActiveCollisionTypes.FIXED_FIXED, 0, 0, 0, 0, false, 0, bodies.raw,
    )!;
    at.free();
    turned.free();
    return { handle, pose: { position: pose.position, quaternion } };
  }
}

type Touch = Pick<Contact, 'point' | 'normal' | 'gap'>;

function between({ world }: Space, own: Placed, other: Placed, reach: number): Touch[] {
  const found: Touch[] = [];
  world.narrowPhase.contactPair(own.handle, other.handle, world.bodies, (manifold, flipped) => {
    const [first, second] = flipped ? [other.pose, own.pose] : [own.pose, other.pose];
    for (let i = manifold.numContacts() - 1; i >= 0; i--) {
      if (manifold.contactDist(i) > reach) continue;
      const outwards = rotate(first.quaternion, fromVector(manifold.localNormal1()));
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
