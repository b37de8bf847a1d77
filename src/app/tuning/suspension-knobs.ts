// The springs, dampers and bars of the first and the last axle.

import { GRAVITY } from '../../math/scalar.ts';
import type { Model } from '../../model/model.ts';
import type { Mounting } from '../../model/suspension.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import type { Knob } from './knob.ts';

export const AXLES = ['front', 'rear'] as const;
const STROKES = ['bump', 'rebound'] as const;
type Axle = (typeof AXLES)[number];
type Part = Omit<Knob, 'group'>;

/** rad of roll at 1 g, under the stiffest bar that is offered, if it did all the work. */
const LEAST_ROLL = 0.12;

function axleKnobs(model: Model, vehicle: Vehicle, axle: Axle, number: number): Part[] {
  const wheels = vehicle.wheels.filter((wheel) => wheel.axle === number);
  const sprung = [...new Set(wheels.flatMap(({ springJoint }) => springJoint ?? []))];
  if (sprung.length === 0) return [];
  const isHere = (part: Mounting): boolean =>
    part.joint === undefined
      ? part.axle === axle || part.axle === number + 1
      : sprung.includes(part.joint);
  const { springs = [], dampers = [], bars = [] } = model.settings.suspension ?? {};
  /** The names of the elements that the file has here, or else of a new one. */
  const pathsOf = (tag: string, parts: readonly Mounting[]): string[] => {
    const own = parts.filter(isHere).map((part) => part.axle ?? model.joints[part.joint!].name);
    return (own.length > 0 ? own : [axle]).map((place) => `wishbone/${tag}[${place}]`);
  };
  const dynamicsOf = (joint: number): string => `joint[${model.joints[joint].name}]/dynamics`;
  const first = model.joints[sprung[0]];
  const slides = first.type === 'prismatic';
  const knobs: Part[] = [];

  // What a table or a file gives is left to it.
  if (!springs.some(isHere)) {
    knobs.push({
      name: `${axle} springs`,
      value: first.stiffness,
      ...(slides ? { unit: 'N/mm', per: 1000 } : { unit: 'N·m/rad' }),
      set: (rate) =>
        Object.fromEntries(
          sprung.flatMap((index) => {
            const { stiffness, springRest } = model.joints[index];
            const nominal = Number(model.nominal.coordinates[index]);
            // The spring pushes as hard as before at the nominal pose, so the ride height stays.
            const squeeze = ((Number(springRest) - nominal) * first.stiffness) / rate;
            return [
              [`${dynamicsOf(index)}/stiffness`, (stiffness * rate) / first.stiffness],
              [`${dynamicsOf(index)}/spring_mount`, nominal + squeeze],
            ];
          }),
        ),
    });
  }
  const given = dampers.find(isHere);
  for (const stroke of given?.table ? [] : STROKES) {
    const value = given?.[stroke] ?? first.damping;
    knobs.push({
      name: `${axle} ${stroke}`,
      value,
      range: [0.2 * value, 2.2 * value],
      unit: slides ? 'N·s/m' : 'N·m·s',
      set(rate, tuning) {
        const [bump, rebound] = STROKES.map((one) =>
          one === stroke ? rate : (tuning[`${axle} ${one}`] ?? given?.[one] ?? first.damping),
        );
        return Object.fromEntries([
          ...pathsOf('damper', dampers).flatMap((path) => [
            [`${path}/bump`, bump],
            [`${path}/rebound`, rebound],
          ]),
          // Other programs read only the joint's damping, so it follows.
          ...sprung.map((joint) => [`${dynamicsOf(joint)}/damping`, (bump + rebound) / 2]),
        ]);
      },
    });
  }
  if (sprung.length === 2) {
    const value = bars.find(isHere)?.stiffness ?? 0;
    const stiffest = (vehicle.mass * GRAVITY * vehicle.com[2]) / LEAST_ROLL;
    knobs.push({
      name: `${axle} bar`,
      value,
      range: [0, Math.max(2 * value, stiffest)],
      ...(stiffest > 1000 ? { unit: 'kN·m/rad', per: 1000 } : { unit: 'N·m/rad' }),
      set: (stiffness) => ({ [`${pathsOf('anti_roll_bar', bars)[0]}/stiffness`]: stiffness }),
    });
  }
  return knobs;
}

export function suspensionKnobs(model: Model, vehicle: Vehicle): Part[] {
  const last = vehicle.wheels.at(-1)!.axle;
  const rear = last > 0 ? axleKnobs(model, vehicle, 'rear', last) : [];
  return [...axleKnobs(model, vehicle, 'front', 0), ...rear];
}
