// The inputs and the outputs: of a car, and of a mechanism that has no wheels.

import { readQuat, rotate, unrotate } from '../math/quat.ts';
import { dot, readVec3, UNIT_X, UNIT_Y, UNIT_Z, type Vec3 } from '../math/vec3.ts';
import { ASSIST_NAMES } from '../model/power-settings.ts';
import type { Car } from '../sim/car.ts';
import { CONTROL_NAMES } from '../vehicle/input.ts';
import type { Probe } from './probe.ts';
import type { Root } from './root.ts';
import { NUDGES, type NamedQuantity, type Variable } from './variable.ts';

export interface InputSignal extends Variable {
  /** Its range. At an end, the slope is taken from within. */
  readonly least?: number;
  readonly most?: number;
  /** Before the forces are worked out, and after. */
  set?(value: number): void;
  load?(value: number): void;
}

interface Output extends NamedQuantity {
  read(): number;
}

export interface Signals {
  readonly inputs: readonly InputSignal[];
  readonly outputs: readonly Output[];
}

const CONTROL_NUDGE = 1e-5;

/** The input is where the hands have got to, so their limit of rate and the aids to steering play no part. */
function steerInput({ fields, figures: { steering, skid } }: Car): InputSignal[] {
  const { controls, steerTarget } = fields;
  if ((!steering && !skid) || controls[CONTROL_NAMES.indexOf('handsOff')] > 0) return [];
  const { left, centre, right } = steering ?? { left: 1, centre: 0, right: -1 };
  const toLeft = (steerTarget[0] - centre) / (left - centre);
  const value = toLeft > 0 ? toLeft : (steerTarget[0] - centre) / (centre - right);
  const set = (steer: number): void => {
    controls[CONTROL_NAMES.indexOf('steer')] = steer;
    steerTarget[0] = centre + ((steer > 0 ? left : right) - centre) * Math.abs(steer);
    for (const aid of ['steeringLimit', 'countersteer']) controls[CONTROL_NAMES.indexOf(aid)] = -1;
  };
  return [
    { name: 'steer', unit: '1', value: value + 0, nudge: CONTROL_NUDGE, least: -1, most: 1, set },
  ];
}

/** Those that are changing the driver's controls now. */
export function actingAssists({ fields }: Car): string[] {
  return ASSIST_NAMES.filter((_, i) => fields.assists[i] === 2);
}

function carSignals({ car, road }: Probe, root: Root): Signals {
  const { fields, figures, description } = car;
  const { wheels, frame } = description.vehicle;
  const pedals = ['throttle', 'brake'].map((name): InputSignal => {
    const at = CONTROL_NAMES.indexOf(name);
    const set = (value: number): void => void (fields.controls[at] = value);
    return {
      name,
      unit: '1',
      value: fields.controls[at],
      nudge: CONTROL_NUDGE,
      least: 0,
      most: 1,
      set,
    };
  });
  const roads = (
    [
      ['height', 'm', NUDGES.position],
      ['rate', 'm/s', NUDGES.speed],
      ['slope', '1', NUDGES.position],
    ] as const
  ).flatMap(([key, unit, nudge]) =>
    wheels.map(({ label }, i): InputSignal => {
      const set = (value: number): void => void (road.pads[i][key] = value);
      return { name: `road ${key} ${label}`, unit, value: 0, nudge, set };
    }),
  );

  const level = (field: Float64Array, axis: number, body = 0): number =>
    unrotate(root.axes, readVec3(field, 3 * body))[axis];
  const own = (unit: Vec3): Vec3 =>
    rotate(readQuat(fields.rootRotation, 0), rotate(frame.quaternion, unit));
  const tilt = (unit: Vec3): number => dot(own(unit), rotate(root.ground, UNIT_Z));
  const output = (name: string, unit: string, read: () => number): Output => ({ name, unit, read });
  const heightOf = (body: number): number =>
    dot(readVec3(fields.position, 3 * body), rotate(root.ground, UNIT_Z));
  const outputs = [
    output('speed', 'm/s', () => dot(readVec3(fields.rootVelocity, 0), own(UNIT_X))),
    output('side speed', 'm/s', () => level(fields.rootVelocity, 1)),
    output('yaw rate', 'rad/s', () => dot(readVec3(fields.rootSpin, 0), own(UNIT_Z))),
    output('height', 'm', () => heightOf(0)),
    output('roll', 'rad', () => Math.atan2(tilt(UNIT_Y), tilt(UNIT_Z))),
    output('pitch', 'rad', () => -Math.asin(tilt(UNIT_X))),
    ...['longitudinal', 'lateral', 'vertical'].map((way, axis) =>
      output(`${way} acceleration`, 'm/s²', () => level(fields.acceleration, axis)),
    ),
    ...wheels.map(({ label }, i) => output(`tyre load ${label}`, 'N', () => fields.tyreLoad[i])),
    ...wheels.map(({ label }, i) =>
      output(`wheel height ${label}`, 'm', () => heightOf(figures.wheels[i].body)),
    ),
  ];
  return { inputs: [...steerInput(car), ...pedals, ...roads], outputs };
}

function mechanismSignals({ car: { fields, description } }: Probe): Signals {
  const { joints, links, floating } = description.mechanism.model;
  const scalar = [...joints.entries()].filter(
    ([, own]) => own.type !== 'spherical' && !own.implied,
  );
  const efforts = scalar.map(([joint, { name, type }]): InputSignal => {
    const load = (value: number): void => void (fields.jointEffort[joint] += value);
    const unit = type === 'prismatic' ? 'N' : 'N·m';
    return { name: `effort on ${name}`, unit, value: 0, nudge: 1, load };
  });
  // In the axes of a base that is shaken, every body is that much heavier.
  let shaking = 0;
  const shake = (value: number): void => {
    shaking = value;
    links.forEach(({ mass }, body) => (fields.force[3 * body + 2] -= mass * value));
  };
  const base = { name: 'base acceleration', unit: 'm/s²', value: 0, nudge: 1e-4, load: shake };
  const outputs = [
    ...scalar.map(([joint, { name, type }]): Output => {
      const unit = type === 'prismatic' ? 'm' : 'rad';
      return { name, unit, read: () => fields.jointPosition[joint] };
    }),
    ...links.flatMap(({ name, implied }, body) => {
      const read = (): number => fields.acceleration[3 * body + 2] + shaking;
      const isShown = !implied && (floating || body > 0);
      return isShown ? { name: `vertical acceleration of ${name}`, unit: 'm/s²', read } : [];
    }),
  ];
  return { inputs: floating ? efforts : [...efforts, base], outputs };
}

export function signalsOf(probe: Probe, root: Root): Signals {
  return probe.road.pads.length > 0 ? carSignals(probe, root) : mechanismSignals(probe);
}
