// Everything that `run` and `sweep` can simulate.

import { InputError } from '../../model/errors.ts';
import type { Model } from '../../model/model.ts';
import { designOf } from '../../sim/design.ts';
import type { World } from '../../world/world.ts';
import { constantRadius } from './constant-radius.ts';
import { circle, lap } from './drives.ts';
import { drop, kerbStrike } from './impacts.ts';
import { laneChange } from './lane-change.ts';
import { surfaceOf, valuesFor, type Manoeuvre, type Values } from './manoeuvre.ts';
import { roughRoad } from './rough-road.ts';
import { stepSteer } from './step-steer.ts';
import { acceleration, braking } from './straight-line.ts';

export const MANOEUVRES: Readonly<Record<string, Manoeuvre>> = {
  lap,
  circle,
  drop,
  kerb: kerbStrike,
  'constant-radius': constantRadius,
  'step-steer': stepSteer,
  'lane-change': laneChange,
  'rough-road': roughRoad,
  acceleration,
  braking,
};

/** The values of all its settings for this car, and `world` with the manoeuvre's own ground. */
export function setUp(
  manoeuvre: Manoeuvre,
  model: Model,
  given: Values,
  world: World,
): { values: Values; world: World } {
  const { vehicle } = designOf(model);
  const surface = surfaceOf(world);
  const values = valuesFor(manoeuvre, vehicle, given, surface.grip);
  if (!manoeuvre.ground) return { values, world };
  if (world.name !== 'flat')
    throw new InputError('this scenario builds its own road; omit --world');
  if (vehicle.wheels.length === 0) {
    throw new InputError(
      'it cannot be driven: it is not a vehicle, and inspect says why',
      model.source,
    );
  }
  return { values, world: { ...world, ground: manoeuvre.ground(vehicle, values, surface) } };
}
