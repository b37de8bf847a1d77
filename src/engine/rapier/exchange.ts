import { atan2 } from '../../math/elementary.ts';
import {
  addFrom,
  addInto,
  copyFrom,
  copyInto,
  createVector,
  crossInto,
  dotVectors,
  multiplyInto,
  rotateInto,
  setVector,
  unrotateInto,
  type PackedVector,
} from '../../math/packed.ts';
import { NO_ROTATION } from '../../math/quat.ts';
import { dot, sub, ZERO } from '../../math/vec3.ts';
import { clearLoads, TIME_STEP, type Loads, type Motion } from '../engine.ts';
import { HIDDEN_DAMPING } from './mass-scale.ts';
import type { Multibody } from './multibody.ts';
import type { Space } from './space.ts';

/** The error in the length of the root's quaternion at which it is put right: a few roundings. */
const ROOT_SKEW = 2e-7;

/**
 * Carries loads into a multibody before each step, and its motion out afterwards.
 *
 * Rapier reports no joint coordinates, and link velocities that are one step old. So both come from
 * poses: under semi-implicit Euler the change of pose over a step is the velocity at its end.
 *
 * Rapier also never normalises its quaternions, whose length drifts by about 1e-5 a second and
 * stretches the links with it. So only rotations and slides are taken from it, and the positions
 * follow from those in f64: the tree is then exact, and every error shows in the closures.
 */
export class Exchange {
  /** Each Rapier body's pose in the moving frame. */
  readonly position: Float64Array;
  readonly rotation: Float64Array;
  /** Each joint's coordinate as Rapier holds it: its change since baking. */
  readonly travel: Float64Array;
  /** The furthest that one of Rapier's quaternions is from unit length. */
  skew = 0;

  private readonly space: Space;
  private readonly multibody: Multibody;
  private readonly motion: Motion;
  private readonly lastRotation: Float64Array;
  private readonly linkRotation: Float64Array;
  private readonly axes: PackedVector[];
  /** For each joint: the child's centre along the axis, from the parent's, when baked. */
  private readonly bakedReach: number[];
  /** For each joint: its pivot, baked in the parent and in the child. */
  private readonly parentPivots: PackedVector[];
  private readonly childPivots: PackedVector[];
  private readonly lastPosition: Float64Array;
  private readonly buffer = new Float32Array(16);
  private readonly turn = new Float64Array(4);
  private readonly vector = createVector();
  private readonly arm = createVector();

  constructor(space: Space, multibody: Multibody, motion: Motion) {
    this.space = space;
    this.multibody = multibody;
    this.motion = motion;
    const { centres, linkFrames, model } = multibody;
    this.position = new Float64Array(3 * centres.length);
    this.rotation = new Float64Array(4 * centres.length);
    this.lastRotation = new Float64Array(4 * centres.length);
    this.travel = new Float64Array(model.joints.length);
    this.linkRotation = Float64Array.from(linkFrames.flatMap((frame) => frame.quaternion));
    this.axes = multibody.axes.map((axis) => Float64Array.from(axis));
    this.bakedReach = model.joints.map((joint, i) => {
      const reach = sub(centres[joint.child], centres[joint.parent]);
      return dot(reach, multibody.axes[i]);
    });
    this.parentPivots = model.joints.map((joint) =>
      Float64Array.from(multibody.pivotInParent(joint)),
    );
    this.childPivots = model.joints.map((joint) =>
      Float64Array.from(multibody.bake(joint.child, ZERO)),
    );
    this.lastPosition = new Float64Array(3 * centres.length);
    centres.forEach((centre, body) => {
      this.position.set(space.toFrame(centre), 3 * body);
      this.rotation.set(NO_ROTATION, 4 * body);
    });
  }

  /** Hands `loads` to Rapier, and clears them. */
  write(loads: Loads): void {
    const { joints } = this.multibody.model;
    const { massScale } = this.space;
    for (let i = 0; i < loads.force.length; i++) {
      loads.force[i] *= massScale;
      loads.torque[i] *= massScale;
    }
    for (let joint = 0; joint < joints.length; joint++) this.addJointLoads(joint, loads);
    // A lone body is no multibody, and is not damped.
    if (joints.length > 0) addInto(loads.torque, 0, this.relativeSpin(0, -1), HIDDEN_DAMPING);

    const raw = this.space.world.bodies.raw;
    const { bodies } = this.multibody;
    for (let body = 0; body < bodies.length; body++) {
      const handle = bodies[body].handle;
      raw.rbResetForces(handle, false);
      raw.rbResetTorques(handle, false);
      raw.rbAddForce(handle, this.space.raw(loads.force, body), false);
      raw.rbAddTorque(handle, this.space.raw(loads.torque, body), false);
    }
    clearLoads(loads);
  }

  /** Brings the motion up to date after a step. */
  read(): void {
    const { motion, position, lastPosition } = this;
    const { origin, velocity } = this.space;
    lastPosition.set(position);
    this.lastRotation.set(this.rotation);
    this.readRoot();
    for (let joint = 0; joint < this.travel.length; joint++) {
      this.skew = Math.max(this.skew, this.readRotation(joint + 1));
      this.readJoint(joint);
      this.placeChild(joint);
    }
    for (let body = 0; body < this.multibody.bodies.length; body++) {
      for (let axis = 0; axis < 3; axis++) {
        const at = 3 * body + axis;
        motion.position[at] = origin[axis] + position[at];
        motion.velocity[at] = velocity[axis] + (position[at] - lastPosition[at]) / TIME_STEP;
      }
      multiplyInto(motion.rotation, body, this.rotation, body, this.linkRotation, body);
    }
  }

