// Acceleration from rest, and braking to rest.

import { square } from '../../math/elementary.ts';
import { GRAVITY } from '../../math/scalar.ts';
import type { Simulation } from '../../sim/api.ts';
import { thinkingDriver } from '../../sim/drivers.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import type { Plot } from '../report/plot.ts';
import { shown } from '../report/text.ts';
import {
  ALONG,
  BUMP,
  KM_PER_HOUR,
  largest,
  LOAD,
  peakOf,
  PITCH,
  plotOf,
  SIDESLIP,
  SLIP,
  SPEED,
  wheelPeakOf,
  wheelPlot,
  whenReached,
} from './channels.ts';
import type { Sample } from './history.ts';
import {
  figure,
  type Amount,
  type Analysis,
  type Manoeuvre,
  type ManoeuvreRun,
} from './manoeuvre.ts';
import { Pilot, placeAtOrigin, speedSetting, straightAhead } from './pilot.ts';
import { endedBefore, judged, offSpeed, spin } from './shortfall.ts';

type Launch = { distance: number; pedal: number };
type Stop = { speed: number; pedal: number };

/** s before the pedal is pressed, in which the car settles. */
const PRESS_AT = 1;
/** s for which the brake waits at most, until the car is at its speed. */
const LATEST_PRESS = 5;
/** Of the first speed: a car that is slower has stopped. */
const STOPPED = 0.002;
/** Of the speed asked for, by which a stop may start off it. The distance is then twice that off. */
const ENTRY_TOLERANCE = 0.02;
/** A wheel that slips more is locked. */
const LOCKED_SLIP = -0.9;

const PEDAL: Amount = {
  about: 'how far the pedal goes',
  unit: '',
  range: [0.01, 1],
  usual: () => 1,
};

function plots(vehicle: Vehicle, history: readonly Sample[]): Plot[] {
  return [
    ...[SPEED, ALONG, PITCH].map((of) => plotOf(history, of)),
    ...[LOAD, SLIP, BUMP].map((of) => wheelPlot(vehicle, history, of)),
  ];
}

function analyseLaunch(vehicle: Vehicle, whole: readonly Sample[], distance: number): Analysis {
  const history = whole.filter(({ time }) => time >= PRESS_AT);
  const gone = ({ position }: Sample): number => position[0] - history[0].position[0];
  const speeds = [50, 100].map((speed) => {
    const time = whenReached(history, SPEED.read, speed) - PRESS_AT;
    return figure(`to_${speed}_km_per_h_s`, `Time to ${speed} km/h`, time, 's');
  });
  const time = whenReached(history, gone, distance) - PRESS_AT;
  const analysis: Analysis = {
    figures: [
      figure('time_s', `Time over ${distance} m`, time, 's'),
      figure(
        'speed_km_per_h',
        'Speed there',
        whenReached(history, gone, distance, SPEED.read),
        'km/h',
      ),
      ...speeds,
      ...[ALONG, PITCH].map((of) => peakOf(history, of)),
      wheelPeakOf(history, BUMP),
    ],
    plots: plots(vehicle, whole),
  };
  const spun = spin(history);
  if (spun || time > 0) return judged(analysis, spun);
  const covered = history.length > 0 ? gone(history[history.length - 1]) : 0;
  const goal = `it had covered ${distance} m (it went ${shown(covered)} m)`;
  return judged(
    analysis,
    endedBefore(goal),
    speeds.map(({ key }) => key),
  );
}

function startLaunch(simulation: Simulation, { distance, pedal }: Launch): ManoeuvreRun {
  const { vehicle } = simulation;
  const pilot = new Pilot(simulation);
  const lastSpeed = Math.min(101 * KM_PER_HOUR, 0.8 * vehicle.drive.topSpeed);
  placeAtOrigin(simulation, 0);
  // A car that is past the line is given this long, in s, to reach its speed too.
  const patience = Math.ceil(20 + distance / Math.max(lastSpeed, 0.1));
  let done = false;
  const drive = thinkingDriver(simulation, (car) => {
    const controls = pilot.think(car, 0, straightAhead(car));
    const going = simulation.time >= PRESS_AT;
    controls.throttle = going ? pedal : 0;
    controls.brake = going ? 0 : 1;
    simulation.setInput(controls);
    done =
      car.position[0] > 1.02 * distance && (car.speed > lastSpeed || simulation.time > patience);
  });
  return {
    drive,
    finished: () => done,
    defaultSeconds: Math.ceil((2 * patience) / Math.sqrt(pedal)),
    progress: () => simulation.telemetry().distance,
    analyse: (history) => analyseLaunch(vehicle, history, distance),
  };
}

