// One wheel on a test stand: held and moved as told, or let go as a free body.

import { createLoads, createMotion, TIME_STEP } from '../../../engine/engine.ts';
import { IDENTITY, type Pose } from '../../../math/pose.ts';
import { fromRotationVector, fromRpy, multiply, readQuat } from '../../../math/quat.ts';
import { GRAVITY } from '../../../math/scalar.ts';
import { dot, readVec3, scale, UNIT_Y, ZERO, type Vec3 } from '../../../math/vec3.ts';
import type { TyreParameters } from '../../../model/settings.ts';
import type { Mechanism } from '../../../model/weld.ts';
import { REFERENCE_SURFACE, type Ground } from '../../../world/ground.ts';
import type { Wheel } from '../../vehicle.ts';
import { describeFriction } from '../figures.ts';
import { Tyre, type TyreReport } from '../tyre.ts';

const GIVEN = {
  radius: 0.4,
  width: 0.27,
  radialStiffness: 180e3,
  radialDamping: 500,
  lateralStiffness: 110e3,
  lateralDamping: 300,
  longitudinalStiffness: 250e3,
  longitudinalDamping: 400,
  grip: 1.1,
  slidingGrip: 0.8,
  peakSlipRatio: 0.11,
  peakSlipAngle: 0.15,
  ratedLoad: 2700,
  loadSensitivity: 0.1,
  camberCoefficient: 0,
  pneumaticTrail: 0,
  rollingResistance: 0,
};

export function tyreWith(changes: Partial<TyreParameters> = {}): TyreParameters {
  const given = { ...GIVEN, ...changes };
  return { ...given, ...describeFriction(given, given.ratedLoad, given.radius) };
}

export const TYRE = tyreWith();

/** m, the hub's height at the rated load. */
export const LOADED_RADIUS = TYRE.radius - TYRE.ratedLoad / TYRE.radialStiffness;

export function groundOf(
  height: (x: number, y: number) => number,
  surface = REFERENCE_SURFACE,
  velocity = ZERO,
): Ground {
  return {
    height,
    sample(x, y, _z, out) {
      const slopeX = (height(x + 1e-4, y) - height(x - 1e-4, y)) / 2e-4;
      const slopeY = (height(x, y + 1e-4) - height(x, y - 1e-4)) / 2e-4;
      out.height = height(x, y);
      out.normalZ = 1 / Math.hypot(slopeX, slopeY, 1);
      out.normalX = -slopeX * out.normalZ;
      out.normalY = -slopeY * out.normalZ;
      [out.velocityX, out.velocityY, out.velocityZ] = velocity;
      out.surface = surface;
    },
  };
}

export const LEVEL = groundOf(() => 0);

interface RigOptions {
  ground?: Ground;
  tyre?: Partial<TyreParameters>;
  /** kg, and kg·m² about every axis. */
  mass?: number;
  inertia?: number;
  onSlide?: boolean;
  side?: Wheel['side'];
  /** The wheel's link in the body. */
  mount?: Pose;
}

export class Rig {
  readonly motion = createMotion(1, 0);
  readonly loads = createLoads(1, 0);
  readonly tyre: Tyre;
  readonly mass: number;
  readonly inertia: number;
  ground: Ground;

  constructor({
    ground = LEVEL,
    tyre,
    mass = 25,
    inertia = 2,
    onSlide,
    side = 'left',
    mount = IDENTITY,
  }: RigOptions = {}) {
    this.ground = ground;
    this.mass = mass;
    this.inertia = inertia;
    const tensor = [
      [inertia, 0, 0],
      [0, inertia, 0],
      [0, 0, inertia],
    ];
    const mechanism = {
      model: { links: [{ mass, com: ZERO, inertia: tensor }] },
      bodyOfLink: [0],
      linkInBody: [mount],
    };
    const wheel = {
      link: 0,
      centre: ZERO,
      axis: UNIT_Y,
      side,
      tyre: tyreWith(tyre),
      radialSlide: onSlide ? 0 : undefined,
    };
    this.tyre = new Tyre(mechanism as unknown as Mechanism, wheel as Wheel);
    this.place([0, 0, LOADED_RADIUS]);
  }

  place(position: Vec3, rpy = ZERO): this {
    this.motion.position.set(position);
    this.motion.rotation.set(fromRpy(rpy));
    return this;
  }

  move(velocity: Vec3, angularVelocity = ZERO): this {
    this.motion.velocity.set(velocity);
    this.motion.angularVelocity.set(angularVelocity);
    return this;
  }

  /** Applies the tyre where the wheel is now. */
  measure(): TyreReport {
    this.loads.force.fill(0);
    this.loads.torque.fill(0);
    this.tyre.apply(this.motion, this.ground, this.loads);
    return this.tyre.report();
  }

  /** Carries the wheel on at its velocities, whatever the forces. */
  drive(steps = 1): TyreReport {
    const { position, rotation, velocity, angularVelocity } = this.motion;
    for (let step = 0; step < steps; step++) {
      for (let i = 0; i < 3; i++) position[i] += velocity[i] * TIME_STEP;
      const turn = fromRotationVector(scale(readVec3(angularVelocity, 0), TIME_STEP));
      rotation.set(multiply(turn, readQuat(rotation, 0)));
      this.measure();
    }
    return this.tyre.report();
  }

  /** One step as a free body under gravity, or as one that cannot turn. */
  fall(turning = true): TyreReport {
    const { velocity, angularVelocity } = this.motion;
    velocity[2] -= GRAVITY * TIME_STEP;
    for (let i = 0; i < 3; i++) {
      velocity[i] += (this.loads.force[i] / this.mass) * TIME_STEP;
      if (turning) angularVelocity[i] += (this.loads.torque[i] / this.inertia) * TIME_STEP;
    }
    return this.drive();
  }

  /** J, kinetic and gravitational. */
  energy(): number {
    const v = readVec3(this.motion.velocity, 0);
    const w = readVec3(this.motion.angularVelocity, 0);
    const kinetic = (this.mass * dot(v, v) + this.inertia * dot(w, w)) / 2;
    return kinetic + this.mass * GRAVITY * this.motion.position[2];
  }
}