  /** Adds `sign` times a baked point, where Rapier has it: a quaternion scales by its squared length. */
  addStretched(out: PackedVector, body: number, point: PackedVector, sign: number): void {
    const { buffer, vector } = this;
    this.readCentre(vector, body);
    addFrom(out, vector, 0, sign);
    this.space.world.bodies.raw.rbRotation(this.multibody.bodies[body].handle, buffer);
    let squared = 0;
    for (let i = 0; i < 4; i++) squared += buffer[i] * buffer[i];
    rotateInto(vector, this.rotation, body, point);
    addFrom(out, vector, 0, sign * squared);
  }

  private readRoot(): void {
    this.readCentre(this.position, 0);
    this.skew = this.readRotation(0);
    this.readFreeSpin(0);
    if (this.skew > ROOT_SKEW) {
      const q = this.rotation;
      const { handle } = this.multibody.bodies[0];
      this.space.world.bodies.raw.rbSetRotation(handle, q[0], q[1], q[2], q[3], false);
    }
  }

  /** Puts Rapier's own position of a body at the start of `out`. */
  private readCentre(out: PackedVector, body: number): void {
    const { buffer } = this;
    this.space.world.bodies.raw.rbTranslation(this.multibody.bodies[body].handle, buffer);
    setVector(out, buffer[0], buffer[1], buffer[2]);
  }

  /** Returns how far the quaternion was from unit length. */
  private readRotation(body: number): number {
    const { buffer } = this;
    this.space.world.bodies.raw.rbRotation(this.multibody.bodies[body].handle, buffer);
    let squared = 0;
    for (let i = 0; i < 4; i++) squared += buffer[i] * buffer[i];
    const size = Math.sqrt(squared);
    for (let i = 0; i < 4; i++) this.rotation[4 * body + i] = buffer[i] / size;
    return Math.abs(size - 1);
  }

  private placeChild(index: number): void {
    const { type, parent, child } = this.multibody.model.joints[index];
    const { vector, arm, position, rotation } = this;
    copyFrom(vector, this.parentPivots[index], 0);
    if (type === 'prismatic') addFrom(vector, this.axes[index], 0, this.travel[index]);
    rotateInto(vector, rotation, parent, vector);
    rotateInto(arm, rotation, child, this.childPivots[index]);
    addFrom(vector, arm, 0, -1);
    addFrom(vector, position, parent, 1);
    copyInto(position, child, vector);
  }

  /** The angular velocity of a body that may turn about any axis. */
  private readFreeSpin(body: number): void {
    const { turn, vector } = this;
    multiplyInto(turn, 0, this.rotation, body, this.lastRotation, body, 1, -1);
    // angle / sin(angle / 2), to second order in the angle of one step.
    const factor = (Math.sign(turn[3]) * (2 + (1 - turn[3] * turn[3]) / 3)) / TIME_STEP;
    setVector(vector, turn[0] * factor, turn[1] * factor, turn[2] * factor);
    copyInto(this.motion.angularVelocity, body, vector);
  }

  private readJoint(index: number): void {
    const { motion, turn, vector } = this;
    const { type, parent, child } = this.multibody.model.joints[index];
    if (type === 'spherical') {
      this.readFreeSpin(child);
      return;
    }

    const axis = this.axes[index];
    let change: number;
    if (type === 'revolute') {
      multiplyInto(turn, 0, this.rotation, parent, this.rotation, child, -1);
      change = 2 * atan2(dotVectors(turn, axis), turn[3]) - this.travel[index];
      change -= 2 * Math.PI * Math.round(change / (2 * Math.PI));
    } else {
      this.readCentre(vector, child);
      this.readCentre(this.arm, parent);
      addFrom(vector, this.arm, 0, -1);
      unrotateInto(vector, this.rotation, parent, vector);
      change = dotVectors(vector, axis) - this.bakedReach[index] - this.travel[index];
    }
    this.travel[index] += change;
    motion.jointPosition[index] += change;
    motion.jointVelocity[index] = change / TIME_STEP;

    copyFrom(vector, motion.angularVelocity, parent);
    copyInto(motion.angularVelocity, child, vector);
    if (type === 'revolute') {
      rotateInto(vector, this.rotation, parent, axis);
      addInto(motion.angularVelocity, child, vector, change / TIME_STEP);
    }
  }

  /** The angular velocity of `child` less that of `parent`, which is -1 for the world. */
  private relativeSpin(child: number, parent: number): PackedVector {
    copyFrom(this.vector, this.motion.angularVelocity, child);
    if (parent >= 0) addFrom(this.vector, this.motion.angularVelocity, parent, -1);
    return this.vector;
  }

  /** Turns a joint's effort into loads on its two bodies, and cancels the hidden damping. */
  private addJointLoads(index: number, loads: Loads): void {
    const { type, parent, child } = this.multibody.model.joints[index];
    const { vector, arm } = this;
    const effort = loads.jointEffort[index] * this.space.massScale;
    if (type !== 'prismatic') {
      this.relativeSpin(child, parent);
      addInto(loads.torque, child, vector, HIDDEN_DAMPING);
      addInto(loads.torque, parent, vector, -HIDDEN_DAMPING);
    }
    if (effort === 0) return;

    rotateInto(vector, this.rotation, parent, this.axes[index]);
    const target = type === 'prismatic' ? loads.force : loads.torque;
    addInto(target, child, vector, effort);
    addInto(target, parent, vector, -effort);
    if (type === 'prismatic') {
      // The pair acts on one line, through the child's centre, so it has a moment on the parent.
      copyFrom(arm, this.position, child);
      addFrom(arm, this.position, parent, -1);
      crossInto(arm, arm, vector);
      addInto(loads.torque, parent, arm, -effort);
    }
  }
}
