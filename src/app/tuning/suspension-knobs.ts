// The springs, dampers and bars of the first and the last axle.

import { GRAVITY } from '../../math/scalar.ts';
import type { Joint, Model } from '../../model/model.ts';
import type { Mounting, SuspensionSettings } from '../../model/suspension.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import type { Knob } from './knob.ts';

export const AXLES = ['front', 'rear'] as const;
type Axle = (typeof AXLES)[number];
type Part = Omit<Knob, 'group'>;

/** rad of roll at 1 g, under the stiffest bar that is offered, if it did all the work. */
const LEAST_ROLL = 0.12;

function suspensionOf({ settings }: Model): SuspensionSettings {
  return settings.suspension ?? { springs: [], dampers: [], bars: [] };
}

function withSuspension(model: Model, change: Partial<SuspensionSettings>): Model {
  const suspension = { ...suspensionOf(model), ...change };
  return { ...model, settings: { ...model.settings, suspension } };
}

/** The spring pushes as hard as before at the nominal pose, so the ride height stays. */
function withRate(joint: Joint, nominal: number, stiffness: number): Joint {
  const squeeze = (Number(joint.springRest) - nominal) * (joint.stiffness / stiffness);
  return { ...joint, stiffness, springRest: nominal + squeeze };
}

function axleKnobs(model: Model, vehicle: Vehicle, axle: Axle, number: number): Part[] {
  const wheels = vehicle.wheels.filter((wheel) => wheel.axle === number);
  const sprung = [...new Set(wheels.flatMap(({ springJoint }) => springJoint ?? []))];
  if (sprung.length === 0) return [];
  const isHere = (part: Mounting): boolean =>
    part.joint === undefined
      ? part.axle === axle || part.axle === number + 1
      : sprung.includes(part.joint);
  const { springs, dampers, bars } = suspensionOf(model);
  const first = model.joints[sprung[0]];
  const slides = first.type === 'prismatic';
  const knobs: Part[] = [];

  // What a table or a file gives is left to it.
  if (!springs.some(isHere)) {
    knobs.push({
      name: `${axle} springs`,
      value: first.stiffness,
      ...(slides ? { unit: 'N/mm', per: 1000 } : { unit: 'N·m/rad' }),
      set(tuned, rate) {
        const joints = tuned.joints.map((joint, i) => {
          if (!sprung.includes(i)) return joint;
          const nominal = Number(tuned.nominal.coordinates[i]);
          return withRate(joint, nominal, (joint.stiffness * rate) / first.stiffness);
        });
        return { ...tuned, joints };
      },
    });
  }
  const given = dampers.find(isHere);
  for (const stroke of given?.table ? [] : (['bump', 'rebound'] as const)) {
    const value = given?.[stroke] ?? first.damping;
    knobs.push({
      name: `${axle} ${stroke}`,
      value,
      range: [0.2 * value, 2.2 * value],
      unit: slides ? 'N·s/m' : 'N·m·s',
      set(tuned, rate) {
        const all = suspensionOf(tuned).dampers;
        const whole = all.some(isHere) ? all : [...all, { axle, source: model.source }];
        const own = whole.find(isHere)!;
        const rates = { bump: own.bump ?? first.damping, rebound: own.rebound ?? first.damping };
        rates[stroke] = rate;
        const changed = whole.map((part) => (isHere(part) ? { ...part, ...rates } : part));
        // Other programs read only the joint's damping, so it follows.
        const damping = (rates.bump + rates.rebound) / 2;
        const joints = tuned.joints.map((joint, i) =>
          sprung.includes(i) ? { ...joint, damping } : joint,
        );
        return withSuspension({ ...tuned, joints }, { dampers: changed });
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
      set(tuned, stiffness) {
        const others = suspensionOf(tuned).bars.filter((bar) => !isHere(bar));
        const own = stiffness > 0 ? [{ axle, stiffness, source: model.source }] : [];
        return withSuspension(tuned, { bars: [...others, ...own] });
      },
    });
  }
  return knobs;
}

export function suspensionKnobs(model: Model, vehicle: Vehicle): Part[] {
  const last = vehicle.wheels.at(-1)!.axle;
  const rear = last > 0 ? axleKnobs(model, vehicle, 'rear', last) : [];
  return [...axleKnobs(model, vehicle, 'front', 0), ...rear];
}
