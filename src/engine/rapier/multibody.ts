import type RAPIER from '@dimforge/rapier3d-compat';
import { principalAxes, rotateTensor, times } from '../../math/mat3.ts';
import { compose, toOuter, type Pose } from '../../math/pose.ts';
import { multiply, rotate } from '../../math/quat.ts';
import { add, readVec3, scale, sub, ZERO, type Vec3 } from '../../math/vec3.ts';
import type { Configuration, Joint, Model } from '../../model/model.ts';
import { linkPoses } from '../../model/poses.ts';
import type { Collider } from '../colliders.ts';
import { LEAST_INERTIA, LEAST_MASS, type Motion } from '../engine.ts';
import { describePart } from './colliders.ts';
import { toRotation, toVector } from './library.ts';
import { swingInertia } from './mass-scale.ts';
import type { Space } from './space.ts';

/**
 * s, the length of the step that sets velocities. What it moves is read as speed in the next step,
 * and compounds if each step has a bake. So its share of a step is as small as the rounding of f32.
 */
const KICK_TIME = 1e-10;

/** The least ratio of a link's moments of inertia that single precision can tell from none. */
const SLENDEREST = 1e-5;

/**
 * The model's tree as a Rapier multibody.
 *
 * Rapier cannot set a multibody's coordinates, so a configuration is baked into the joint frames:
 * each Rapier body sits at its link's centre of mass with the world's axes, and every Rapier joint
 * coordinate starts at zero. "Baked" vectors are in such a body's frame.
 */
export class Multibody {
  readonly model: Model;
  readonly configuration: Configuration;
  readonly bodies: RAPIER.RigidBody[];
  /** Each link's frame in its Rapier body. */
  readonly linkFrames: Pose[];
  /** Each joint's axis, baked; it is the same in the parent and in the child. */
  readonly axes: Vec3[];
  /** Each body's centre of mass in the world when it was baked. */
  readonly centres: Vec3[];
  private readonly space: Space;

  constructor(space: Space, model: Model, configuration: Configuration) {
    this.space = space;
    this.model = model;
    this.configuration = configuration;
    const poses = linkPoses(model.joints, configuration);
    this.centres = poses.map((pose, i) => toOuter(pose, model.links[i].com));
    this.linkFrames = poses.map((pose, i) => ({
      position: sub(pose.position, this.centres[i]),
      quaternion: pose.quaternion,
    }));
    this.axes = model.joints.map((joint) => rotate(poses[joint.child].quaternion, joint.axis));
    this.bodies = model.links.map((_, i) => this.createBody(i));
    model.joints.forEach((joint, i) => this.createJoint(joint, this.axes[i]));
  }

  /** A point of a link, baked. */
  bake(link: number, point: Vec3): Vec3 {
    return toOuter(this.linkFrames[link], point);
  }

  /** The origin of a joint's child, baked in the joint's parent. */
  pivotInParent(joint: Joint): Vec3 {
    const toChild = sub(this.centres[joint.child], this.centres[joint.parent]);
    return add(toChild, this.bake(joint.child, ZERO));
  }

  /** Gives the bodies the velocities in `motion`. A multibody ignores impulses, but not forces. */
  launch(motion: Motion): void {
    const frameVelocity = readVec3(this.space.velocity, 0);
    this.bodies.forEach((body, i) => {
      const link = this.model.links[i];
      const inertia = rotateTensor(this.linkFrames[i].quaternion, link.inertia);
      const momentum = scale(sub(readVec3(motion.velocity, 3 * i), frameVelocity), body.mass());
      const spin = times(inertia, readVec3(motion.angularVelocity, 3 * i));
      body.addForce(toVector(scale(momentum, 1 / KICK_TIME)), false);
      body.addTorque(toVector(scale(spin, this.space.massScale / KICK_TIME)), false);
    });
    this.space.kick(KICK_TIME);
    for (const body of this.bodies) {
      body.resetForces(false);
      body.resetTorques(false);
    }
  }

  addColliders(colliders: readonly Collider[]): void {
    const { rapier, world } = this.space;
    for (const collider of colliders) {
      const pose = compose(this.linkFrames[collider.body], collider.origin);
      world.createCollider(describePart(rapier, collider, pose), this.bodies[collider.body]);
    }
  }

  private createBody(index: number): RAPIER.RigidBody {
    const { rapier, world, massScale } = this.space;
    const link = this.model.links[index];
    const { values, frame } = principalAxes(link.inertia);
    const least = Math.max(LEAST_INERTIA, SLENDEREST * swingInertia(link));
    const [x, y, z] = values.map((value) => massScale * Math.max(value, least));
    const moves = index > 0 || this.model.floating;
    const description = (moves ? rapier.RigidBodyDesc.dynamic() : rapier.RigidBodyDesc.fixed())
      .setCanSleep(false)
      .setTranslation(...this.space.toFrame(this.centres[index]))
      .setAdditionalMassProperties(
        massScale * Math.max(link.mass, LEAST_MASS),
        toVector(ZERO),
        { x, y, z },
        toRotation(multiply(this.linkFrames[index].quaternion, frame)),
      );
    const body = world.createRigidBody(description);
    body.recomputeMassPropertiesFromColliders();
    return body;
  }

  private createJoint(joint: Joint, axis: Vec3): void {
    const { rapier, world } = this.space;
    const inParent = toVector(this.pivotInParent(joint));
    const inChild = toVector(this.bake(joint.child, ZERO));
    const data =
      joint.type === 'revolute' || joint.type === 'prismatic'
        ? rapier.JointData[joint.type](inParent, inChild, toVector(axis))
        : rapier.JointData.spherical(inParent, inChild);
    world.createMultibodyJoint(data, this.bodies[joint.parent], this.bodies[joint.child], true);
  }
}
