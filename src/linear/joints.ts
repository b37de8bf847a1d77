// The states of the joints: each chosen coordinate, and its rate.

import { gearings } from '../kinematics/topology.ts';
import { fromRotationVector, multiply, readQuat, rotate, unrotate } from '../math/quat.ts';
import { cross, readVec3, sub } from '../math/vec3.ts';
import type { Car } from '../sim/car.ts';
import { chooseCoordinates, inner, JointSpeeds, type FreeCoordinate } from './coordinates.ts';
import { NUDGES, type StateBlock, type StateVariable } from './variable.ts';

function motionOf(
  { description, figures }: Car,
  joint: number,
): { motion: string; wheel?: number } {
  const { vehicle, mechanism } = description;
  const { joints } = mechanism.model;
  const gears = gearings(mechanism.model);
  const drives = (other?: number): boolean => gears[other ?? -1]?.root === joint;
  const roles = [
    ['joint', 'wheel spin'],
    ['springJoint', 'wheel hop'],
    ['radialSlide', 'wheel hop'],
    ['lateralSlide', 'tyre'],
  ] as const;
  for (const [role, motion] of roles) {
    const wheel = vehicle.wheels.findIndex((own) => drives(mechanism.jointIndex[own[role] ?? -1]));
    if (wheel >= 0) return { motion, wheel };
  }
  const servos = figures.steering ? [figures.steering, ...figures.steering.followers] : [];
  return { motion: servos.some((servo) => drives(servo.joint)) ? 'steering' : joints[joint].name };
}

export class Joints implements StateBlock {
  readonly variables: readonly StateVariable[];
  private readonly car: Car;
  private readonly speeds: JointSpeeds;
  private readonly stuck: readonly number[];
  private readonly coordinates: readonly FreeCoordinate[];
  /** All but the wheels that turn, whose angle changes no force. */
  private readonly placed: readonly FreeCoordinate[];
  private readonly start: readonly number[];
  private goals: readonly number[] = [];

  /** `stuck` joints are tied to their anchors, and `pressed` ones cannot move. */
  constructor(car: Car, stuck: readonly number[], pressed: readonly number[]) {
    const { model } = car.description.mechanism;
    const speeds = new JointSpeeds(car);
    const gears = gearings(model);
    const locks = pressed.map((joint) => speeds.unit(speeds.first[gears[joint].root]));
    this.car = car;
    this.speeds = speeds;
    this.stuck = stuck;
    this.start = speeds.read();
    this.coordinates = chooseCoordinates(car, speeds, locks);
    speeds.write(this.start);
    const rolls = (joint: number): boolean =>
      car.figures.wheels.some((wheel) => wheel.joint === joint) &&
      !stuck.includes(joint) &&
      car.fields.held[joint] === 0 &&
      model.joints[joint].stiffness === 0;
    this.placed = this.coordinates.filter(({ joint }) => !rolls(joint));

    const variable = ({ joint, axis, measure }: FreeCoordinate, isRate: boolean): StateVariable => {
      const { name, type } = model.joints[joint];
      const kind = isRate ? 'speed' : 'position';
      const position = axis === undefined ? car.fields.jointPosition[joint] : 0;
      return {
        name: `${name}${axis === undefined ? '' : ` about ${'xyz'[axis]}`}${isRate ? ' rate' : ''}`,
        unit: `${type === 'prismatic' ? 'm' : 'rad'}${isRate ? '/s' : ''}`,
        value: isRate ? inner(measure, this.start) : position,
        nudge: NUDGES[kind],
        kind,
        joint,
        ...motionOf(car, joint),
      };
    };
    this.variables = [
      ...this.placed.map((coordinate) => variable(coordinate, false)),
      ...this.coordinates.map((coordinate) => variable(coordinate, true)),
    ];
  }

  /** Along the loops' tangent. The gap that this opens is even in the change, so differences cancel it. */
  displace(changes: readonly number[]): void {
    const { speeds, placed, coordinates, stuck } = this;
    const { fields, description } = this.car;
    const { model } = description.mechanism;
    const combine = (those: readonly FreeCoordinate[], amounts: readonly number[]): number[] =>
      this.start.map((_, at) =>
        those.reduce((all, own, i) => all + own.motion[at] * amounts[i], 0),
      );
    const steps = combine(placed, changes);
    gearings(model).forEach(({ root, multiplier }, joint) => {
      const { type, child } = model.joints[joint];
      if (type === 'spherical') {
        const turn = fromRotationVector(readVec3(steps, speeds.first[joint]));
        fields.ballRotation.set(
          multiply(turn, readQuat(fields.ballRotation, 4 * child)),
          4 * child,
        );
        return;
      }
      const step = multiplier * steps[speeds.first[root]];
      fields.jointPosition[joint] += step;
      if (!stuck.includes(joint)) fields.anchor[joint] += step;
    });
    this.goals = coordinates.map(
      ({ measure }, i) => inner(measure, this.start) + changes[placed.length + i],
    );
    // The engine's free speeds are others, and in the new pose the loops gear them a little otherwise.
    speeds.write(this.start);
    for (let pass = 0; pass < 2; pass++) {
      const now = speeds.read();
      const lacks = coordinates.map(({ measure }, i) => this.goals[i] - inner(measure, now));
      speeds.write(combine(coordinates, lacks).map((change, at) => now[at] + change));
    }
  }

  rates(): number[] {
    const { fields, description } = this.car;
    const { jointAcceleration, angularAcceleration, angularVelocity, rootRotation } = fields;
    const rootSpin = readVec3(angularVelocity, 0);
    const accelerations = this.start.map(() => 0);
    description.mechanism.model.joints.forEach(({ type, child }, joint) => {
      const at = this.speeds.first[joint];
      accelerations[at] = jointAcceleration[joint];
      if (type !== 'spherical') return;
      // A ball's spin is relative to the root, and in its axes.
      const own = readVec3(angularAcceleration, 3 * child);
      const spin = rotate(readQuat(rootRotation, 0), readVec3(fields.ballSpin, 3 * child));
      const relative = sub(sub(own, readVec3(angularAcceleration, 0)), cross(rootSpin, spin));
      accelerations.splice(at, 3, ...unrotate(readQuat(rootRotation, 0), relative));
    });
    return [
      ...this.placed.map((coordinate) => this.goals[this.coordinates.indexOf(coordinate)]),
      ...this.coordinates.map(({ measure }) => inner(measure, accelerations)),
    ];
  }
}
