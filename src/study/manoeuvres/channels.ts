// The quantities of a history in the units that people use, with their plots and peaks.

import { DEGREE, GRAVITY, mean } from '../../math/scalar.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import type { Plot } from '../report/plot.ts';
import type { Sample, WheelSample } from './history.ts';
import { figure, type Figure } from './manoeuvre.ts';

export interface Channel<Of = Sample> {
  /** Ends with its unit. */
  readonly key: string;
  readonly title: string;
  readonly unit: string;
  read(sample: Of): number;
}

/** m/s */
export const KM_PER_HOUR = 1 / 3.6;

function channel<Of = Sample>(
  key: string,
  title: string,
  unit: string,
  read: (of: Of) => number,
): Channel<Of> {
  return { key, title, unit, read };
}

const TIME = channel('time_s', 'Time', 's', (s) => s.time);
export const SPEED = channel('speed_km_per_h', 'Speed', 'km/h', (s) => s.speed / KM_PER_HOUR);
export const ALONG = channel('forward_g', 'Forward acceleration', 'g', (s) => s.along / GRAVITY);
export const ACROSS = channel('lateral_g', 'Lateral acceleration', 'g', (s) => s.across / GRAVITY);
export const UP = channel('vertical_g', 'Vertical acceleration', 'g', (s) => s.up / GRAVITY);
export const HEIGHT = channel('height_mm', 'Body height', 'mm', (s) => 1000 * s.position[2]);
export const ROLL = channel('roll_deg', 'Roll', '°', (s) => s.roll / DEGREE);
export const PITCH = channel('pitch_deg', 'Pitch', '°', (s) => s.pitch / DEGREE);
export const SIDESLIP = channel('sideslip_deg', 'Sideslip', '°', (s) => s.sideslip / DEGREE);
export const STEER = channel('steer_deg', 'Road-wheel angle', '°', (s) => s.steer / DEGREE);
export const YAW_RATE = channel('yaw_rate_deg_per_s', 'Yaw rate', '°/s', (s) => s.yawRate / DEGREE);

export const LOAD = channel<WheelSample>('tyre_load_n', 'Tyre load', 'N', (w) => w.load);
export const DRAG = channel<WheelSample>('tyre_drag_n', 'Rearward tyre force', 'N', (w) => w.drag);
export const STRUT = channel<WheelSample>('strut_force_n', 'Strut force', 'N', (w) => w.strutForce);
export const SLIP = channel<WheelSample>('slip_ratio', 'Slip ratio', '', (w) => w.slipRatio);
export const BUMP = channel<WheelSample>(
  'bump_pct',
  'Bump travel used',
  '%',
  (w) => 100 * w.compression,
);

/** Below this range, in any of the units above, a plot shows a flat line. */
const LEAST_SPAN = 0.05;

function labelOf({ title, unit }: Channel): string {
  return `${title}, ${unit}`;
}

export function plotOf(history: readonly Sample[], y: Channel, x: Channel = TIME): Plot {
  const points = history.map((sample) => [x.read(sample), y.read(sample)] as const);
  return { title: y.title, x: labelOf(x), y: y.unit, series: [{ points }], leastSpan: LEAST_SPAN };
}

export function wheelPlot(
  { wheels }: Vehicle,
  history: readonly Sample[],
  y: Channel<WheelSample>,
  x: Channel = TIME,
): Plot {
  const series = wheels.map(({ label }, i) => ({
    name: label,
    points: history.map((sample) => [x.read(sample), y.read(sample.wheels[i])] as const),
    style: wheels[i].side === 'left' ? ('line' as const) : ('dashed' as const),
  }));
  return { title: y.title, x: labelOf(x), y: y.unit, series, leastSpan: LEAST_SPAN };
}

/** Minus infinity if there is no number among them. */
export function largest(values: readonly number[]): number {
  return values.reduce((most, value) => (value > most ? value : most), -Infinity);
}

/** Forces and accelerations are told by their units. */
function peakFigure({ key, title, unit }: Omit<Channel, 'read'>, peak: number): Figure {
  const isLoad = unit === 'N' || unit === 'g';
  return { ...figure(`peak_${key}`, `Peak ${title.toLowerCase()}`, peak, unit), isLoad };
}

/** The largest size, of either sign. */
export function peakOf(history: readonly Sample[], of: Channel): Figure {
  return peakFigure(of, largest(history.map((sample) => Math.abs(of.read(sample)))));
}

/** The largest value at any wheel. */
export function wheelPeakOf(history: readonly Sample[], of: Channel<WheelSample>): Figure {
  return peakFigure(of, largest(history.flatMap(({ wheels }) => wheels.map(of.read))));
}

export function leastLoad(history: readonly Sample[]): Figure {
  const least = -largest(history.flatMap(({ wheels }) => wheels.map(({ load }) => -load)));
  return { ...figure('least_tyre_load_n', 'Least tyre load', least, 'N'), isLoad: true };
}

/** `y` where `x` first reaches `level`, between the two samples around it; NaN if it never does. */
export function whenReached(
  history: readonly Sample[],
  x: (sample: Sample) => number,
  level: number,
  y: (sample: Sample) => number = TIME.read,
): number {
  const index = history.findIndex((sample) => x(sample) >= level);
  if (index <= 0) return index < 0 ? NaN : y(history[0]);
  const [a, b] = [history[index - 1], history[index]];
  return y(a) + ((level - x(a)) / (x(b) - x(a))) * (y(b) - y(a));
}

/** Of the least-squares line. */
export function slopeOf(xs: readonly number[], ys: readonly number[]): number {
  const [x0, y0] = [mean(xs), mean(ys)];
  return mean(xs.map((x, i) => (x - x0) * (ys[i] - y0))) / mean(xs.map((x) => (x - x0) * (x - x0)));
}
