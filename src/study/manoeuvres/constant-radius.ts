// ISO 4138, the constant-radius method: steady turns for the gradients, and then a slowly rising speed
// for the limit. A car that speeds up has load on its rear and pull on its tyres, and is in no steady turn.

import { atan2, norm, square } from '../../math/elementary.ts';
import { clamp, DEGREE, GRAVITY, interpolate, mean } from '../../math/scalar.ts';
import type { Simulation } from '../../sim/api.ts';
import { thinkingDriver } from '../../sim/drivers.ts';
import { corneringGrip } from '../../vehicle/driving/controls.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import {
  ACROSS,
  largest,
  LOAD,
  plotOf,
  ROLL,
  SIDESLIP,
  slopeOf,
  SPEED,
  STEER,
  wheelPlot,
} from './channels.ts';
import { Sampler, type Sample } from './history.ts';
import {
  figure,
  surfaceOf,
  type Analysis,
  type Manoeuvre,
  type ManoeuvreRun,
} from './manoeuvre.ts';
import { Pilot } from './pilot.ts';
import { endedBefore, failure, judged } from './shortfall.ts';

type Reading = (sample: Sample) => number;
type Settings = { radius: number; rate: number };

/** m/s² at the start on tarmac, and s in which the car settles into a turn. */
const FIRST_LATERAL = 0.5;
const SETTLING = 4;
/** m from the circle at which the test ends. */
const MOST_OFFSET = 0.5;
/** The test also ends when the car has fallen to this part of the speed asked for. */
const LEAST_PACE = 0.85;
/** m/s² from one sample to the next, and s for which the car is unsteady after that. */
const JOLT = 0.25;
const RECOVERY = 1.5;
/** Gradients are fitted up to this part of the highest lateral acceleration. */
const LINEAR_RANGE = 0.4;
/** The steady turns up to that part of the expected limit, and how many must lie within the range. */
const TURNS = 5;
const LEAST_BELOW = 2;
/** s: each is the mean over its end, of this many samples. */
const INTERVAL = 0.05;
const AVERAGED = 20;

/** How the test ended: at the limit of the tyres or the steering, or for want of power. */
type Ending = 'limit' | 'power';

function usualRadius(vehicle: Vehicle, grip: number): number {
  const { wheelbase, drive } = vehicle;
  const reachable =
    (0.5 * drive.topSpeed * drive.topSpeed) / (corneringGrip(vehicle, grip) * GRAVITY);
  return Math.max(4 * wheelbase, Math.min(15 * wheelbase, reachable));
}

/** Leaves out the start, and what follows each jolt along the car, such as a change of gear. */
function steadyOnly(history: readonly Sample[]): Sample[] {
  let disturbed = SETTLING;
  return history.filter(({ time, along }, i) => {
    // A strike leaves no acceleration, and is a jolt too.
    const jolt = !(Math.abs(along - (history[i - 1]?.along ?? along)) <= JOLT);
    if (jolt) disturbed = Math.max(disturbed, time);
    return time > disturbed + RECOVERY;
  });
}

function analyse(
  vehicle: Vehicle,
  turns: readonly Sample[][],
  history: readonly Sample[],
  ending?: Ending,
): Analysis {
  const settled = steadyOnly(history);
  const most = largest(settled.map(ACROSS.read));
  const rising = settled.slice(0, settled.findIndex((sample) => ACROSS.read(sample) === most) + 1);
  const means = (read: Reading): number[] => turns.map((turn) => mean(turn.map(read)));
  const laterals = means(ACROSS.read);
  const top = Math.min(LINEAR_RANGE * most, largest(laterals));
  const isFitted = laterals.filter((lateral) => lateral < top).length >= LEAST_BELOW;
  // Evenly along the line through the turns, so that a gradient does not jump as one enters the range.
  const range = Array.from({ length: 21 }, (_, i) => laterals[0] + ((top - laterals[0]) * i) / 20);
  const gradient = (read: Reading): number =>
    isFitted
      ? slopeOf(
          range,
          range.map((at) => interpolate(laterals, means(read), at)),
        )
      : NaN;
  const beyondAckermann = ({ steer, yawRate, speed }: Sample): number =>
    (steer - (vehicle.wheelbase * yawRate) / speed) / DEGREE;
  const gradients = [
    figure('understeer_deg_per_g', 'Understeer gradient', gradient(beyondAckermann), '°/g'),
    figure('roll_deg_per_g', 'Roll gradient', gradient(ROLL.read), '°/g'),
    figure('sideslip_deg_per_g', 'Sideslip gradient', gradient(SIDESLIP.read), '°/g'),
  ];
  const analysis: Analysis = {
    figures: [
      ...gradients,
      figure('most_lateral_g', 'Highest lateral acceleration', most, 'g'),
      figure('speed_km_per_h', 'Speed there', rising.map(SPEED.read).at(-1), 'km/h'),
    ],
    plots: [
      ...[STEER, ROLL, SIDESLIP].map((y) => plotOf(rising, y, ACROSS)),
      wheelPlot(vehicle, rising, LOAD, ACROSS),
      plotOf(history, ACROSS),
      plotOf(history, SPEED),
    ],
  };
  if (!ending) return judged(analysis, endedBefore('the car was at its limit'));
  if (!isFitted) {
    const cause =
      'it did not hold the circle for long enough to show its gradients; try another "radius" or a lower "rate"';
    return judged(analysis, failure(cause));
  }
  if (ending === 'limit') return analysis;
  const cause = 'it ran out of power before it ran out of grip; give a smaller "radius"';
  return judged(
    analysis,
    failure(cause),
    gradients.map(({ key }) => key),
  );
}

