// Each tyre's parameters: the file's where it gives them, and otherwise scaled to the vehicle.

import type { Mobility } from '../../kinematics/mobility.ts';
import { GRAVITY } from '../../math/scalar.ts';
import { addScaled, cross, UNIT_Z, type Vec3 } from '../../math/vec3.ts';
import { located } from '../../model/errors.ts';
import type { Model } from '../../model/model.ts';
import type { TyreParameters } from '../../model/settings.ts';
import { describeFriction } from '../tyre/figures.ts';
import type { RoadWheel } from './road-wheel.ts';
import { dampingFor, excess, mostDampingFor, stiffestFor } from './stability.ts';
import type { WheelSprings } from './suspension.ts';

/** m. The defaults are those of a 900 kg off-road car on four tyres of this radius. */
export const REFERENCE_RADIUS = 0.39;
/** N */
const REFERENCE_LOAD = (900 * GRAVITY) / 4;
/** N/m and N·s/m */
const REFERENCE_CARCASS = {
  radial: { stiffness: 180e3, damping: 500 },
  lateral: { stiffness: 110e3, damping: 400 },
  longitudinal: { stiffness: 220e3, damping: 400 },
};
const RIGID_DAMPING_RATIO = 0.4;
/** A default that stability cuts to less than this fraction changes how the vehicle drives. */
const NOTABLE_CUT = 0.25;

type Direction = keyof typeof REFERENCE_CARCASS;

export interface TyreContext {
  readonly model: Model;
  readonly mobility: Mobility;
  /** N, the mean static load on a wheel. */
  readonly load: number;
  readonly warnings: string[];
}

function carcass(
  context: TyreContext,
  wheel: RoadWheel,
  direction: Direction,
  along: Vec3,
  slide?: number,
): { stiffness: number; damping: number } {
  const { model, mobility, load, warnings } = context;
  const givenStiffness = wheel.settings[`${direction}Stiffness`];
  const givenDamping = wheel.settings[`${direction}Damping`];
  const mass = mobility.massAt(wheel.link, wheel.contact, along);

  // Similar tyres sink by the same part of their radius, and their times go with its square root.
  const reference = REFERENCE_CARCASS[direction];
  const size = wheel.radius / REFERENCE_RADIUS;
  const similar = (reference.stiffness * load) / REFERENCE_LOAD / size;
  const similarDamping = (reference.damping * load) / REFERENCE_LOAD / Math.sqrt(size);

  const rigid = slide !== undefined;
  const stiffness = givenStiffness ?? Math.min(rigid ? Infinity : similar, stiffestFor(mass));
  const usualDamping = rigid
    ? dampingFor(mass, stiffness, RIGID_DAMPING_RATIO)
    : similarDamping * Math.sqrt(stiffness / similar);
  const damping = givenDamping ?? Math.min(usualDamping, mostDampingFor(mass));

  // What the wheel's spin bears is seen to when it is simulated, which leaves the mass at its hub.
  const hub = addScaled(wheel.contact, UNIT_Z, wheel.radius);
  const moved = direction === 'longitudinal' ? mobility.massAt(wheel.link, hub, along) : mass;
  const faults = [
    ...excess(`the tyre's ${direction} stiffness`, givenStiffness, stiffestFor(moved)),
    ...excess(`the tyre's ${direction} damping`, givenDamping, mostDampingFor(moved)),
  ];
  if (rigid && givenStiffness !== undefined) {
    faults.push(
      `the tyre's ${direction} stiffness acts in series with the slide "${model.joints[slide].name}"`,
    );
  }
  if (givenStiffness === undefined && stiffness < NOTABLE_CUT * similar) {
    faults.push(
      `this wheel is so light that its tyre's ${direction} stiffness is cut from ${Math.round(similar)} to ${Math.round(stiffness)} N/m to stay stable; check its mass and inertia`,
    );
  }
  warnings.push(...faults.map((text) => located(model.links[wheel.link].source, text)));
  return { stiffness, damping };
}

export function describeTyre(
  context: TyreContext,
  wheel: RoadWheel,
  springs: WheelSprings,
): TyreParameters {
  const rolling = cross(wheel.axis, UNIT_Z);
  const radial = carcass(context, wheel, 'radial', UNIT_Z, springs.radialSlide);
  const lateral = carcass(context, wheel, 'lateral', cross(UNIT_Z, rolling), springs.lateralSlide);
  const longitudinal = carcass(context, wheel, 'longitudinal', rolling);
  const given = wheel.settings;
  return {
    radius: wheel.radius,
    width: wheel.width,
    radialStiffness: radial.stiffness,
    radialDamping: radial.damping,
    lateralStiffness: lateral.stiffness,
    lateralDamping: lateral.damping,
    longitudinalStiffness: longitudinal.stiffness,
    longitudinalDamping: longitudinal.damping,
    ...describeFriction(given, context.load, wheel.radius),
    rollingResistance: given.rollingResistance ?? 0.015,
  };
}
