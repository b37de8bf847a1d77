// The world as the exact engine meets it. Rapier finds the contacts and moves the props, and runs
// only while something is near or a prop is moving.

import type { Pose } from '../../../math/pose.ts';
import { distance, length, readVec3, ZERO } from '../../../math/vec3.ts';
import type { Model } from '../../../model/model.ts';
import type { Obstacle } from '../../../world/obstacles.ts';
import type { World } from '../../../world/world.ts';
import { boundingBox, boundingSphere, type Sphere } from '../../bounds.ts';
import type { Collider } from '../../colliders.ts';
import type { Motion } from '../../engine.ts';
import { Outline, REVIEW_TIME } from '../../outline.ts';
import type { Rapier } from '../../rapier/library.ts';
import { Props } from '../../rapier/props.ts';
import { Scenery } from '../../rapier/scenery.ts';
import { Space } from '../../rapier/space.ts';
import { indexSolids, type SolidIndex } from '../../sphere-index.ts';
import { follower, type Contact } from './contact.ts';
import { Mirrors } from './mirrors.ts';
import { StandIns } from './stand-ins.ts';

export const NO_CONTACTS: readonly Contact[] = [];
const NO_OBSTACLES: readonly Obstacle[] = [];

/** m from the mechanism at which Rapier's frame is moved up, since its numbers are f32. */
const FRAME_RANGE = 100;

/** m of gap at which a contact counts, besides what two steps could close. */
const CONTACT_REACH = 0.003;

/** m/s */
const RESTING_SPEED = 1;

/** Sweeps of Rapier's solver, which has only props to deal with here. */
const PROP_ITERATIONS = 8;

interface Scene {
  readonly space: Space;
  readonly scenery: Scenery;
  readonly standIns: StandIns;
  readonly mirrors: Mirrors;
}

export class Surroundings {
  private readonly rapier: Rapier;
  private model: Model;
  private readonly world: World;
  private readonly motion: Motion;
  private readonly colliders: readonly Collider[];
  private outline: Outline;
  private readonly solids: SolidIndex;
  readonly props: Props;
  /** s, and the steps from one review to the next. */
  private readonly timeStep: number;
  private readonly reviewSteps: number;
  private scene: Scene | undefined = undefined;
  private stepsToReview = 0;
  /** Whether the mechanism may touch something before the next review, and whether Rapier runs. */
  private near = false;
  private running = false;
  private anyMover = false;
  /** The contacts of a mechanism that is so slow that they hold until the next review. */
  private resting: (() => Contact)[] | undefined = undefined;
  /** m/s, of the fastest obstacle that is near. */
  private obstacleSpeed = 0.5;

  constructor(
    rapier: Rapier,
    model: Model,
    world: World,
    motion: Motion,
    colliders: readonly Collider[],
    timeStep: number,
  ) {
    this.timeStep = timeStep;
    this.reviewSteps = Math.max(Math.floor(REVIEW_TIME / timeStep + 1e-9), 1);
    this.rapier = rapier;
    this.model = model;
    this.world = world;
    this.motion = motion;
    this.colliders = colliders;
    this.outline = new Outline(model, motion, colliders);
    this.solids = indexSolids(world);
    this.props = new Props(world.props);
  }

  /** Call once a step. */
  findContacts(): readonly Contact[] {
    if (this.stepsToReview-- === 0) this.review();
    if (!this.running) return NO_CONTACTS;
    if (this.resting) return this.resting.map((follow) => follow());
    if (this.near) {
      const slow = this.outline.speed < RESTING_SPEED && !this.props.anyAwake;
      const contacts = this.contactsWithin(slow ? REVIEW_TIME : 2 * this.timeStep);
      if (slow && !this.anyMover) this.resting = contacts.map((one) => follower(one, this.motion));
      return contacts;
    }
    this.scene!.space.step();
    return NO_CONTACTS;
  }

  /** Once the impulses at those contacts are solved. */
  giveBack(): void {
    this.scene!.standIns.giveBack();
  }

  /** For steps in which nothing can be touched, and `findContacts` is not called. */
  pause(): void {
    this.stepsToReview = 0;
  }

