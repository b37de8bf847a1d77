import type { Loads, Motion } from '../../engine/engine.ts';
import { atan2 } from '../../math/elementary.ts';
import { addFrom, addInto, createVector, setVector } from '../../math/packed.ts';
import { multiply, NO_ROTATION } from '../../math/quat.ts';
import type { Joint } from '../../model/model.ts';
import { strongestDamping } from './stability.ts';

/** The spring and damper of a spherical joint, alike about every axis, as torques on its bodies. */
export class BallSpring {
  readonly parent: number;
  readonly child: number;
  private readonly stiffness: number;
  private readonly damping: number;
  /** The child's rotation in the parent at which the spring is relaxed. */
  private readonly rest: Float64Array;
  private readonly torque = createVector();

  /** `inertia` is the least that a torque across the joint meets, kg·m². */
  constructor(joint: Joint, inertia: number) {
    this.parent = joint.parent;
    this.child = joint.child;
    this.stiffness = joint.stiffness;
    // An engine solves only scalar dampers implicitly, so this one is held to what a load can do.
    this.damping = Math.min(joint.damping, strongestDamping(inertia));
    const rest = typeof joint.springRest === 'number' ? NO_ROTATION : joint.springRest;
    this.rest = Float64Array.from(multiply(joint.origin.quaternion, rest));
  }

  apply(motion: Motion, loads: Loads): void {
    const { torque } = this;
    this.findSpringTorque(motion.rotation);
    addFrom(torque, motion.angularVelocity, this.child, -this.damping);
    addFrom(torque, motion.angularVelocity, this.parent, this.damping);
    addInto(loads.torque, this.child, torque, 1);
    addInto(loads.torque, this.parent, torque, -1);
  }

  /** -stiffness · angle about the axis of the child's shortest turn from rest, in the world. */
  private findSpringTorque(rotation: Float64Array): void {
    const { rest } = this;
    const p = 4 * this.parent;
    const px = rotation[p];
    const py = rotation[p + 1];
    const pz = rotation[p + 2];
    const pw = rotation[p + 3];
    // r = parent · rest: where the child would be with the spring relaxed.
    const rx = pw * rest[0] + px * rest[3] + py * rest[2] - pz * rest[1];
    const ry = pw * rest[1] - px * rest[2] + py * rest[3] + pz * rest[0];
    const rz = pw * rest[2] + px * rest[1] - py * rest[0] + pz * rest[3];
    const rw = pw * rest[3] - px * rest[0] - py * rest[1] - pz * rest[2];

    const c = 4 * this.child;
    const cx = rotation[c];
    const cy = rotation[c + 1];
    const cz = rotation[c + 2];
    const cw = rotation[c + 3];
    // child · r⁻¹
    const x = cx * rw - cw * rx - cy * rz + cz * ry;
    const y = cy * rw - cw * ry - cz * rx + cx * rz;
    const z = cz * rw - cw * rz - cx * ry + cy * rx;
    const w = cw * rw + cx * rx + cy * ry + cz * rz;

    const halfSine = Math.sqrt(x * x + y * y + z * z);
    const angle = 2 * atan2(halfSine, Math.abs(w));
    const factor = halfSine > 0 ? ((w < 0 ? 1 : -1) * this.stiffness * angle) / halfSine : 0;
    setVector(this.torque, factor * x, factor * y, factor * z);
  }
}
