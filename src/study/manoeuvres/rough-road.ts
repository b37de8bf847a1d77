// ISO 8608: a straight run over a random road.

import { square } from '../../math/elementary.ts';
import { mean } from '../../math/scalar.ts';
import type { Simulation } from '../../sim/api.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import {
  BUMP,
  KM_PER_HOUR,
  largest,
  LOAD,
  peakOf,
  PITCH,
  plotOf,
  ROLL,
  UP,
  wheelPeakOf,
  wheelPlot,
} from './channels.ts';
import { randomRoad, ROAD_CLASSES, roadProfiles } from './grounds.ts';
import type { Sample } from './history.ts';
import { figure, type Analysis, type Manoeuvre } from './manoeuvre.ts';
import { cruise, speedSetting } from './pilot.ts';
import { endedBefore, judged, offSpeed, spin } from './shortfall.ts';
import { powerDensity, weightedRms } from './spectrum.ts';

type Settings = { speed: number; class: string; seed: number };

/** s in which the road grows rough. They count for no figure. */
const LEAD_IN = 1;
/** s of each window of the spectrum, and the highest Hz in it. */
const WINDOW = 4;
const HIGHEST_FREQUENCY = 40;

/** The cases of a sweep mostly share a road, which takes as long to make as to drive. */
let lastRoad: { key: string; profiles: Float64Array[] } | undefined;

function deviation(values: readonly number[]): number {
  const level = mean(values);
  return Math.sqrt(mean(values.map((value) => square(value - level))));
}

function analyse(vehicle: Vehicle, whole: readonly Sample[], speed: number): Analysis {
  const history = whole.filter(({ time }) => time >= LEAD_IN);
  const heave = history.map(({ up }) => up);
  const interval = whole[1]?.time ?? WINDOW;
  const density = powerDensity(
    heave,
    interval,
    2 * Math.round(WINDOW / interval / 2),
    HIGHEST_FREQUENCY,
  );
  const loads = vehicle.wheels.map((_, i) => history.map(({ wheels }) => wheels[i].load));
  const variation = largest(loads.map((own) => deviation(own) / mean(own)));
  const airborne = largest(loads.map((own) => mean(own.map((load) => Number(load <= 0)))));
  // Four wheels over the whole run would be a blur.
  const excerpt = (seconds: number): Sample[] =>
    history.filter(({ time }) => time <= LEAD_IN + seconds);
  const shaking = [
    figure('vertical_rms', 'Vertical acceleration, RMS', deviation(heave), 'm/s²'),
    figure('weighted_rms', 'The same, weighted (ISO 2631-1)', weightedRms(density), 'm/s²'),
  ];
  const early =
    density.length === 0 ? endedBefore(`it had driven ${WINDOW} s of rough road`) : undefined;
  const analysis: Analysis = {
    figures: [
      ...shaking.map((own) => ({ ...own, isLoad: true })),
      figure('load_variation_pct', 'Tyre load, RMS about its mean', 100 * variation, '%'),
      figure('airborne_pct', 'Time that a tyre is off the ground', 100 * airborne, '%'),
      wheelPeakOf(history, BUMP),
      wheelPeakOf(history, LOAD),
      ...[PITCH, ROLL].map((of) => peakOf(history, of)),
    ],
    plots: [
      plotOf(whole, UP),
      {
        title: 'Its spectrum',
        x: 'Frequency, Hz',
        y: '(m/s²)²/Hz',
        series: [{ points: density.filter(([f]) => f <= HIGHEST_FREQUENCY / 2) }],
      },
      wheelPlot(vehicle, excerpt(0.5), LOAD),
      wheelPlot(vehicle, excerpt(3), BUMP),
      ...[PITCH, ROLL].map((of) => plotOf(whole, of)),
    ],
  };
  return judged(analysis, spin(whole) ?? early ?? offSpeed(history, speed));
}

export const roughRoad: Manoeuvre<Settings> = {
  description: 'straight over a random road (ISO 8608)',
  world: 'flat',
  settings: {
    speed: speedSetting(50 * KM_PER_HOUR),
    class: { about: 'the roughness', choices: ['D', ...ROAD_CLASSES.filter((c) => c !== 'D')] },
    seed: { about: 'which road', unit: '', range: [0, 2 ** 31], usual: () => 1 },
  },
  interval: 0.005,
  ground({ track, wheelbase }, { speed, seed, class: roadClass }, surface) {
    const end = wheelbase + LEAD_IN * speed;
    const key = [roadClass, seed, track].join();
    if (lastRoad?.key !== key) lastRoad = { key, profiles: roadProfiles(roadClass, seed, track) };
    return randomRoad(lastRoad.profiles, track, wheelbase, end, surface);
  },
  start: (simulation: Simulation, { speed }) => ({
    ...cruise(simulation, speed, 20 + LEAD_IN),
    analyse: (history) => analyse(simulation.vehicle, history, speed),
  }),
};
