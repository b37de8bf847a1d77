// The lap and the steady circle, with figures that suit any drive.

import { cos, norm } from '../../math/elementary.ts';
import type { Simulation } from '../../sim/api.ts';
import { comfortableTurn, SCENARIOS } from '../../sim/scenarios.ts';
import { shown } from '../report/text.ts';
import { ACROSS, ALONG, BUMP, leastLoad, LOAD, peakOf, plotOf } from './channels.ts';
import { ROLL, SPEED, wheelPeakOf, wheelPlot } from './channels.ts';
import type { Sample } from './history.ts';
import { figure, type Analysis, type Manoeuvre, type Shortfall } from './manoeuvre.ts';
import { endedBefore, failure, judged, SPUN } from './shortfall.ts';

/** Of the circle's speed and curvature, by which the car's may differ at the end, as on soft soil. */
const TURN_TOLERANCE = 0.5;

/** The peaks are those of as much as was driven. The time is only that of a whole drive. */
function analyse(
  simulation: Simulation,
  history: readonly Sample[],
  shortfall?: Shortfall,
): Analysis {
  const peaks = [
    ...[SPEED, ACROSS, ROLL].map((of) => peakOf(history, of)),
    ...[LOAD, BUMP].map((of) => wheelPeakOf(history, of)),
    leastLoad(history),
  ];
  const analysis = {
    figures: [figure('time_s', 'Time', simulation.time, 's'), ...peaks],
    plots: [
      ...[SPEED, ALONG, ACROSS, ROLL].map((of) => plotOf(history, of)),
      ...[LOAD, BUMP].map((of) => wheelPlot(simulation.vehicle, history, of)),
    ],
  };
  return judged(
    analysis,
    shortfall,
    peaks.map(({ key }) => key),
  );
}

/** `finished` is the lap's own, or that of the race which it is part of. */
export function analyseLap(
  simulation: Simulation,
  history: readonly Sample[],
  finished: boolean,
): Analysis {
  return analyse(
    simulation,
    history,
    finished ? undefined : endedBefore('it had finished the lap'),
  );
}

function offCircle(simulation: Simulation): Shortfall | undefined {
  const { speed, curvature } = comfortableTurn(simulation);
  const { velocity, angularVelocity, speed: forward } = simulation.telemetry();
  const reached = norm([velocity[0], velocity[1]]);
  if (reached > speed / 10 && forward < reached * cos(SPUN))
    return failure('it has slid out of its turn');
  const shares = [reached / speed, angularVelocity[2] / (reached * curvature)];
  if (shares.every((share) => Math.abs(share - 1) <= TURN_TOLERANCE)) return undefined;
  const goal = `it held ${shown(speed)} m/s on a radius of ${shown(1 / curvature)} m`;
  return endedBefore(goal);
}

const PLAIN = { settings: {}, interval: 0.02, plain: true };

export const lap: Manoeuvre = {
  ...SCENARIOS.lap,
  ...PLAIN,
  start(simulation) {
    const run = SCENARIOS.lap.start(simulation);
    return { ...run, analyse: (history) => analyseLap(simulation, history, run.finished()) };
  },
};

export const circle: Manoeuvre = {
  ...SCENARIOS.circle,
  ...PLAIN,
  start: (simulation) => ({
    ...SCENARIOS.circle.start(simulation),
    analyse: (history) => analyse(simulation, history, offCircle(simulation)),
  }),
};
