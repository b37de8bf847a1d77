// What a log holds of each instant. Both formats have the same columns.

import { unrotate } from '../math/quat.ts';
import type { Telemetry } from '../sim/api.ts';
import { Controls, type Input } from '../vehicle/input.ts';
import type { SpringTelemetry, WheelTelemetry } from '../vehicle/telemetry.ts';
import type { Vehicle } from '../vehicle/vehicle.ts';

export interface LogCell {
  readonly name: string;
  /** Empty for a ratio, a count or a text. */
  readonly unit: string;
  readonly value: number | string;
}

/** A column's name, the key of its value, and its unit. */
type Table<Source> = readonly (readonly [name: string, key: keyof Source, unit: string])[];

const WHEEL: Table<Omit<WheelTelemetry, 'force' | 'moment' | 'contactPoint' | 'spring'>> = [
  ['load', 'load', 'N'],
  ['longitudinal_force', 'longitudinalForce', 'N'],
  ['lateral_force', 'lateralForce', 'N'],
  ['aligning_moment', 'aligningMoment', 'N m'],
  ['slip_ratio', 'slipRatio', ''],
  ['slip_angle', 'slipAngle', 'rad'],
  ['deflection', 'deflection', 'm'],
  ['sinkage', 'sinkage', 'm'],
  ['spin', 'spin', 'rad/s'],
  ['camber', 'camber', 'rad'],
  ['steer_angle', 'steerAngle', 'rad'],
  ['surface', 'surface', ''],
];

function springTable(turns: boolean): Table<SpringTelemetry> {
  const effort = turns ? 'N m' : 'N';
  return [
    ['spring_travel', 'travel', turns ? 'rad' : 'm'],
    ['spring_force', 'springForce', effort],
    ['damper_force', 'damperForce', effort],
    ['stop_force', 'stopForce', effort],
    ['bar_force', 'barForce', effort],
  ];
}

export interface Instant {
  readonly telemetry: Telemetry;
  readonly input?: Readonly<Input>;
}

/** `turns` says whether a joint is a hinge, and so gives a spring its units. */
export function cellsOf(
  { telemetry, input }: Instant,
  vehicle: Vehicle,
  turns: (joint: number) => boolean,
): LogCell[] {
  const cells: LogCell[] = [];
  const add = (name: string, unit: string, value: number | string): void => {
    cells.push({ name, unit, value });
  };
  const addEach = (names: string[], unit: string, values: readonly number[]): void =>
    names.forEach((name, i) => add(name, unit, values[i]));

  const { position, quaternion } = telemetry.pose;
  add('time', 's', telemetry.time);
  addEach(['x', 'y', 'z'], 'm', position);
  addEach(['qx', 'qy', 'qz', 'qw'], '', quaternion);
  const velocity = unrotate(quaternion, telemetry.velocity);
  addEach(['speed', 'lateral_speed', 'vertical_speed'], 'm/s', velocity);
  const rates = unrotate(quaternion, telemetry.angularVelocity);
  addEach(['roll_rate', 'pitch_rate', 'yaw_rate'], 'rad/s', rates);
  add('distance', 'm', telemetry.distance);
  add('loop_error', 'm', telemetry.loopError);
  if (input) {
    const { throttle, brake, handbrake, steer } = input;
    addEach(['throttle', 'brake', 'handbrake'], '', [throttle, brake, handbrake]);
    add('steer', '', input instanceof Controls && input.handsOff ? 0 : (steer ?? 0));
  }
  if (telemetry.driveline) {
    add('engine_speed', 'rev/min', telemetry.driveline.rpm);
    add('engine_torque', 'N m', telemetry.driveline.torque);
    add('gear', '', telemetry.driveline.gear);
  }
  add('energy_supplied', 'J', telemetry.energySupplied);

  vehicle.wheels.forEach(({ label, springJoint }, i) => {
    const wheel = telemetry.wheels[i];
    for (const [name, key, unit] of WHEEL) add(`${label}_${name}`, unit, wheel[key]);
    add(`${label}_drive_torque`, 'N m', telemetry.driveTorques[i]);
    add(`${label}_brake_torque`, 'N m', telemetry.brakeTorques[i]);
    if (!wheel.spring || springJoint === undefined) return;
    for (const [name, key, unit] of springTable(turns(springJoint))) {
      add(`${label}_${name}`, unit, wheel.spring[key]);
    }
  });
  return cells;
}
