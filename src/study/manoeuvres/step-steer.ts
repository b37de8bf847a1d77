// ISO 7401: the response to a step of the steering.

import { clamp, GRAVITY, mean } from '../../math/scalar.ts';
import { InputError } from '../../model/errors.ts';
import type { Simulation } from '../../sim/api.ts';
import { requireSteering, thinkingDriver } from '../../sim/drivers.ts';
import { corneringGrip } from '../../vehicle/driving/controls.ts';
import { shown } from '../report/text.ts';
import {
  ACROSS,
  KM_PER_HOUR,
  largest,
  LOAD,
  plotOf,
  ROLL,
  SIDESLIP,
  STEER,
  wheelPlot,
  whenReached,
  YAW_RATE,
  type Channel,
} from './channels.ts';
import type { Sample } from './history.ts';
import {
  figure,
  type Analysis,
  type Figure,
  type Manoeuvre,
  type ManoeuvreRun,
  type Shortfall,
} from './manoeuvre.ts';
import { Pilot, placeAtOrigin, speedSetting, straightAhead } from './pilot.ts';
import { endedBefore, failure, judged, offSpeed, spin } from './shortfall.ts';

type Settings = { speed: number; lateral: number };

const SPEED = speedSetting(100 * KM_PER_HOUR);

/** s: when the step starts, how long it takes, and the last stretch, which counts as steady. */
const STEP_AT = 1;
const RAMP = 0.1;
const STEADY = 0.5;
const SECONDS = 5;
/** s between samples. An acceleration is the mean since the last, and so half of this late. */
const INTERVAL = 0.01;
/** Of the steady value. A response that passes it by less has no peak. */
const LEAST_OVERSHOOT = 0.005;

/** Of the steady yaw rate, by which it may vary in the last second. */
const MOST_DRIFT = 0.02;
/** ° by which the sideslip may pass its steady value. */
const SLIDE = 5;
/** Of the lateral acceleration asked for, by which the steady one may differ. */
const LATERAL_TOLERANCE = 0.1;

/** The driver stays in the gear that suits the speed, as a shift would upset the turn. */
function startInGear(simulation: Simulation, speed: number): Pilot {
  const pilot = new Pilot(simulation);
  placeAtOrigin(simulation, speed);
  pilot.holdGear(simulation.telemetry().driveline?.gear);
  return pilot;
}

/** The steering input that holds the turn, found by driving it once beforehand. */
function findSteer(simulation: Simulation, { speed, lateral }: Settings): number {
  const curvature = lateral / (speed * speed);
  if (curvature > Math.max(...requireSteering(simulation).curvatures)) {
    const cause = `full lock does not give ${lateral} m/s² at ${speed} m/s; lower "lateral"`;
    throw new InputError(cause, simulation.model.source);
  }
  const pilot = startInGear(simulation, speed);
  let steer = 0;
  const drive = thinkingDriver(simulation, (car) => {
    const controls = pilot.think(car, speed, { offset: 0, drift: 0, curvature });
    steer = controls.steer;
    simulation.setInput(controls);
  });
  while (simulation.time < SECONDS) {
    drive();
    simulation.step();
  }
  simulation.reset();
  return steer;
}

function shortfallOf(
  history: readonly Sample[],
  { speed, lateral }: Settings,
): Shortfall | undefined {
  const { time } = history[history.length - 1];
  const spun = spin(history);
  if (spun) return spun;
  const slips = history.map((sample) => Math.abs(SIDESLIP.read(sample)));
  if (largest(slips) > slips[slips.length - 1] + SLIDE) {
    return failure(`it slid, to a sideslip of ${shown(largest(slips))}°`);
  }
  const early = endedBefore('the turn was steady');
  if (time < STEP_AT + RAMP + 2 * STEADY) return early;
  const end = history.filter((sample) => sample.time >= time - 2 * STEADY);
  const rates = end.map(YAW_RATE.read);
  const [least, most] = [-largest(rates.map((rate) => -rate)), largest(rates)];
  const drift = (most - least) / Math.abs(mean(rates));
  if (time < SECONDS - 2 * INTERVAL && drift > LEAST_OVERSHOOT) return early;
  if (drift > MOST_DRIFT) {
    return failure(
      `the turn did not settle: in the last second its yaw rate was between ${shown(least)} and ${shown(most)} °/s`,
    );
  }
  const reached = mean(end.map(({ across }) => across).filter(Number.isFinite));
  const cause = `it turned at ${shown(reached)} m/s², and not at the ${lateral} m/s² asked for`;
  const missed = Math.abs(reached - lateral) > LATERAL_TOLERANCE * lateral;
  return offSpeed(end, speed) ?? (missed ? failure(cause) : undefined);
}

