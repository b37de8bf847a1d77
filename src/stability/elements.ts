// Each force element as a linear spring and damper, at its stiffest, about the nominal pose.

import { along, angularJacobian, columnsOf, pointJacobian } from '../kinematics/freedoms.ts';
import type { Posture } from '../kinematics/freedoms.ts';
import { compose, toOuter } from '../math/pose.ts';
import { rotate } from '../math/quat.ts';
import { GRAVITY } from '../math/scalar.ts';
import { addScaled, UNIT_AXES, UNIT_Z } from '../math/vec3.ts';
import { STOP_LINEAR_SHARE } from '../model/settings.ts';
import { ABS_BANDWIDTH } from '../vehicle/assists/abs.ts';
import type { Description } from '../vehicle/description.ts';
import { COUPLING_DAMPING_RATIO, COUPLING_FREQUENCY } from '../vehicle/driveline/coupling.ts';
import { FADE_BAND } from '../vehicle/elements/drive.ts';
import { STICK_DAMPING_RATIO, STICK_FREQUENCY } from '../vehicle/elements/friction.ts';
import { GEARING_DAMPING_RATIO, GEARING_FREQUENCY } from '../vehicle/elements/skid-steering.ts';
import { LOSS_TIME } from '../vehicle/elements/stop.ts';
import type { CarFigures } from '../vehicle/figures.ts';
import { strongestRate } from '../vehicle/suspension/damper.ts';
import { steepestRate } from '../vehicle/suspension/spring.ts';
import { ROLLING_FADE } from '../vehicle/tyre/tyre.ts';

/** States of a car, in each of which other elements act at once. */
export const SITUATIONS = ['standing', 'driving', 'braking', 'bottoming', 'overturned'] as const;
type Situation = (typeof SITUATIONS)[number];

export interface Element {
  /** For a message, such as `the tyre of "wheel"`. */
  readonly name: string;
  /** How fast it is stretched by each of the posture's columns, and then by the crank. */
  readonly row: readonly number[];
  /** The damping is negative for a damper that the engine solves, since that steadies the step. */
  readonly stiffness: number;
  readonly damping: number;
  /** Absent if it always acts, and with no limit to its force. */
  readonly acts?: readonly Situation[];
}

type Rates = Pick<Element, 'stiffness' | 'damping'>;

export interface PosedCar {
  readonly description: Description;
  readonly figures: CarFigures;
  readonly implicitDampers: readonly number[];
  readonly posture: Posture;
}

const ON_WHEELS = ['standing', 'driving', 'braking'] as const;

function ringing(inertia: number, frequency: number, ratio: number): Rates {
  return { stiffness: inertia * frequency * frequency, damping: 2 * ratio * frequency * inertia };
}

function damper(damping: number): Rates {
  return { stiffness: 0, damping };
}

/** The row of a weighted sum of joints' rates and the crank's. */
function rowOf({ freedoms }: Posture, weights: readonly [number, number][], crank = 0): number[] {
  const row = [...Array<number>(freedoms.count).fill(0), crank];
  for (const [joint, weight] of weights) {
    if (freedoms.column[joint] >= 0) row[freedoms.column[joint]] += weight * freedoms.rate[joint];
  }
  return row;
}

/** A ball joint has three. */
function inJoint(
  { posture }: PosedCar,
  what: string,
  joint: number,
  rates: Rates,
  acts?: Element['acts'],
): Element[] {
  const { freedoms } = posture;
  const { stiffness, damping } = rates;
  return columnsOf(freedoms, joint).map((column) => ({
    name: `${what} of "${freedoms.model.joints[joint].name}"`,
    row: rowOf(posture, []).with(column, freedoms.rate[joint]),
    stiffness,
    damping,
    acts,
  }));
}

function jointElements(subject: PosedCar): Element[] {
  const { description, figures, implicitDampers, posture } = subject;
  const { model, parts, mechanism } = description;
  const springs = mechanism.model.joints.flatMap((own, joint) => {
    const isOn = (part: { joint: number }): boolean => mechanism.jointIndex[part.joint] === joint;
    const [spring, curve] = [parts.springs.find(isOn), parts.dampers.find(isOn)];
    const stiffness = spring ? steepestRate(spring, model.joints[spring.joint]) : own.stiffness;
    const solved = implicitDampers.includes(joint) ? own.damping : 0;
    const damping = (curve ? strongestRate(curve) : own.damping) - 2 * solved;
    return [
      ...inJoint(subject, 'the spring', joint, { stiffness, damping: 0 }),
      ...inJoint(subject, 'the damper', joint, damper(damping)),
    ];
  });
  const bars = figures.bars
    .filter(({ joint, partner }) => joint < partner)
    .map(({ joint, partner, ratio, other, wheelRate }) => ({
      name: `the anti-roll bar of "${mechanism.model.joints[joint].name}"`,
      row: rowOf(posture, [
        [joint, ratio],
        [partner, -other.ratio],
      ]),
      stiffness: wheelRate,
      damping: 0,
    }));
  // Of a joint's two stops, one is squeezed at a time.
  const stops = figures.stops
    .toSorted((a, b) => b.force / b.length - a.force / a.length)
    .filter(({ joint }, i, all) => all.findIndex((other) => other.joint === joint) === i)
    .flatMap(({ joint, force, length, mostDamping }) => {
      const stiffness = (force / length) * (3 - 2 * STOP_LINEAR_SHARE);
      const damping = Math.min((force * LOSS_TIME) / length, mostDamping);
      return inJoint(subject, 'the stop', joint, { stiffness, damping }, ['bottoming']);
    });
  const rubbing = figures.rubbing.flatMap(({ joint, inertia }) => {
    const stuck = ringing(inertia, STICK_FREQUENCY, STICK_DAMPING_RATIO);
    return inJoint(subject, 'the friction', joint, stuck, ON_WHEELS);
  });
  const servos = figures.steering ? [figures.steering, ...figures.steering.followers] : [];
  const steering = servos.flatMap((servo) =>
    inJoint(subject, 'the steering', servo.joint, servo, SITUATIONS),
  );
  return [...springs, ...bars, ...stops, ...rubbing, ...steering];
}

