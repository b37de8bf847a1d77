import type RAPIER from '@dimforge/rapier3d-compat';
import type { Pose } from '../../math/pose.ts';
import { readQuat } from '../../math/quat.ts';
import { add, length, readVec3, sub, ZERO, type Vec3 } from '../../math/vec3.ts';
import type { Prop } from '../../world/world.ts';
import { boundingSphere, type Sphere } from '../bounds.ts';
import { SphereIndex } from '../sphere-index.ts';
import { describeCollider, GROUPS } from './colliders.ts';
import { fromRotation, fromVector, toRotation, toVector } from './library.ts';
import type { Space } from './space.ts';

/** m/s at its surface, below which a prop counts as still, and s for which it must stay so. */
const STILL_SPEED = 0.05;
const STILL_TIME = 0.4;

/** 1/s. It stands for rolling resistance, without which a round prop would never stop. */
const ANGULAR_DAMPING = 1.5;

/** m that a prop may fly before the next review, if it is hit just after this one. */
const HIT_MARGIN = 0.4;

/** A prop that is awake. Its motion is in the world, as of the last `read`. */
interface Loose {
  body?: RAPIER.RigidBody;
  velocity: Vec3;
  spin: Vec3;
  stillFor: number;
}

export interface LooseProp extends Pick<Prop, 'shape'> {
  readonly body: RAPIER.RigidBody;
}

const ASLEEP: Loose = { velocity: ZERO, spin: ZERO, stillFor: Infinity };

/** A saved prop is its number, its pose, its velocity, its spin and `stillFor`. */
export const SAVED_WIDTH = 15;

/** The world's props. One that sleeps is only a pose; one that is awake is a Rapier body. */
export class Props {
  /** Where each one is. */
  readonly index = new SphereIndex();
  private readonly props: readonly Prop[];
  private readonly poses: Pose[];
  private readonly awake = new Map<number, Loose>();
  /** Dropped whenever something may have changed. */
  private lastSaved: Float64Array | undefined = undefined;
  /** That of the last `review`, which holds the bodies. */
  private space!: Space;

  constructor(props: readonly Prop[]) {
    this.props = props;
    this.poses = props.map((prop) => prop.pose);
    props.forEach((_, id) => this.index.set(id, this.sphereOf(id, 0)));
  }

  get anyAwake(): boolean {
    return this.awake.size > 0;
  }

  currentPoses(): Pose[] {
    this.read();
    return [...this.poses];
  }

  /** After `leave`. */
  save(): Float64Array {
    return (this.lastSaved ??= this.pack());
  }

  /** Those that have moved or are awake, the latter in their order. */
  pack(): Float64Array {
    this.read();
    const moved = [...this.poses.keys()].filter((id) => this.poses[id] !== this.props[id].pose);
    const entries = [...new Set([...this.awake.keys(), ...moved])].flatMap((id) => {
      const { position, quaternion } = this.poses[id];
      const { velocity, spin, stillFor } = this.awake.get(id) ?? ASLEEP;
      return [id, ...position, ...quaternion, ...velocity, ...spin, stillFor];
    });
    return Float64Array.from(entries);
  }

  /** After `leave`. */
  restore(saved: Float64Array): void {
    const poses = this.props.map((prop) => prop.pose);
    this.awake.clear();
    for (let at = 0; at < saved.length; at += SAVED_WIDTH) {
      const id = saved[at];
      const [velocity, spin] = [readVec3(saved, at + 8), readVec3(saved, at + 11)];
      const stillFor = saved[at + 14];
      poses[id] = { position: readVec3(saved, at + 1), quaternion: readQuat(saved, at + 4) };
      if (stillFor !== ASLEEP.stillFor) this.awake.set(id, { velocity, spin, stillFor });
    }
    this.props.forEach((_, id) => {
      if (poses[id] === this.poses[id]) return;
      this.poses[id] = poses[id];
      this.index.set(id, this.sphereOf(id, 0));
    });
    this.lastSaved = saved;
  }

  /** Lets go of the bodies, before their space is disposed. The next `review` makes new ones. */
  leave(): void {
    this.read();
    for (const loose of this.awake.values()) loose.body = undefined;
  }

  /**
   * Wakes what the car or a moving prop could reach in `seconds`, and puts to sleep what has been
   * still and is out of reach. Returns the room that those awake may take up until the next review.
   */
  review(space: Space, seconds: number, car: Sphere, nearCar: (prop: Sphere) => boolean): Sphere[] {
    this.space = space;
    this.read();
    this.lastSaved = undefined;
    const threatened = new Set(this.index.touching(car, nearCar));
    for (const [id, loose] of this.awake) {
      const speed = length(loose.velocity) + length(loose.spin) * this.sphereOf(id, 0).radius;
      loose.stillFor = speed < STILL_SPEED ? loose.stillFor + seconds : 0;
      if (loose.stillFor > 0) continue;
      const reach = this.sphereOf(id, speed * seconds);
      for (const other of this.index.touching(reach)) threatened.add(other);
    }

    for (const id of threatened) {
      if (!this.awake.has(id)) this.awake.set(id, { velocity: ZERO, spin: ZERO, stillFor: 0 });
    }
    const room: Sphere[] = [];
    for (const [id, loose] of this.awake) {
      if (loose.stillFor > STILL_TIME && !threatened.has(id)) {
        if (loose.body) space.world.removeRigidBody(loose.body);
        this.awake.delete(id);
      } else {
        loose.body ??= this.createBody(space, id, loose);
        room.push(this.sphereOf(id, HIT_MARGIN + length(loose.velocity) * seconds));
      }
    }
    return room;
  }

  /** After `review`: those that it found near the car. */
  looseNear(car: Sphere, nearCar: (prop: Sphere) => boolean): LooseProp[] {
    const ids = this.index.touching(car, nearCar);
    return ids.map((id) => ({ shape: this.props[id].shape, body: this.awake.get(id)!.body! }));
  }

  private sphereOf(id: number, margin: number): Sphere {
    const { centre, radius } = boundingSphere(this.props[id].shape, this.poses[id]);
    return { centre, radius: radius + margin };
  }

  /** Brings poses and the index up to date. */
  private read(): void {
    const { space } = this;
    for (const [id, loose] of this.awake) {
      if (!loose.body) continue;
      const position = add(fromVector(loose.body.translation()), readVec3(space.origin, 0));
      this.poses[id] = { position, quaternion: fromRotation(loose.body.rotation()) };
      loose.velocity = add(fromVector(loose.body.linvel()), readVec3(space.velocity, 0));
      loose.spin = fromVector(loose.body.angvel());
      this.index.set(id, this.sphereOf(id, 0));
    }
  }

  private createBody(space: Space, id: number, loose: Loose): RAPIER.RigidBody {
    const { rapier, world } = space;
    const { shape, mass } = this.props[id];
    const description = rapier.RigidBodyDesc.dynamic()
      .setCanSleep(false)
      .setTranslation(...space.toFrame(this.poses[id].position))
      .setRotation(toRotation(this.poses[id].quaternion))
      .setLinvel(...sub(loose.velocity, readVec3(space.velocity, 0)))
      .setAngvel(toVector(loose.spin))
      .setAngularDamping(ANGULAR_DAMPING);
    const body = world.createRigidBody(description);
    const collider = describeCollider(rapier, shape, GROUPS.prop).setMass(mass * space.massScale);
    world.createCollider(collider, body);
    return body;
  }
}
