// The world as the exact engine meets it. Contacts with the ground and the solids follow from the
// state alone. Props and obstacles are the world's own, and Rapier moves the props that are awake.

import { distance, length, readVec3, ZERO } from '../../../math/vec3.ts';
import type { Model } from '../../../model/model.ts';
import type { Obstacle } from '../../../world/obstacles.ts';
import type { World } from '../../../world/world.ts';
import { boundingBox, boundingSphere, type Sphere } from '../../bounds.ts';
import type { Collider } from '../../colliders.ts';
import { Outline, REVIEW_TIME } from '../../outline.ts';
import type { Rapier } from '../../rapier/library.ts';
import { Props, type LooseProp } from '../../rapier/props.ts';
import { Scenery } from '../../rapier/scenery.ts';
import { Space } from '../../rapier/space.ts';
import { indexSolids, type SolidIndex } from '../../sphere-index.ts';
import type { MechanismFields } from '../../state.ts';
import { ContactSearch, type Target } from './contact-search.ts';
import { borrow, followResting, giveBack, keepResting, type Contact } from './contact.ts';

export const NO_CONTACTS: readonly Contact[] = [];
const NOTHING: readonly never[] = [];

/** m from the mechanism at which the props' frame is moved up, since Rapier's numbers are f32. */
const FRAME_RANGE = 100;

/** m of gap at which a contact counts, besides what two steps could close. */
const CONTACT_REACH = 0.003;

/** m/s, below which contacts hold until the next review. */
const RESTING_SPEED = 1;

/** Sweeps of Rapier's solver, which has only props to deal with here. */
const PROP_ITERATIONS = 8;

export class Surroundings {
  readonly props: Props;
  /** Whether the next step must look for props and obstacles, even if no review is due. */
  isLost = true;
  private readonly rapier: Rapier;
  private model: Model;
  private readonly world: World;
  private readonly fields: MechanismFields;
  private readonly colliders: readonly Collider[];
  private outline: Outline;
  private readonly search: ContactSearch;
  private readonly solids: SolidIndex;
  /** s, and the steps from one review to the next. */
  private readonly timeStep: number;
  private readonly reviewSteps: number;
  /** Only while a prop is awake. */
  private scene: { readonly space: Space; readonly scenery: Scenery } | undefined = undefined;
  private nearProps: readonly LooseProp[] = NOTHING;
  private nearObstacles: readonly Obstacle[] = NOTHING;
  private borrowed: readonly ReturnType<typeof borrow>[] = NOTHING;

  constructor(
    rapier: Rapier,
    model: Model,
    world: World,
    fields: MechanismFields,
    colliders: readonly Collider[],
    timeStep: number,
  ) {
    this.timeStep = timeStep;
    this.reviewSteps = Math.max(Math.floor(REVIEW_TIME / timeStep + 1e-9), 1);
    this.rapier = rapier;
    this.model = model;
    this.world = world;
    this.fields = fields;
    this.colliders = colliders;
    this.outline = new Outline(model, fields, colliders);
    this.search = new ContactSearch(rapier, fields, colliders);
    this.solids = indexSolids(world.solids);
    this.props = new Props(world.props);
  }

  /** Call once a step. */
  findContacts(): readonly Contact[] {
    const { fields } = this;
    const isDue = fields.stepsToReview[0]-- === 0;
    if (isDue || this.isLost) this.lookAround();
    if (isDue) this.review();
    this.scene?.space.step();
    let contacts = NO_CONTACTS;
    if (fields.restingCount[0] > 0) contacts = followResting(fields);
    else if (fields.searching[0] > 0) contacts = this.stillContacts(2 * this.timeStep);
    if (this.nearProps.length + this.nearObstacles.length === 0) return contacts;
    return [...contacts, ...this.movingContacts()];
  }

  /** Tells Rapier what the impulses at those contacts did to the props. */
  giveBack(): void {
    this.borrowed.forEach(giveBack);
    this.borrowed = NOTHING;
  }

  /** Where nothing can be touched, so that `findContacts` is not called. */
  pause(): void {
    const { stepsToReview, searching, restingCount, resting } = this.fields;
    if (restingCount[0] > 0) resting.fill(0);
    stepsToReview[0] = searching[0] = restingCount[0] = 0;
  }