  /** For the same mechanism with other centres of mass. */
  tune(model: Model): void {
    this.model = model;
    this.outline = new Outline(model, this.motion, this.colliders);
    this.restart();
  }

  /** After the mechanism has been put somewhere else. */
  restart(): void {
    this.closeScene();
    this.stepsToReview = 0;
  }

  /** Restarts too, so that Rapier holds nothing that is not saved. */
  save(): Float64Array {
    this.restart();
    return this.props.save();
  }

  propPoses(): Pose[] {
    return this.props.currentPoses(this.scene?.space);
  }

  dispose(): void {
    this.closeScene();
  }

  private readonly touchesSolid = (_: Sphere, id: number): boolean =>
    this.outline.touchesBox(this.solids.boxes[id]);

  private readonly touchesObstacle = ({ shape, pose, mover }: Obstacle): boolean => {
    if (shape.type === 'triangles') return true;
    const travel = mover ? length(readVec3(mover.speeds, 0)) * REVIEW_TIME : 0;
    const sphere = boundingSphere(shape, pose);
    if (!this.outline.touches({ ...sphere, radius: sphere.radius + travel })) return false;
    return this.outline.touchesBox(boundingBox(shape, pose, travel));
  };

  private review(): void {
    const { outline, props } = this;
    this.stepsToReview = this.reviewSteps - 1;
    this.resting = undefined;
    outline.update();
    if (this.running && this.scene) props.read(this.scene.space);
    const { ground, obstacles } = this.world;
    const about = obstacles?.near(outline.sphere.centre, outline.sphere.radius) ?? NO_OBSTACLES;
    const others = about.length > 0 ? about.filter(this.touchesObstacle) : NO_OBSTACLES;
    const nearGround = !obstacles?.includeGround && outline.nearsGround(ground);
    const nearSolid = this.solids.spheres.some(outline.sphere, this.touchesSolid);
    this.near = nearGround || nearSolid || props.index.some(outline.sphere, outline.touches);
    this.running = this.near || props.anyAwake;
    if (!this.running && others.length === 0) return;

    const { space, scenery, mirrors } = this.openScene();
    const loose = props.review(space, REVIEW_TIME, outline.sphere, outline.touches);
    const all = [outline.sphere, ...loose];
    scenery.cover(nearSolid ? all : loose, nearGround ? all : loose);
    mirrors.cover(others);
    this.anyMover = others.some(({ mover }) => mover);
    this.obstacleSpeed = Math.max(
      0,
      ...others.map(({ mover }) => (mover ? length(readVec3(mover.speeds, 0)) : 0)),
    );
    if (others.length === 0) return;
    // A floor is always near. One long look ahead tells whether the next steps need Rapier at all.
    this.near = this.running || this.contactsWithin(REVIEW_TIME + 2 * this.timeStep).length > 0;
    this.running = this.near;
  }

  /** Steps Rapier, and gives the contacts that could close in `seconds`. */
  private contactsWithin(seconds: number): Contact[] {
    const { space, standIns, mirrors } = this.scene!;
    const reach = CONTACT_REACH + seconds * (this.outline.speed + this.obstacleSpeed);
    space.world.integrationParameters.normalizedPredictionDistance = reach;
    standIns.follow();
    mirrors.follow();
    space.step();
    return standIns.contacts(reach, mirrors);
  }

  private openScene(): Scene {
    const centre = readVec3(this.motion.position, 0);
    const origin = this.scene && readVec3(this.scene.space.origin, 0);
    if (origin && distance(origin, centre) > FRAME_RANGE) this.closeScene();
    if (!this.scene) {
      const space = new Space(this.rapier, 1, this.timeStep);
      space.jump(centre, ZERO);
      space.world.integrationParameters.numInternalPgsIterations = PROP_ITERATIONS;
      const standIns = new StandIns(space, this.model, this.motion, this.colliders);
      this.scene = {
        space,
        standIns,
        mirrors: new Mirrors(space),
        scenery: new Scenery(space, this.world),
      };
    }
    return this.scene;
  }

  private closeScene(): void {
    if (!this.scene) return;
    this.props.leave(this.scene.space);
    this.scene.space.dispose();
    this.scene = undefined;
  }
}
