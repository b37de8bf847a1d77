// One car as the others meet it: a rigid body, with its wheels where they are at rest.

import { halfExtents } from '../engine/bounds.ts';
import { collidersOf } from '../engine/colliders.ts';
import { TIME_STEP, type Motion } from '../engine/engine.ts';
import { principalAxes } from '../math/mat3.ts';
import { compose, IDENTITY, invert, type Pose } from '../math/pose.ts';
import { multiply, readQuat, rotate, unrotate, type Quat } from '../math/quat.ts';
import {
  add,
  cross,
  length,
  normalize,
  perpendicular,
  readVec3,
  scale,
  sub,
  type Vec3,
} from '../math/vec3.ts';
import type { Link } from '../model/model.ts';
import { linkPoses } from '../model/poses.ts';
import type { Simulation } from '../sim/api.ts';
import { designOf } from '../sim/design.ts';
import { carOf, motionOf } from '../sim/simulation.ts';
import type { Mover, Obstacle } from '../world/obstacles.ts';

export class Rival implements Mover {
  readonly obstacles: readonly Obstacle[];
  readonly motion: Motion;
  /** The root body's. The rest of the car follows through its joints. */
  readonly mass: number;
  readonly principalInertia: Vec3;
  readonly speeds = new Float64Array(6);
  /** m from `centre`, which holds every obstacle. */
  readonly radius: number;
  private readonly car: Simulation;
  private readonly root: Link;
  private readonly principalInRoot: Quat;
  private readonly before = new Float64Array(6);

  constructor(car: Simulation) {
    const { model } = designOf(car.model).mechanism;
    const [root] = model.links;
    const { values, frame } = principalAxes(root.inertia);
    this.car = car;
    this.root = root;
    this.motion = motionOf(car);
    this.mass = root.mass;
    this.principalInertia = values;
    this.principalInRoot = frame;
    const poses = linkPoses(model.joints, { ...model.nominal, base: IDENTITY });
    const fromRoot = invert({ position: root.com, quaternion: frame });
    const parts = collidersOf(model, []).map(({ body, origin, shape }) => {
      return { shape, local: compose(fromRoot, compose(poses[body], origin)) };
    });
    this.radius = Math.max(
      0,
      ...parts.map(({ shape, local }) => length(local.position) + length(halfExtents(shape))),
    );
    const poseOf = (local: Pose): Pose =>
      compose({ position: this.centre, quaternion: this.principalFrame }, local);
    this.obstacles = parts.map(({ shape, local }) => ({
      shape,
      mover: this,
      bearsTyres: false,
      get pose(): Pose {
        return poseOf(local);
      },
    }));
  }

  /** True once the car has been tuned, which may have changed its mass or moved its centre. */
  get isOutdated(): boolean {
    return carOf(this.car).description.mechanism.model.links[0] !== this.root;
  }

  get centre(): Vec3 {
    return readVec3(this.motion.position, 0);
  }

  get principalFrame(): Quat {
    return multiply(readQuat(this.motion.rotation, 0), this.principalInRoot);
  }

  /** Before any car takes the step. */
  read(): void {
    const { speeds, before, motion } = this;
    for (let axis = 0; axis < 3; axis++) {
      before[axis] = speeds[axis] = motion.velocity[axis];
      before[3 + axis] = speeds[3 + axis] = motion.angularVelocity[axis];
    }
  }

  /** Before this car takes the step: passes on the impulses of those that have. */
  takeImpulses(): void {
    const { speeds, before } = this;
    let struck = false;
    for (let i = 0; i < 6; i++) struck ||= speeds[i] !== before[i];
    if (!struck) return;
    const { centre, principalFrame } = this;
    const rate = (at: number): Vec3 =>
      scale(sub(readVec3(speeds, at), readVec3(before, at)), 1 / TIME_STEP);
    const [x, y, z] = unrotate(principalFrame, rate(3));
    const [a, b, c] = this.principalInertia;
    const moment = rotate(principalFrame, [a * x, b * y, c * z]);
    // The moment is a couple, a metre apart.
    const arm = length(moment) > 0 ? perpendicular(normalize(moment)) : moment;
    const couple = cross(moment, arm);
    this.car.push(0, sub(scale(rate(0), this.mass), couple), centre);
    this.car.push(0, couple, add(centre, arm));
  }
}
