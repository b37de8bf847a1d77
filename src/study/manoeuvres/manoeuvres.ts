// Everything that `run` and `sweep` can simulate.

import { InputError } from '../../model/errors.ts';
import type { Model } from '../../model/model.ts';
import { designOf } from '../../sim/design.ts';
import { SCENARIOS, type Scenario } from '../../sim/scenarios.ts';
import { createGroundSample } from '../../world/ground.ts';
import type { World } from '../../world/world.ts';
import {
  ACROSS,
  ALONG,
  BUMP,
  leastLoad,
  LOAD,
  peakOf,
  plotOf,
  ROLL,
  SPEED,
  wheelPeakOf,
  wheelPlot,
} from './channels.ts';
import { constantRadius } from './constant-radius.ts';
import { drop, kerbStrike } from './impacts.ts';
import { laneChange } from './lane-change.ts';
import { figure, valuesFor, type Manoeuvre, type Values } from './manoeuvre.ts';
import { roughRoad } from './rough-road.ts';
import { stepSteer } from './step-steer.ts';
import { acceleration, braking } from './straight-line.ts';

/** With figures that suit any drive. */
function plain(scenario: Scenario): Manoeuvre {
  return {
    ...scenario,
    settings: {},
    interval: 0.02,
    plain: true,
    start: (simulation) => ({
      ...scenario.start(simulation),
      analyse: (history) => ({
        figures: [
          figure('time_s', 'Time', simulation.time, 's'),
          ...[SPEED, ACROSS, ROLL].map((of) => peakOf(history, of)),
          ...[LOAD, BUMP].map((of) => wheelPeakOf(history, of)),
          leastLoad(history),
        ],
        plots: [
          ...[SPEED, ALONG, ACROSS, ROLL].map((of) => plotOf(history, of)),
          ...[LOAD, BUMP].map((of) => wheelPlot(simulation.vehicle, history, of)),
        ],
      }),
    }),
  };
}

export const MANOEUVRES: Readonly<Record<string, Manoeuvre>> = {
  ...Object.fromEntries(Object.entries(SCENARIOS).map(([name, own]) => [name, plain(own)])),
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
  const values = valuesFor(manoeuvre, vehicle, given);
  if (!manoeuvre.ground) return { values, world };
  if (world.name !== 'flat')
    throw new InputError('this scenario builds its own road; omit --world');
  if (vehicle.wheels.length === 0) {
    throw new InputError(
      'it cannot be driven: it is not a vehicle, and inspect says why',
      model.source,
    );
  }
  const flat = createGroundSample();
  world.ground.sample(0, 0, 0, flat);
  return { values, world: { ...world, ground: manoeuvre.ground(vehicle, values, flat.surface) } };
}