function analyseStop(
  vehicle: Vehicle,
  whole: readonly Sample[],
  asked: number,
  pressedAt: number,
): Analysis {
  const history = whole.filter(({ time }) => time >= pressedAt);
  const [first = whole[0]] = history;
  const slowedTo = (part: number, read: (sample: Sample) => number): number =>
    whenReached(history, ({ speed }) => -speed, -part * first.speed, read) - read(first);
  const distanceTo = (part: number): number => slowedTo(part, ({ distance }) => distance);
  // The mean fully developed deceleration of UN Regulation 13.
  const developed =
    ((square(0.8) - square(0.1)) * square(first.speed)) / (2 * (distanceTo(0.1) - distanceTo(0.8)));
  const moving = history.filter(({ speed }) => speed > 0.1 * first.speed);
  const locked = moving.map(({ wheels }) => wheels.filter((w) => w.slipRatio < LOCKED_SLIP).length);
  const analysis: Analysis = {
    figures: [
      figure('distance_m', 'Stopping distance', distanceTo(STOPPED), 'm'),
      figure(
        'time_s',
        'Stopping time',
        slowedTo(STOPPED, ({ time }) => time),
        's',
      ),
      figure('deceleration_g', 'Mean fully developed deceleration', developed / GRAVITY, 'g'),
      figure('locked_wheels', 'Wheels locked', largest(locked)),
      ...[PITCH, SIDESLIP].map((of) => peakOf(moving, of)),
      wheelPeakOf(history, BUMP),
    ],
    plots: plots(vehicle, whole),
  };
  const early = distanceTo(STOPPED) >= 0 ? undefined : endedBefore('it had stopped');
  return judged(analysis, offSpeed([first], asked, ENTRY_TOLERANCE) ?? spin(whole) ?? early);
}

function startStop(simulation: Simulation, { speed, pedal }: Stop): ManoeuvreRun {
  const pilot = new Pilot(simulation);
  placeAtOrigin(simulation, speed);
  let pressedAt = Infinity;
  let stoppedAt = Infinity;
  const drive = thinkingDriver(simulation, (car) => {
    const controls = pilot.think(car, speed, straightAhead(car));
    const { time } = simulation;
    const ready = Math.abs(car.speed - speed) < (ENTRY_TOLERANCE / 4) * speed;
    if (time >= (ready ? PRESS_AT : LATEST_PRESS)) pressedAt = Math.min(pressedAt, time);
    if (time >= pressedAt) Object.assign(controls, { throttle: 0, brake: pedal, steer: 0 });
    simulation.setInput(controls);
    if (time >= pressedAt && car.speed < STOPPED * speed) stoppedAt = Math.min(stoppedAt, time);
  });
  return {
    drive,
    finished: () => simulation.time > stoppedAt + 0.5,
    defaultSeconds: 120,
    progress: () => simulation.telemetry().distance,
    analyse: (history) => analyseStop(simulation.vehicle, history, speed, pressedAt),
  };
}

export const acceleration: Manoeuvre<Launch> = {
  description: 'a standing start in a straight line',
  world: 'flat',
  settings: {
    distance: { about: 'the timed distance', unit: 'm', range: [0.1, 5000], usual: () => 75 },
    pedal: PEDAL,
  },
  interval: 0.01,
  start: startLaunch,
};

export const braking: Manoeuvre<Stop> = {
  description: 'a stop in a straight line',
  world: 'flat',
  settings: { speed: speedSetting(100 * KM_PER_HOUR), pedal: PEDAL },
  interval: 0.01,
  start: startStop,
};
