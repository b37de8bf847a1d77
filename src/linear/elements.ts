// The states that force elements keep: the tyres' strain, the engine's speed, and what shafts,
// gearing and hands have wound up. Their rates are what one very short step adds to them.

import { rotate } from '../math/quat.ts';
import { addScaled, cross, dot, normalize, readVec3, reject, sub } from '../math/vec3.ts';
import { UNIT_X, UNIT_Z, type Vec3 } from '../math/vec3.ts';
import type { Car } from '../sim/car.ts';
import { INSTANT, type Probe } from './probe.ts';
import type { Root } from './root.ts';
import type { StateBlock, StateVariable } from './variable.ts';

/** Of the field `strain`, which is the deflection times the root of the stiffness. */
const STRAIN_NUDGE = 1e-4;

/** The carcass of a tyre that touches the ground. Its states are deflections, in the root's axes. */
export function tyreBlock({ car, road }: Probe, root: Root, wheel: number): StateBlock {
  const { strain } = car.fields;
  const { label } = car.description.vehicle.wheels[wheel];
  const gains = car.figures.wheels[wheel].tyre.carcass.map(({ rootStiffness }) => rootStiffness);
  const { normal } = road.pads[wheel];
  const directions = (): Vec3[] => {
    const ahead = normalize(reject(rotate(root.axes, UNIT_X), normal));
    return [ahead, cross(normal, ahead)];
  };
  const values = directions().map((unit, i) => dot(unit, readVec3(strain, 3 * wheel)) / gains[i]);
  let before: Vec3;
  return {
    variables: ['longitudinal', 'lateral'].map((way, i) => ({
      name: `${way} tyre deflection ${label}`,
      unit: 'm',
      value: values[i],
      nudge: STRAIN_NUDGE / gains[i],
      kind: 'force',
      motion: 'tyre',
      wheel,
    })),
    displace(changes) {
      before = directions().reduce<Vec3>(
        (all, unit, i) => addScaled(all, unit, (values[i] + changes[i]) * gains[i]),
        [0, 0, 0],
      );
      strain.set(before, 3 * wheel);
    },
    rates() {
      const growth = sub(readVec3(strain, 3 * wheel), before);
      const swept = cross(rotate(root.ground, UNIT_Z), before);
      return directions().map(
        (unit, i) => (dot(unit, growth) / INSTANT - root.turnRate * dot(unit, swept)) / gains[i],
      );
    },
  };
}

export interface StoredVariable extends Omit<StateVariable, 'value' | 'kind'> {
  readonly field: Float64Array;
  readonly index: number;
}

export function storesOf({ fields, figures, description }: Car): StoredVariable[] {
  const { driveline, skid, wheels } = figures;
  const labels = description.vehicle.wheels.map(({ label }) => label);
  const store = (
    field: Float64Array,
    index: number,
    name: string,
    unit: string,
  ): StoredVariable => {
    const nudge = unit === 'm' || unit === 'rad' ? 1e-7 : 1e-3;
    return { field, index, name, unit, nudge, motion: 'driveline' };
  };
  const lockName = (lock: number): string => {
    const axles = new Set(wheels.filter(({ locks }) => locks[lock].member).map(({ axle }) => axle));
    const names = [...axles].map((axle) => axle + 1).join(' and ');
    return `differential wind-up, ${axles.size > 1 ? 'axles' : 'axle'} ${names}`;
  };
  return [
    ...(driveline
      ? [
          { ...store(fields.crankSpeed, 0, 'engine speed', 'rad/s'), motion: 'engine speed' },
          store(fields.clutchWindUp, 0, 'clutch wind-up', 'N·m'),
          ...driveline.locks.map((_, i) => store(fields.lockWindUp, i, lockName(i), 'N·m')),
        ]
      : []),
    ...wheels.flatMap(({ castor }, i) =>
      skid && !castor ? store(fields.treadLead, i, `gearing wind-up ${labels[i]}`, 'm') : [],
    ),
    ...description.mechanism.model.joints.flatMap(({ name, type }, i) => {
      const unit = type === 'prismatic' ? 'm' : 'rad';
      const trim = store(fields.holdTrim, i, `trim of the hold on ${name}`, unit);
      return fields.held[i] > 0 ? { ...trim, motion: `hold on ${name}` } : [];
    }),
  ];
}

export function storeBlock({ field, index, ...variable }: StoredVariable): StateBlock {
  const value = field[index];
  let before = value;
  return {
    variables: [{ ...variable, value, kind: 'force' }],
    displace: ([change]) => void (field[index] = before = value + change),
    rates: () => [(field[index] - before) / INSTANT],
  };
}

/** A coupling that slips has no state. It is wound far past its capacity, which may then vary. */
export function slippingBlock({ field, index }: StoredVariable): StateBlock {
  const beyond = 2 * field[index];
  return { variables: [], displace: () => void (field[index] = beyond), rates: () => [] };
}
