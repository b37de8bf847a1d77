// The drop and the kerb strike, which give a suspension its largest loads.

import { toOuter } from '../../math/pose.ts';
import { rotate } from '../../math/quat.ts';
import { DEGREE, GRAVITY, mean } from '../../math/scalar.ts';
import { length, reject, UNIT_Z } from '../../math/vec3.ts';
import { InputError } from '../../model/errors.ts';
import type { Simulation } from '../../sim/api.ts';
import { designOf } from '../../sim/design.ts';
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
import {
  figure,
  withheld,
  type Analysis,
  type Manoeuvre,
  type ManoeuvreRun,
  type Shortfall,
} from './manoeuvre.ts';
import { cruise } from './pilot.ts';
import { endedBefore, failure, judged, offSpeed, spin } from './shortfall.ts';

type Drop = { height: number; wheel: string; tilt: number };
type Kerb = { speed: number; height: number; length: number; wheels: string };

/** Of the tyres' radius: a body this near to its last height has settled. */
const SETTLED = 0.01;
/** s for which it must stay there, since it also lingers at the top of each bounce. */
const STILL = 0.5;
/** s that a drop goes on after the fall, at least. */
const AFTER_LANDING = 4;
/** Of the bump travel in a second: a spring that closes more slowly has taken its load. */
const CREEPING = 0.05;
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
  const settledAt = Math.max(moving?.time ?? 0, struckAt);
  const still = last.time - settledAt >= Math.max(STILL, 0.1 * last.time);
  const settling = still ? settledAt - struckAt : NaN;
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

/** Whether a spring is still closing at the end, further than it has before. */
function isClosing(history: readonly Sample[]): boolean {
  const [before, last] = history.slice(-2);
  return last.wheels.some(({ compression }, i) => {
    const rate = (compression - before.wheels[i].compression) / (last.time - before.time);
    return rate > CREEPING && history.every(({ wheels }) => wheels[i].compression <= compression);
  });
}

/** A car has landed once each wheel has touched and the body has stopped sinking, or it is at rest. */
function hasLanded({ figures }: Analysis, history: readonly Sample[]): boolean {
  if (figures.some(({ key, value }) => key === 'settling_s' && value !== undefined)) return true;
  const touches = history[0].wheels.map((_, i) =>
    history.findIndex(({ wheels }) => wheels[i].load > 0),
  );
  if (touches.length === 0 || touches.includes(-1)) return false;
  const heights = history.slice(Math.max(...touches)).map(({ position }) => position[2]);
  return heights.some((height, i) => height >= heights[i - 1]) && !isClosing(history);
}

function analyseDrop(
  simulation: Simulation,
  history: readonly Sample[],
  landing: number,
): Analysis {
  const { model, vehicle } = simulation;
  const analysis = analyse(vehicle, history, landing);
  // A mechanism is only let go, to move under its own weight.
  const isCar = vehicle.wheels.length > 0;
  if (!isCar) {
    const falls = designOf(model).mechanism.model.floating && simulation.time > landing;
    return falls ? analysis : { ...analysis, figures: analysis.figures.map(withheld) };
  }
  if (!model.floating) {
    return judged(analysis, failure('it is tied to the world; --free-base releases it'));
  }
  const early = hasLanded(analysis, history) ? undefined : endedBefore('it had landed');
  return judged(analysis, early);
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
  return {
    ...run,
    defaultSeconds: Math.max(run.defaultSeconds, Math.ceil(landing + AFTER_LANDING)),
    analyse: (history) => analyseDrop(simulation, history, landing),
  };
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

/** m along x. */
function faceOf(vehicle: Vehicle, speed: number): number {
  return vehicle.wheels[0].position[0] + radiusOf(vehicle) + APPROACH * speed;
}

function kerbShortfall(
  vehicle: Vehicle,
  history: readonly Sample[],
  { speed, length: span }: Kerb,
): Shortfall | undefined {
  const approach = history.filter(({ time }) => time > 0.9 * APPROACH && time <= APPROACH);
  // The last wheels must have come down again, unless the kerb is a step longer than the car.
  const far = faceOf(vehicle, speed) + (span > vehicle.wheelbase ? 0 : span) + radiusOf(vehicle);
  const last = vehicle.wheels[vehicle.wheels.length - 1].position[0];
  const over = history.find(({ position }) => position[0] + last > far);
  const done = over && history[history.length - 1].time >= over.time + STILL && !isClosing(history);
  return (
    offSpeed(approach, speed) ??
    spin(history) ??
    (done ? undefined : endedBefore('it had crossed the kerb and come down'))
  );
}

export const kerbStrike: Manoeuvre<Kerb> = {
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
      faceOf(vehicle, strike.speed),
      strike.length,
      strike.height,
      strike.wheels === 'left',
      surface,
    ),
  start(simulation, settings) {
    const { vehicle } = simulation;
    const { speed, length: span } = settings;
    // Beyond a few metres a second, the two seconds after it cover the kerb's own length.
    const crossing = (Math.min(span, vehicle.wheelbase) + 2 * radiusOf(vehicle)) / speed;
    const seconds = APPROACH + vehicle.wheelbase / speed + Math.max(2, crossing + 1);
    return {
      ...cruise(simulation, speed, seconds),
      analyse(history) {
        const shortfall = kerbShortfall(vehicle, history, settings);
        return judged(analyse(vehicle, history, APPROACH), shortfall);
      },
    };
  },
};