/** Puts the car on the circle, and returns its driver, who tells `note` how it goes. */
function circling(
  simulation: Simulation,
  radius: number,
  speedAt: (time: number) => number,
  note: (offset: number, pace: number) => void,
): () => void {
  const pilot = new Pilot(simulation);
  // A slow car points out of its circle, so that its unsteered wheels roll round the centre.
  simulation.place({ x: 0, y: 0, heading: -atan2(pilot.pivot, radius), speed: speedAt(0) });
  return thinkingDriver(simulation, (car) => {
    const [x, y] = [car.position[0], car.position[1] - radius];
    const offset = radius - norm([x, y]);
    const drift = -(x * car.velocity[0] + y * car.velocity[1]) / norm([x, y]);
    const speed = speedAt(simulation.time);
    simulation.setInput(pilot.think(car, speed, { offset, drift, curvature: 1 / radius }));
    note(Math.abs(offset), car.speed / speed);
  });
}

/** The last samples of a turn at `lateral` m/s², driven beforehand. None if it was not held. */
function steadyTurn(simulation: Simulation, radius: number, lateral: number): Sample[] {
  let isHeld = true;
  const drive = circling(
    simulation,
    radius,
    () => Math.sqrt(radius * lateral),
    (offset) => (isHeld = offset <= MOST_OFFSET),
  );
  const sampler = new Sampler(simulation, INTERVAL);
  while (simulation.time < SETTLING + RECOVERY + AVERAGED * INTERVAL) {
    drive();
    simulation.step();
    sampler.watch();
  }
  simulation.reset();
  return isHeld ? sampler.samples.slice(-AVERAGED) : [];
}

function start(simulation: Simulation, { radius, rate }: Settings): ManoeuvreRun {
  const { vehicle, world } = simulation;
  const { grip } = surfaceOf(world);
  const limit = Math.min(
    corneringGrip(vehicle, grip) * GRAVITY,
    square(vehicle.drive.topSpeed) / radius,
  );
  const turns = Array.from({ length: TURNS }, (_, i) =>
    steadyTurn(simulation, radius, (LINEAR_RANGE * limit * (i + 1)) / TURNS),
  ).filter((turn) => turn.length > 0);

  const first = Math.min(FIRST_LATERAL, limit / 10);
  const speedAt = (time: number): number =>
    Math.sqrt(radius * (first + rate * Math.max(0, time - SETTLING)));
  let ending: Ending | undefined;
  const drive = circling(simulation, radius, speedAt, (offset, pace) => {
    if (ending || simulation.time <= SETTLING) return;
    if (offset > MOST_OFFSET) ending = 'limit';
    else if (pace < LEAST_PACE) {
      const gripping = simulation
        .telemetry()
        .wheels.every(({ load, slip }) => load > 0 && slip < 1);
      ending = gripping ? 'power' : 'limit';
    }
  });
  return {
    drive,
    finished: () => ending !== undefined,
    defaultSeconds: SETTLING + (3 * GRAVITY) / rate,
    progress: () => simulation.telemetry().distance,
    analyse: (history) => analyse(vehicle, turns, history, ending),
  };
}

export const constantRadius: Manoeuvre<Settings> = {
  description: 'ever faster round a left-hand circle, to the limit (ISO 4138)',
  world: 'flat',
  settings: {
    radius: { about: "the circle's radius", unit: 'm', range: [0.1, 1000], usual: usualRadius },
    rate: {
      about: 'how fast the lateral acceleration rises',
      unit: 'm/s³',
      range: [0.01, 5],
      usual: (_, grip) => 0.2 * clamp(grip, 0.05, 1),
    },
  },
  interval: INTERVAL,
  start,
};
