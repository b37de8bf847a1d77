// ISO 3888-1: the double lane change.

import { cos, sin } from '../../math/elementary.ts';
import { clamp } from '../../math/scalar.ts';
import type { Simulation } from '../../sim/api.ts';
import { thinkingDriver } from '../../sim/drivers.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import type { Plot, PlotPoint } from '../report/plot.ts';
import { shown } from '../report/text.ts';
import {
  ACROSS,
  KM_PER_HOUR,
  largest,
  leastLoad,
  LOAD,
  peakOf,
  plotOf,
  ROLL,
  SIDESLIP,
  SPEED,
  STEER,
  wheelPlot,
  whenReached,
  YAW_RATE,
} from './channels.ts';
import type { Sample } from './history.ts';
import {
  figure,
  type Analysis,
  type Manoeuvre,
  type ManoeuvreRun,
  type Shortfall,
} from './manoeuvre.ts';
import { Pilot, placeAtOrigin, speedSetting } from './pilot.ts';
import { endedBefore, failure, judged, offSpeed, spin } from './shortfall.ts';

type Settings = { speed: number };

/** A stretch between cones, m. */
interface Lane {
  readonly from: number;
  readonly to: number;
  readonly right: number;
  readonly left: number;
}

/** m before the first cones, and m that the driver's turns reach into each lane. */
const RUN_UP = 25;
const CUT = 6;
/** s ahead that the driver steers for. */
const PREVIEW = 0.1;

function lanesFor({ wheels }: Vehicle): Lane[] {
  const width =
    2 * largest(wheels.map(({ position, tyre }) => Math.abs(position[1]) + tyre.width / 2));
  const edge = -(1.1 * width + 0.25) / 2;
  const lane = (from: number, to: number, offset: number, factor: number): Lane => ({
    from: RUN_UP + from,
    to: RUN_UP + to,
    right: edge + offset,
    left: edge + offset + factor * width + 0.25,
  });
  return [lane(0, 15, 0, 1.1), lane(45, 70, 3.5, 1.2), lane(95, 125, 0, 1.3)];
}

/** The driver's line at `x`, from the middle of each lane to the next: y, y' and y''. */
function lineAt(lanes: readonly Lane[], x: number): number[] {
  const line = [0, 0, 0];
  lanes.slice(1).forEach((next, i) => {
    const shift = (next.left + next.right - lanes[i].left - lanes[i].right) / 2;
    const span = next.from - lanes[i].to + 2 * CUT;
    const turn = 2 * Math.PI * clamp((x - lanes[i].to + CUT) / span, 0, 1);
    line[0] += (shift * (turn - sin(turn))) / (2 * Math.PI);
    line[1] += (shift * (1 - cos(turn))) / span;
    line[2] += (shift * 2 * Math.PI * sin(turn)) / (span * span);
  });
  return line;
}

/** The outer edge of each tyre, in plan. */
function treadsOf({ wheels }: Vehicle, { position, heading }: Sample): PlotPoint[] {
  return wheels.map(({ position: [x, y], tyre }) => {
    const outer = y + (Math.sign(y) * tyre.width) / 2;
    return [
      position[0] + x * cos(heading) - outer * sin(heading),
      position[1] + x * sin(heading) + outer * cos(heading),
    ];
  });
}

function coursePlot(vehicle: Vehicle, lanes: readonly Lane[], history: readonly Sample[]): Plot {
  const cones = lanes.flatMap(({ from, to, left, right }) =>
    [0, 0.25, 0.5, 0.75, 1].flatMap((part) =>
      [left, right].map((y): PlotPoint => [from + part * (to - from), y]),
    ),
  );
  const treads = vehicle.wheels.map((_, i) => ({
    name: i === 0 ? "the tyres' outer edges" : undefined,
    points: history.map((sample) => treadsOf(vehicle, sample)[i]),
    colour: 0,
  }));
  const series = [...treads, { name: 'cones', points: cones, style: 'dots' as const, colour: 1 }];
  return { title: 'Course', x: 'Along the course, m', y: 'm to the left', series };
}

/** Touching a cone is a result. Missing a lane with half of the car is no lane change. */
function missedLane({ track }: Vehicle, clearance: number): Shortfall | undefined {
  return -clearance > track / 2 ? failure(`it missed a lane by ${shown(-clearance)} m`) : undefined;
}

function analyse(
  vehicle: Vehicle,
  lanes: readonly Lane[],
  history: readonly Sample[],
  speed: number,
): Analysis {
  const excesses = history
    .flatMap((sample) => treadsOf(vehicle, sample))
    .flatMap(([x, y]) =>
      lanes.flatMap(({ from, to, left, right }) =>
        x >= from && x <= to ? Math.max(y - left, right - y) : [],
      ),
    );
  const clearance = -largest(excesses);
  const exit = whenReached(history, ({ position }) => position[0], lanes[2].to, SPEED.read);
  const channels = [STEER, ACROSS, YAW_RATE, ROLL, SIDESLIP];
  const course = history.filter(({ position: [x] }) => x >= lanes[0].from && x <= lanes[2].to);
  const shortfall =
    spin(history) ??
    missedLane(vehicle, clearance) ??
    offSpeed(course, speed) ??
    (exit > 0 ? undefined : endedBefore('it had passed the last cones'));
  const passed = clearance < 0 ? 0 : shortfall?.early ? undefined : Number(!shortfall);
  const analysis: Analysis = {
    verdicts: ['passed'],
    figures: [
      figure('passed', 'Passed (1) or failed (0)', passed),
      figure('clearance_m', 'Least clearance to the cones', clearance, 'm'),
      figure('exit_speed_km_per_h', 'Exit speed', exit, 'km/h'),
      ...channels.map((of) => peakOf(history, of)),
      leastLoad(history),
    ],
    plots: [
      coursePlot(vehicle, lanes, history),
      ...channels.map((of) => plotOf(history, of)),
      wheelPlot(vehicle, history, LOAD),
    ],
  };
  return judged(
    analysis,
    shortfall,
    exit > 0 && clearance < 0 ? ['passed', 'clearance_m'] : ['passed'],
  );
}

function start(simulation: Simulation, { speed }: Settings): ManoeuvreRun {
  const { vehicle } = simulation;
  const pilot = new Pilot(simulation);
  const lanes = lanesFor(vehicle);
  const end = lanes[2].to + vehicle.wheelbase;
  placeAtOrigin(simulation, speed);
  let through = false;
  const drive = thinkingDriver(simulation, (car) => {
    const { position, velocity } = car;
    const [y, slope] = lineAt(lanes, position[0]);
    const [, , curvature] = lineAt(lanes, position[0] + PREVIEW * speed);
    const line = { offset: position[1] - y, drift: velocity[1] - slope * velocity[0], curvature };
    simulation.setInput(pilot.think(car, speed, line));
    through = position[0] > end;
  });
  return {
    drive,
    finished: () => through,
    defaultSeconds: Math.ceil((1.5 * end) / speed),
    progress: () => simulation.telemetry().distance,
    analyse: (history) => analyse(vehicle, lanes, history, speed),
  };
}

export const laneChange: Manoeuvre<Settings> = {
  description: 'a double lane change between cones (ISO 3888-1)',
  world: 'flat',
  settings: { speed: speedSetting(80 * KM_PER_HOUR) },
  interval: 0.01,
  start,
};
