// The drop and the kerb strike, which give a suspension its largest loads.

import { toOuter } from '../../math/pose.ts';
import { rotate } from '../../math/quat.ts';
import { DEGREE, GRAVITY, mean } from '../../math/scalar.ts';
import { length, reject, UNIT_Z } from '../../math/vec3.ts';
import { InputError } from '../../model/errors.ts';
import type { Simulation } from '../../sim/api.ts';
import { DROP_HEIGHT, SCENARIOS } from '../../sim/scenarios.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import {
  BUMP,
  DRAG,
  HEIGHT,
  LOAD,
  peakOf,
  PITCH,
  plotOf,
  ROLL,
  STRUT,
  UP,
  wheelPeakOf,
  wheelPlot,
} from './channels.ts';
import { kerb } from './grounds.ts';
import type { Sample } from './history.ts';
import { figure, type Analysis, type Manoeuvre, type ManoeuvreRun } from './manoeuvre.ts';
import { cruise } from './pilot.ts';

type Drop = { height: number; wheel: string; tilt: number };
type Strike = { speed: number; height: number; length: number; wheels: string };

/** Of the tyres' radius: a body this near to its last height has settled. */
const SETTLED = 0.01;
/** s of level road before the kerb. */
const APPROACH = 1;

function radiusOf({ wheels }: Vehicle): number {
  return mean(wheels.map(({ tyre }) => tyre.radius));
}

function analyse(vehicle: Vehicle, history: readonly Sample[], struckAt: number): Analysis {
  const last = history[history.length - 1];
  const moving = history.findLast(
    ({ position }) => Math.abs(position[2] - last.position[2]) > SETTLED * radiusOf(vehicle),
  );
  // A body that is still on its way passes through its last height too.
  const settling = moving && moving.time < 0.9 * last.time ? moving.time - struckAt : NaN;
  return {
    figures: [
      ...[LOAD, DRAG, STRUT, BUMP].map((of) => wheelPeakOf(history, of)),
      ...[UP, PITCH, ROLL].map((of) => peakOf(history, of)),
      figure('settling_s', 'Time to settle', settling, 's'),
    ],
    plots: [
      ...[LOAD, STRUT, BUMP].map((of) => wheelPlot(vehicle, history, of)),
      ...[HEIGHT, UP, PITCH].map((of) => plotOf(history, of)),
    ],
  };
}

/** Tilts the car towards one wheel, whose tyre is then `height` above the ground. */
function placeOver(simulation: Simulation, { height, wheel: label, tilt }: Drop): void {
  const wheel = simulation.vehicle.wheels.find((own) => own.label === label);
  if (!wheel) throw new InputError(`it has no wheel ${label}`, simulation.model.source);
  const [ahead, left] = wheel.position.map((part) => Math.sign(part) * tilt * DEGREE);
  const attitude = { roll: -left, pitch: ahead };
  simulation.place(attitude);
  const pose = simulation.linkPoses()[wheel.link];
  const [x, y, z] = toOuter(pose, wheel.centre);
  const reach = wheel.tyre.radius * length(reject(UNIT_Z, rotate(pose.quaternion, wheel.axis)));
  const gap = z - reach - simulation.world.ground.height(x, y, z);
  simulation.place({ ...attitude, height: height - gap });
}

function startDrop(simulation: Simulation, settings: Drop): ManoeuvreRun {
  const run = SCENARIOS.drop.start(simulation);
  if (settings.wheel === 'all') simulation.place({ height: settings.height });
  else placeOver(simulation, settings);
  const landing = Math.sqrt((2 * settings.height) / GRAVITY);
  return { ...run, analyse: (history) => analyse(simulation.vehicle, history, landing) };
}

export const drop: Manoeuvre<Drop> = {
  description: 'a drop onto all the braked wheels, or onto one',
  world: 'flat',
  settings: {
    height: { about: 'of the lowest tyre', unit: 'm', range: [0, 50], usual: () => DROP_HEIGHT },
    wheel: { about: 'which lands first', choices: ['all', 'fl', 'fr', 'rl', 'rr'] },
    tilt: {
      about: 'roll and pitch towards that wheel',
      unit: '°',
      range: [1, 45],
      usual: () => 12,
    },
  },
  interval: 0.001,
  start: startDrop,
};

export const kerbStrike: Manoeuvre<Strike> = {
  description: 'straight over a square kerb',
  world: 'flat',
  settings: {
    speed: {
      about: 'the speed',
      unit: 'm/s',
      range: [0.1, 150],
      usual: (vehicle) =>
        Math.min(4 * Math.sqrt(GRAVITY * radiusOf(vehicle)), 0.75 * vehicle.drive.topSpeed),
    },
    height: { about: 'of the kerb', unit: 'm', range: [0.001, 2], usual: (v) => radiusOf(v) / 4 },
    length: { about: 'of the kerb', unit: 'm', range: [0.01, 1000], usual: radiusOf },
    wheels: { about: 'which strike it', choices: ['left', 'both'] },
  },
  interval: 0.001,
  ground: (vehicle, strike, surface) =>
    kerb(
      vehicle.wheels[0].position[0] + radiusOf(vehicle) + APPROACH * strike.speed,
      strike.length,
      strike.height,
      strike.wheels === 'left',
      surface,
    ),
  start: (simulation, { speed }) => ({
    ...cruise(simulation, speed, APPROACH + 2 + simulation.vehicle.wheelbase / speed),
    analyse: (history) => analyse(simulation.vehicle, history, APPROACH),
  }),
};