function analyse(simulation: Simulation, history: readonly Sample[]): Analysis {
  const after = history.filter(({ time }) => time >= STEP_AT);
  const end = after.filter(({ time }) => time >= Math.max(simulation.time - STEADY, STEP_AT + 1));
  const steady = ({ read }: Channel): number => mean(end.map(read).filter(Number.isFinite));
  const origin = whenReached(after, STEER.read, steady(STEER) / 2);
  const response = (key: string, label: string, of: Channel, late = 0): Figure[] => {
    const peak = largest(after.map(of.read));
    const overshoot = peak / steady(of) - 1;
    const peakTime = overshoot > LEAST_OVERSHOOT ? whenReached(after, of.read, peak) : NaN;
    const rise = whenReached(after, of.read, 0.9 * steady(of));
    return [
      figure(`${key}_response_s`, `${label}: time to 90 %`, rise - late - origin, 's'),
      figure(`${key}_peak_s`, `${label}: time to its peak`, peakTime - late - origin, 's'),
      figure(`${key}_overshoot_pct`, `${label}: overshoot`, 100 * overshoot, '%'),
    ];
  };
  const channels = [STEER, YAW_RATE, ACROSS, ROLL, SIDESLIP];
  return {
    figures: [
      ...channels.map((of) =>
        figure(`steady_${of.key}`, `Steady ${of.title.toLowerCase()}`, steady(of), of.unit),
      ),
      figure('yaw_gain_per_s', 'Yaw-rate gain', steady(YAW_RATE) / steady(STEER), '1/s'),
      ...response('yaw', 'Yaw rate', YAW_RATE),
      ...response(
        'lateral',
        'Lateral acceleration',
        ACROSS,
        (history[1].time - history[0].time) / 2,
      ),
    ],
    plots: [
      ...channels.map((of) => plotOf(history, of)),
      wheelPlot(simulation.vehicle, history, LOAD),
    ],
  };
}

function start(simulation: Simulation, settings: Settings): ManoeuvreRun {
  const steer = findSteer(simulation, settings);
  const pilot = startInGear(simulation, settings.speed);
  const drive = thinkingDriver(simulation, (car) => {
    const controls = pilot.think(car, settings.speed, straightAhead(car));
    const elapsed = simulation.time - STEP_AT;
    if (elapsed >= 0) controls.steer = steer * Math.min(elapsed / RAMP, 1);
    simulation.setInput(controls);
  });
  return {
    drive,
    finished: () => false,
    defaultSeconds: SECONDS,
    progress: () => simulation.telemetry().distance,
    analyse: (history) => judged(analyse(simulation, history), shortfallOf(history, settings)),
  };
}

export const stepSteer: Manoeuvre<Settings> = {
  description: 'a sudden, held turn of the wheel to the left (ISO 7401)',
  world: 'flat',
  settings: {
    speed: {
      ...SPEED,
      // The same turn as on tarmac, at a speed that the surface bears.
      usual: (vehicle, grip) => SPEED.usual(vehicle, grip) * Math.sqrt(clamp(grip, 0.01, 1)),
    },
    lateral: {
      about: 'the steady lateral acceleration to steer for',
      unit: 'm/s²',
      range: [0.001, 30],
      usual(vehicle, grip) {
        const { wheelbase, drive } = vehicle;
        const reachable = (drive.topSpeed * drive.topSpeed) / (15 * wheelbase);
        const onTarmac = Math.min(4, 0.5 * corneringGrip(vehicle, 1) * GRAVITY, reachable);
        return onTarmac * clamp(grip, 0.01, 1);
      },
    },
  },
  interval: INTERVAL,
  start,
};
