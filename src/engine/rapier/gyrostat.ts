import { cos, sin } from '../../math/elementary.ts';
import {
  addInto,
  copyFrom,
  createVector,
  crossInto,
  dotVectors,
  multiplyInto,
  rotateInto,
  type PackedVector,
} from '../../math/packed.ts';
import type { Model } from '../../model/model.ts';
import { TIME_STEP, type Loads, type Motion } from '../engine.ts';
import type { Rotor } from './rotors.ts';

/**
 * One rotor's spin, in f64 beside Rapier.
 *
 * Its momentum is h·a, for the axle a. The torque along the axle changes h, and the carrier gets
 * every load on the wheel less the rate of change of h·a. That rate is a difference of two values
 * of the product itself, so the whole car's angular momentum cannot drift.
 */
export class Spin {
  private readonly joint: number;
  private readonly wheel: number;
  private readonly carrier: number;
  private readonly inertia: number;
  /** The axle in the wheel's link frame, and in the world. */
  private readonly localAxle: PackedVector;
  private readonly axle = createVector();
  /** kg·m²/s: h, and h·a as last handed to the carrier. */
  private momentum = 0;
  private readonly handed = createVector();
  private readonly vector = createVector();
  private readonly turn = new Float64Array(4);

  constructor(model: Model, { joint, spinInertia }: Rotor) {
    this.joint = joint;
    this.wheel = model.joints[joint].child;
    this.carrier = model.joints[joint].parent;
    this.inertia = spinInertia;
    this.localAxle = Float64Array.from(model.joints[joint].axis);
  }

  reset(motion: Motion): void {
    const { axle, vector, handed } = this;
    rotateInto(axle, motion.rotation, this.wheel, this.localAxle);
    copyFrom(vector, motion.angularVelocity, this.wheel);
    this.momentum = this.inertia * dotVectors(vector, axle);
    this.momentumAhead(handed, motion, -TIME_STEP / 2);
  }

  /** Spins the wheel up, and leaves on it the loads that its carrier is to get. */
  exchange(motion: Motion, loads: Loads): void {
    const { axle, vector, handed, wheel } = this;
    copyFrom(vector, loads.torque, wheel);
    this.momentum += (dotVectors(vector, axle) + loads.jointEffort[this.joint]) * TIME_STEP;
    addInto(loads.torque, wheel, handed, 1 / TIME_STEP);
    this.momentumAhead(handed, motion, TIME_STEP / 2);
    addInto(loads.torque, wheel, handed, -1 / TIME_STEP);
  }

  /** Adds the spin to the motion of the wheel, which is that of a welded one until now. */
  advance(motion: Motion): void {
    const { axle, vector, turn, joint, wheel } = this;
    rotateInto(axle, motion.rotation, wheel, this.localAxle);
    copyFrom(vector, motion.angularVelocity, this.carrier);
    const rate = this.momentum / this.inertia - dotVectors(vector, axle);
    motion.jointVelocity[joint] = rate;
    motion.jointPosition[joint] += rate * TIME_STEP;
    addInto(motion.angularVelocity, wheel, axle, rate);

    const half = motion.jointPosition[joint] / 2;
    const sine = sin(half);
    for (let i = 0; i < 3; i++) turn[i] = sine * this.localAxle[i];
    turn[3] = cos(half);
    multiplyInto(motion.rotation, wheel, motion.rotation, wheel, turn, 0);
  }

  /** h·a, with the axle where it will be in `seconds`. Velocities belong amid two poses. */
  private momentumAhead(out: PackedVector, motion: Motion, seconds: number): void {
    copyFrom(out, motion.angularVelocity, this.carrier);
    crossInto(out, out, this.axle);
    for (let i = 0; i < 3; i++) out[i] = this.momentum * (this.axle[i] + seconds * out[i]);
  }
}
