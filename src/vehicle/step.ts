// What a force element is given while the step is traced: the car's figures, motion and state as
// traced values, and a way to add loads. Left and right share each instruction, in two lanes.

import { BODY_MOTION, JOINT_MOTION, type BodyMotion } from '../engine/state.ts';
import { cross, dot, rotate, type Vector } from '../trace/algebra.ts';
import { times } from '../trace/arithmetic.ts';
import type { Layout } from '../trace/layout.ts';
import type { Parameters, Traced } from '../trace/parameters.ts';
import type { Lanes, Value } from '../trace/trace.ts';
import { Variables, type Members } from '../trace/variables.ts';
import type { AssistFigures } from './assists/figures.ts';
import { CAR, WHEEL } from './state.ts';
import type { SurfaceFigures } from './tyre/patch.ts';
import type { WheelFigures } from './wheel-figures.ts';

export type CarState = Members<typeof CAR>;

/** m or rad, and that for each second. */
export interface JointMotion {
  readonly position: Value;
  readonly rate: Value;
}

/** One wheel, or two of one axle. */
export interface Corner extends Traced<WheelFigures> {
  /** Its place among the wheels. */
  readonly lanes: Lanes;
  readonly state: Members<typeof WHEEL>;
  readonly motion: BodyMotion;
  /** rad/s on its hub, positive when rolling forward. */
  readonly spin: Value;
}

/** The root body in the vehicle's terms. */
export interface Chassis extends Pick<BodyMotion, 'velocity' | 'angularVelocity'> {
  /** The vehicle's axes, in the world frame. */
  readonly forward: Vector;
  readonly left: Vector;
  readonly up: Vector;
  /** m/s of its centre of mass along `forward` and `left`, and rad/s about `up`. */
  readonly speed: Value;
  readonly sideSpeed: Value;
  readonly yawRate: Value;
}

/** The figures that any element may read. It is handed its own. */
export interface CommonFigures {
  /** The vehicle's x and y in the root body. */
  readonly frame: { readonly axes: readonly (readonly number[])[] };
  readonly wheels: readonly WheelFigures[];
  /** Absent without wheels. */
  readonly assists?: AssistFigures;
  /** If the ground is one. It is firm unless it is of soil, or takes the tyres' forces. */
  readonly plane?: {
    readonly normal: readonly number[];
    readonly surface: SurfaceFigures;
    readonly isFirm: boolean;
  };
}

export const ROOT: Lanes = [0];

export class Step<Figures extends CommonFigures = CommonFigures> extends Variables {
  readonly figures: Figures;
  /** s */
  readonly timeStep: number;
  /** False while the code for steps without any assist is traced. */
  isAssisted = true;
  readonly car: CarState;
  readonly chassis: Chassis;
  readonly corners: readonly Corner[];
  private readonly parameters: Parameters<Figures>;

  constructor(layout: Layout, parameters: Parameters<Figures>, timeStep: number) {
    super(layout);
    this.parameters = parameters;
    this.figures = parameters.figures;
    this.timeStep = timeStep;
    this.car = this.at(CAR);

    const { rotation, velocity, angularVelocity } = this.body(ROOT);
    const [forward, left] = this.read(this.figures.frame).axes.map((axis) =>
      rotate(rotation, axis),
    );
    const up = cross(forward, left);
    const [speed, sideSpeed] = [forward, left].map((axis) => dot(velocity, axis));
    const yawRate = dot(angularVelocity, up);
    this.chassis = { velocity, angularVelocity, forward, left, up, speed, sideSpeed, yawRate };

    const wheels = parameters.pairs(this.trace, this.figures.wheels, (a, b) => a.axle === b.axle);
    this.corners = wheels.map((wheel) => ({
      ...wheel,
      lanes: wheel.wheel,
      state: this.at(WHEEL, wheel.wheel),
      motion: this.body(wheel.body),
      spin: times(wheel.forward, this.joint(wheel.joint).rate),
    }));
  }

  /** One of the objects in `figures`. */
  read<Item extends object>(item: Item): Traced<Item> {
    return this.parameters.read(this.trace, [item]);
  }

  /** A list in `figures` of things that each act on a joint. */
  onJoints<Item extends { joint: number }>(items: readonly Item[]): Traced<Item>[] {
    return this.parameters.pairs(this.trace, items, (a, b) => a.joint !== b.joint);
  }

  joint(lanes: Lanes): JointMotion {
    const { jointPosition, jointVelocity } = this.at(JOINT_MOTION, lanes);
    return { position: jointPosition, rate: jointVelocity };
  }

  body(lanes: Lanes): BodyMotion {
    return this.at(BODY_MOTION, lanes);
  }

  /** N or N·m along a joint's axis on its child, and the opposite on its parent. */
  addEffort(joints: Lanes, effort: Value): void {
    this.add('jointEffort', joints, [effort]);
  }

  /** N at a body's centre of mass, and N·m. */
  addForce(bodies: Lanes, force: Vector): void {
    this.add('force', bodies, force);
  }

  addTorque(bodies: Lanes, torque: Vector): void {
    this.add('torque', bodies, torque);
  }
}
