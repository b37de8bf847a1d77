// ISO 4138, the constant-radius method with a slowly rising speed.

import { atan2, norm } from '../../math/elementary.ts';
import { DEGREE, GRAVITY } from '../../math/scalar.ts';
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
import type { Sample } from './history.ts';
import { figure, type Analysis, type Manoeuvre, type ManoeuvreRun } from './manoeuvre.ts';
import { Pilot } from './pilot.ts';
import { endedBefore, failure, judged } from './shortfall.ts';

type Settings = { radius: number; rate: number };

/** m/s² at the start, and s in which the car settles there. */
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
/** The samples that such a fit needs. */
const LEAST_FITTED = 10;

/** How the test ended: at the limit of the tyres or the steering, or for want of power. */
type Ending = 'limit' | 'power';

function usualRadius(vehicle: Vehicle): number {
  const { wheelbase, drive } = vehicle;
  const reachable = (0.5 * drive.topSpeed * drive.topSpeed) / (corneringGrip(vehicle, 1) * GRAVITY);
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

function analyse(vehicle: Vehicle, history: readonly Sample[], ending?: Ending): Analysis {
  const settled = steadyOnly(history);
  const most = largest(settled.map(ACROSS.read));
  const rising = settled.slice(0, settled.findIndex((sample) => ACROSS.read(sample) === most) + 1);
  const linear = rising.filter((sample) => ACROSS.read(sample) < LINEAR_RANGE * most);
  const gradient = (read: (sample: Sample) => number): number =>
    linear.length < LEAST_FITTED ? NaN : slopeOf(linear.map(ACROSS.read), linear.map(read));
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
  if (linear.length < LEAST_FITTED) {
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

function start(simulation: Simulation, { radius, rate }: Settings): ManoeuvreRun {
  const pilot = new Pilot(simulation);
  const speedAt = (time: number): number =>
    Math.sqrt(radius * (FIRST_LATERAL + rate * Math.max(0, time - SETTLING)));
  // A slow car points out of its circle, so that its unsteered wheels roll round the centre.
  simulation.place({ x: 0, y: 0, heading: -atan2(pilot.pivot, radius), speed: speedAt(0) });
  let ending: Ending | undefined;
  const drive = thinkingDriver(simulation, (car) => {
    const [x, y] = [car.position[0], car.position[1] - radius];
    const offset = radius - norm([x, y]);
    const drift = -(x * car.velocity[0] + y * car.velocity[1]) / norm([x, y]);
    const speed = speedAt(simulation.time);
    simulation.setInput(pilot.think(car, speed, { offset, drift, curvature: 1 / radius }));
    if (ending || simulation.time <= SETTLING) return;
    if (Math.abs(offset) > MOST_OFFSET) ending = 'limit';
    else if (car.speed < LEAST_PACE * speed) {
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
    analyse: (history) => analyse(simulation.vehicle, history, ending),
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
      usual: () => 0.2,
    },
  },
  interval: 0.05,
  start,
};