function wheelElements(subject: PosedCar): Element[] {
  const { description, figures, posture } = subject;
  const { vehicle, model } = description;
  const frame = compose(posture.poses[0], vehicle.frame);
  const [forward, left, up] = UNIT_AXES.map((axis) => rotate(frame.quaternion, axis));
  const load = (vehicle.mass * GRAVITY) / vehicle.wheels.length;
  return figures.wheels.flatMap(({ wheel, body, joint, inertia, radius, share, tyre }) => {
    const { position, link, tyre: own } = vehicle.wheels[wheel];
    const contact = toOuter(frame, addScaled(position, UNIT_Z, -radius));
    const jacobian = pointJacobian(posture, body, contact);
    const [ahead, across, radial] = [forward, left, up].map((axis) => [
      ...along(jacobian, axis),
      0,
    ]);
    const name = `the tyre of "${model.links[link].name}"`;
    const { stiffness, damping, rimStiffness, rimDamping } = tyre.radial;
    const carcass = tyre.carcass.map((each, i) => ({
      name,
      row: [ahead, across][i],
      stiffness: each.rootStiffness * each.rootStiffness,
      damping: each.damping,
      acts: [...ON_WHEELS, 'bottoming'] as const,
    }));
    const rolling = damper((own.rollingResistance * load * radius * radius) / ROLLING_FADE);
    const stuck = ringing(inertia, STICK_FREQUENCY, STICK_DAMPING_RATIO);
    const motors = figures.hubMotors;
    const band = motors && Math.max(FADE_BAND * motors.reverseSpeed, motors.narrowestBand);
    const fading = damper(band ? (share * motors.torque * radius) / band : 0);
    return [
      { name, row: radial, stiffness, damping },
      { name, row: radial, stiffness: rimStiffness, damping: rimDamping, acts: ['bottoming'] },
      ...carcass,
      ...inJoint(subject, 'the rolling resistance', joint, rolling, ['standing']),
      ...inJoint(subject, 'the brake', joint, stuck, ['standing']),
      ...inJoint(subject, 'ABS', joint, ringing(inertia, ABS_BANDWIDTH, 1), ['braking']),
      ...inJoint(subject, 'the motor', joint, fading, ['driving']),
    ] satisfies Element[];
  });
}

function drivelineElements({ figures, posture }: PosedCar): Element[] {
  const { driveline, wheels } = figures;
  if (!driveline) return [];
  const { engine, motor, gearbox, clutch, locks } = driveline;
  const coupling = (inertia: number): Rates =>
    ringing(inertia, COUPLING_FREQUENCY, COUPLING_DAMPING_RATIO);
  const [ratio] = gearbox.ratios;
  const crank = rowOf(posture, [], 1);
  const limiting = engine
    ? engine.drag + engine.limiterGain * Math.max(...engine.curve.map(([, torque]) => torque))
    : motor!.limiterGain * (motor!.torque + motor!.regenerationTorque);
  // An engine's clutch slips while the car stands, and a motor has none.
  const launching = engine ? engine.drag + clutch.biteGain * clutch.torque : motor!.fadeGain;
  return [
    {
      name: engine ? 'the clutch' : "the motor's shaft",
      row: rowOf(
        posture,
        wheels.map(({ joint, forward, share }) => [joint, -ratio * forward * share]),
        1,
      ),
      ...coupling(1 / (1 / driveline.inertia + ratio * ratio * driveline.mobility)),
      acts: engine ? ['driving', 'braking'] : ON_WHEELS,
    },
    { name: 'the rev limiter', row: crank, ...damper(limiting), acts: ['driving'] },
    { name: 'the drive at rest', row: crank, ...damper(launching), acts: ['standing'] },
    ...locks.map(({ inertia }, k) => ({
      name: 'a differential',
      row: rowOf(
        posture,
        wheels.map((wheel) => [wheel.joint, wheel.forward * wheel.locks[k].weight]),
      ),
      ...coupling(inertia),
      acts: ON_WHEELS,
    })),
  ];
}

function skidElements({ figures: { skid, wheels }, posture }: PosedCar): Element[] {
  const geared = wheels.filter(({ castor }) => !castor);
  return (skid ? geared : []).map((own) => ({
    name: 'skid steering',
    row: rowOf(
      posture,
      geared.map((each) => {
        return [
          each.joint,
          each.forward * each.radius * (Number(each === own) - 1 / geared.length),
        ];
      }),
    ),
    ...ringing(skid!.mass, GEARING_FREQUENCY, GEARING_DAMPING_RATIO),
    acts: ON_WHEELS,
  }));
}

function rightingElements({ figures: { assists }, posture }: PosedCar): Element[] {
  return (assists ? UNIT_AXES : []).map((axis) => ({
    name: 'self-righting',
    row: [...along(angularJacobian(posture, 0), axis), 0],
    ...damper(assists!.righting.damping),
    acts: ['overturned'],
  }));
}

export function elementsOf(subject: PosedCar): Element[] {
  return [jointElements, wheelElements, drivelineElements, skidElements, rightingElements]
    .flatMap((list) => list(subject))
    .filter(({ stiffness, damping }) => stiffness !== 0 || damping !== 0);
}
