// The states of a floating root. They are taken in axes that lie in the ground's plane and turn with
// the car, so that a steady turn is one point.

import { conjugate, fromAxes, fromRpy, multiply, readQuat } from '../math/quat.ts';
import { rotate, unrotate, type Quat } from '../math/quat.ts';
import { add, addScaled, cross, distance, normalize, readVec3, reject } from '../math/vec3.ts';
import { length, perpendicular, sub, UNIT_X, UNIT_Z, ZERO, type Vec3 } from '../math/vec3.ts';
import type { Car } from '../sim/car.ts';
import type { WheelPad } from './road.ts';
import { NUDGES, type StateBlock, type StateVariable } from './variable.ts';

/** Position, Euler angles, velocity and angular velocity. */
const NAMES = [
  ['forward position', 'm', 'surge'],
  ['side position', 'm', 'sideslip'],
  ['height', 'm', 'heave'],
  ['roll', 'rad', 'roll'],
  ['pitch', 'rad', 'pitch'],
  ['heading', 'rad', 'yaw'],
  ['speed', 'm/s', 'surge'],
  ['side speed', 'm/s', 'sideslip'],
  ['vertical speed', 'm/s', 'heave'],
  ['roll rate', 'rad/s', 'roll'],
  ['pitch rate', 'rad/s', 'pitch'],
  ['yaw rate', 'rad/s', 'yaw'],
];

/** Normals that differ by less than this are one. */
const PARALLEL = 1e-6;

export class Root implements StateBlock {
  readonly variables: readonly StateVariable[];
  /** Ahead, left and the ground's normal: at the operating point, and as last displaced. */
  readonly ground: Quat;
  axes: Quat;
  private readonly car: Car;
  private readonly origin: Vec3;
  /** All twelve of `NAMES`: at the operating point, and as last displaced. */
  private readonly values: readonly number[];
  private now: readonly number[];
  /** Those that the forces depend on. */
  private readonly kept: readonly number[];

  constructor(car: Car, pads: readonly WheelPad[]) {
    const { rootPosition, rootRotation, rootVelocity, rootSpin } = car.fields;
    const { vehicle, mechanism } = car.description;
    const rotation = multiply(readQuat(rootRotation, 0), vehicle.frame.quaternion);
    const up = pads.length > 0 ? normalize(pads.map(({ normal }) => normal).reduce(add)) : UNIT_Z;
    const nose = reject(rotate(rotation, UNIT_X), up);
    const ahead = length(nose) > PARALLEL ? normalize(nose) : perpendicular(up);
    this.car = car;
    this.ground = this.axes = fromAxes(ahead, cross(up, ahead), up);
    const centre = readVec3(rootPosition, 0);
    const height = unrotate(this.ground, sub(centre, pads[0]?.point ?? ZERO))[2];
    this.origin = addScaled(centre, up, -height);

    const [x, y, z] = unrotate(rotation, up);
    this.values = this.now = [
      0,
      0,
      height,
      Math.atan2(y, z),
      Math.atan2(-x, Math.hypot(y, z)),
      0,
      ...unrotate(this.ground, readVec3(rootVelocity, 0)),
      ...unrotate(rotation, readVec3(rootSpin, 0)),
    ];
    const differs = (other: Vec3): boolean =>
      pads.some(({ normal }) => distance(normal, other) > PARALLEL);
    const cyclic = [...(differs(up) ? [] : [0, 1]), ...(differs(UNIT_Z) ? [] : [5])];
    this.kept = mechanism.model.floating
      ? [...NAMES.keys()].filter((i) => !cyclic.includes(i))
      : [];
    this.variables = this.kept.map((i) => {
      const [name, unit, motion] = NAMES[i];
      const kind = i < 6 ? 'position' : 'speed';
      return { name, unit, motion, kind, value: this.values[i], nudge: NUDGES[kind] };
    });
  }

  /** rad/s at which `axes` turn. */
  get turnRate(): number {
    const [, , , roll, pitch, , , , , , q, r] = this.now;
    return (q * Math.sin(roll) + r * Math.cos(roll)) / Math.cos(pitch);
  }

  displace(changes: readonly number[]): void {
    if (this.kept.length === 0) return;
    const { fields, description } = this.car;
    this.now = this.values.map((value, i) => value + (changes[this.kept.indexOf(i)] ?? 0));
    const [position, angles, velocity, spin] = [0, 3, 6, 9].map((at) => readVec3(this.now, at));
    const rotation = multiply(this.ground, fromRpy(angles));
    this.axes = multiply(this.ground, fromRpy([0, 0, angles[2]]));
    fields.rootPosition.set(add(this.origin, rotate(this.ground, position)));
    fields.rootRotation.set(multiply(rotation, conjugate(description.vehicle.frame.quaternion)));
    fields.rootVelocity.set(rotate(this.axes, velocity));
    fields.rootSpin.set(rotate(rotation, spin));
  }

  rates(): number[] {
    const { acceleration, angularAcceleration } = this.car.fields;
    const { turnRate, axes, ground } = this;
    const [angles, velocity, [p, q, r]] = [3, 6, 9].map((at) => readVec3(this.now, at));
    const [roll, pitch] = angles;
    const all = [
      ...unrotate(ground, rotate(axes, velocity)),
      p + turnRate * Math.sin(pitch),
      q * Math.cos(roll) - r * Math.sin(roll),
      turnRate,
      ...sub(unrotate(axes, readVec3(acceleration, 0)), cross([0, 0, turnRate], velocity)),
      ...unrotate(multiply(ground, fromRpy(angles)), readVec3(angularAcceleration, 0)),
    ];
    return this.kept.map((i) => all[i]);
  }
}
