import type { Loads, Motion } from '../../engine/engine.ts';
import { Protractor } from '../../math/elementary.ts';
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
  private readonly halfTurn = new Protractor();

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
    if (this.stiffness !== 0) this.addSpring(motion.rotation, loads.torque);
    this.addDamper(motion.angularVelocity, loads.torque);
  }

  private addDamper(spins: Float64Array, torques: Float64Array): void {
    const { damping } = this;
    const parent = 3 * this.parent;
    const child = 3 * this.child;
    const x = damping * (spins[parent] - spins[child]);
    const y = damping * (spins[parent + 1] - spins[child + 1]);
    const z = damping * (spins[parent + 2] - spins[child + 2]);
    torques[child] += x;
    torques[child + 1] += y;
    torques[child + 2] += z;
    torques[parent] -= x;
    torques[parent + 1] -= y;
    torques[parent + 2] -= z;
  }

  /** -stiffness · angle about the axis of the child's shortest turn from rest, in the world. */
  private addSpring(rotation: Float64Array, torques: Float64Array): void {
    const { rest, halfTurn } = this;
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
    if (halfSine === 0) return;
    halfTurn.x = Math.abs(w);
    halfTurn.y = halfSine;
    halfTurn.measure();
    const factor = ((w < 0 ? 2 : -2) * this.stiffness * halfTurn.angle) / halfSine;
    const parent = 3 * this.parent;
    const child = 3 * this.child;
    torques[child] += factor * x;
    torques[child + 1] += factor * y;
    torques[child + 2] += factor * z;
    torques[parent] -= factor * x;
    torques[parent + 1] -= factor * y;
    torques[parent + 2] -= factor * z;
  }
}