  /** For the same mechanism with other centres of mass. */
  tune(model: Model): void {
    const hasMoved = ({ body }: Collider): boolean =>
      model.links[body].com.some((part, i) => part !== this.model.links[body].com[i]);
    if (this.colliders.some(hasMoved))
      this.outline = new Outline(model, this.fields, this.colliders);
    this.model = model;
  }

  /** Forgets all that is neither in the state nor in `props`. */
  restart(): void {
    this.closeScene();
    this.search.forgetGround();
    this.isLost = true;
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

  private nearsGround(): boolean {
    return !this.world.obstacles?.includeGround && this.outline.nearsGround(this.world.ground);
  }

  /** Finds the obstacles and props that may be hit before the next review. */
  private lookAround(): void {
    const { outline, props } = this;
    const { sphere, touches } = outline;
    outline.update();
    const about = this.world.obstacles?.near(sphere.centre, sphere.radius) ?? NOTHING;
    this.nearObstacles = about.length > 0 ? about.filter(this.touchesObstacle) : NOTHING;
    this.nearProps = this.borrowed = NOTHING;
    this.isLost = false;
    if (!props.anyAwake && !props.index.some(sphere, touches)) return;
    const { space, scenery } = this.openScene();
    const room = props.review(space, REVIEW_TIME, sphere, touches);
    scenery.cover(room, room);
    this.nearProps = props.looseNear(sphere, touches);
    if (!props.anyAwake) this.closeScene();
  }

  /** Settles how contacts with what stands still are found until the next review. */
  private review(): void {
    const { fields, outline, nearObstacles } = this;
    this.pause();
    fields.stepsToReview[0] = this.reviewSteps - 1;
    const near = this.nearsGround() || this.solids.spheres.some(outline.sphere, this.touchesSolid);
    if (!near && nearObstacles.length === 0) return;
    fields.searching[0] = 1;
    const isSlow = outline.speed < RESTING_SPEED && !nearObstacles.some(({ mover }) => mover);
    if (near && !isSlow) return;
    // A game's floor is always near. One long look ahead tells whether the next steps need a search.
    const contacts = this.stillContacts(REVIEW_TIME + (near ? 0 : 2 * this.timeStep));
    if (contacts.length === 0 || (isSlow && keepResting(fields, contacts))) fields.searching[0] = 0;
  }

  /** Those that could close in `seconds`. */
  private stillContacts(seconds: number): Contact[] {
    const { outline, search, world } = this;
    outline.update();
    const solids = this.solids.spheres.touching(outline.sphere, this.touchesSolid);
    const targets: Target[] = [
      ...(this.nearsGround() ? [search.groundUnder(world.ground, outline.sphere)] : []),
      ...solids.map((id) => ({ ...world.solids[id], bearsTyres: false })),
      ...this.nearObstacles.filter(({ mover }) => !mover),
    ];
    return search.find(this.model, targets, CONTACT_REACH + seconds * outline.speed);
  }

  /** In a search of their own, so that a prop that is merely near changes nothing. */
  private movingContacts(): Contact[] {
    const { outline, scene } = this;
    const obstacles = this.nearObstacles.filter(({ mover }) => mover);
    const speeds = obstacles.map(({ mover }) => length(readVec3(mover!.speeds, 0)));
    this.borrowed = this.nearProps.map((prop) => borrow(prop, readVec3(scene!.space.origin, 0)));
    outline.update();
    const reach = CONTACT_REACH + 2 * this.timeStep * (outline.speed + Math.max(0, ...speeds));
    return this.search.find(this.model, [...obstacles, ...this.borrowed], reach);
  }

  private openScene(): NonNullable<Surroundings['scene']> {
    const centre = readVec3(this.fields.position, 0);
    const origin = this.scene && readVec3(this.scene.space.origin, 0);
    if (origin && distance(origin, centre) > FRAME_RANGE) this.closeScene();
    if (this.scene) return this.scene;
    const space = new Space(this.rapier, centre, ZERO, 1, this.timeStep);
    space.world.integrationParameters.numInternalPgsIterations = PROP_ITERATIONS;
    return (this.scene = { space, scenery: new Scenery(space, this.world) });
  }

  private closeScene(): void {
    if (!this.scene) return;
    this.props.leave();
    this.scene.space.dispose();
    this.scene = undefined;
  }
}
