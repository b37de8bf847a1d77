// A step bears only so stiff a tyre on a wheel's spin, and `frictionOf` softens one beyond that. On a
// very light wheel the softened tyre would hardly drive the car, so the wheel gets inertia instead.

import { TIME_STEP } from '../engine/engine.ts';
import { inertiaAbout, withAxialInertia } from '../engine/wheel-inertia.ts';
import { square } from '../math/elementary.ts';
import { rotate } from '../math/quat.ts';
import { sum } from '../math/scalar.ts';
import { located } from '../model/errors.ts';
import type { Mechanism } from '../model/weld.ts';
import type { Description } from '../vehicle/description.ts';

/** Of the car's mass, the most that its wheels' spin is raised to. It then gives 0.5 mm at 1 g. */
const MOST_SPIN_MASS = 0.01;

type Parts = Pick<Description, 'vehicle' | 'mechanism'>;

export function withBearableWheels({ vehicle, mechanism }: Parts): Parts {
  const links = [...mechanism.model.links];
  const most = (MOST_SPIN_MASS * sum(links.map(({ mass }) => mass))) / vehicle.wheels.length;
  const notes = vehicle.wheels.flatMap(({ link, axis: own, tyre }) => {
    const body = mechanism.bodyOfLink[link];
    const wheel = links[body];
    const axis = rotate(mechanism.linkInBody[link].quaternion, own);
    const spinMass = inertiaAbout(wheel, axis) / square(tyre.radius);
    const { longitudinalStiffness: stiffness, longitudinalDamping: damping } = tyre;
    const needed = Math.max((stiffness * square(TIME_STEP)) / 2, 2 * damping * TIME_STEP);
    if (needed <= spinMass) return [];
    const raised = Math.max(spinMass, Math.min(needed, most));
    const added = (raised - spinMass) * square(tyre.radius);
    links[body] = { ...wheel, inertia: withAxialInertia(wheel, axis, added) };
    const changes = [
      added > 0 && `its spin inertia is raised by ${added.toPrecision(2)} kg·m²`,
      needed > raised &&
        'its tyre is taken to be as stiff and damped along its heading as it bears',
    ];
    const cause = `this wheel is too light for its tyre in steps of ${1000 * TIME_STEP} ms`;
    return located(wheel.source, `${cause}, so ${changes.filter(Boolean).join(', and ')}`);
  });
  if (notes.length === 0) return { vehicle, mechanism };
  const heavier: Mechanism = { ...mechanism, model: { ...mechanism.model, links } };
  return { vehicle: { ...vehicle, warnings: [...vehicle.warnings, ...notes] }, mechanism: heavier };
}
