// The two round instruments: the speedometer and the g-g diagram.

import { clamp, DEGREE, GRAVITY } from '../../math/scalar.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import {
  circle,
  drawing,
  fill,
  INK,
  stroke,
  trace,
  type CanvasPoint,
  type Sheet,
} from './canvas.ts';
import { fixed, roundUp } from './format.ts';
import type { RecentReadings } from './history.ts';
import { group, label, value, type Instrument, type PanelReading } from './instrument.ts';

/** km/h in one m/s. */
const KMH = 3.6;
/** rad, clockwise from three o'clock. */
const DIAL_START = 135 * DEGREE;
const DIAL_SWEEP = 270 * DEGREE;
const DIAL_TICKS = 10;
/** Of the rev limit: where the red begins. */
const RED_LINE = 0.92;
const RED = '#ff5040';
/** g at the rim of the g-g diagram, and s of trail behind its dot. */
const RIM = 1.5;
const TRAIL = 3;

interface Scale {
  readonly top: number;
  readonly ticks: number;
  /** Every this many ticks has a number. */
  readonly stride: number;
  readonly red?: number;
}

function drawDial({ pen, width, write }: Sheet, amount: number, scale: Scale): void {
  const { top, ticks, stride, red = top } = scale;
  const middle = width / 2;
  const radius = middle - 0.6;
  const at = (share: number, reach: number): CanvasPoint => {
    const angle = DIAL_START + share * DIAL_SWEEP;
    return [middle + reach * Math.cos(angle), middle + reach * Math.sin(angle)];
  };
  const arc = (from: number, to: number, colour: string): void => {
    pen.beginPath();
    pen.arc(middle, middle, radius, DIAL_START + from * DIAL_SWEEP, DIAL_START + to * DIAL_SWEEP);
    stroke(pen, colour, 0.5);
  };
  const share = clamp(amount / top, 0, 1);
  arc(0, 1, INK.grid);
  arc(red / top, 1, RED);
  arc(0, share, amount > red ? RED : INK.accent);
  for (let tick = 0; tick <= ticks; tick++) {
    const mark = tick / ticks;
    trace(pen, [at(mark, radius - 0.45), at(mark, radius - 0.8)]);
    stroke(pen, INK.dim, 0.08);
    if (tick % stride === 0)
      write(String(+(mark * top).toFixed(1)), ...at(mark, radius - 1.6), 'center');
  }
  trace(pen, [at(share, radius + 0.45), at(share, radius - 0.8)]);
  stroke(pen, INK.bright, 0.2);
}

/** The dial is in thousands of rev/min. */
function revCounter(limitRpm: number): Instrument[] {
  const top = roundUp(limitRpm / 1000);
  const ticks = Number.isInteger(top) && top <= 15 ? top : DIAL_TICKS;
  const stride = ticks > 8 ? 2 + (ticks % 2) : 1;
  const scale = { top, ticks, stride, red: (RED_LINE * limitRpm) / 1000 };
  const rpmOf = ({ telemetry }: PanelReading): number => Math.abs(telemetry.driveline?.rpm ?? 0);
  const gearOf = ({ telemetry }: PanelReading): string => {
    const gear = telemetry.driveline?.gear ?? 1;
    return gear < 0 ? 'R' : String(gear);
  };
  return [
    drawing('dial', 'Rev counter', (sheet, now) => drawDial(sheet, rpmOf(now) / 1000, scale)),
    value('gear', gearOf, 'hud-gear'),
    value('rpm', (reading) => `${10 * Math.round(rpmOf(reading) / 10)} rpm`, 'hud-revs'),
  ];
}

/** With an engine or a motor, the dial counts its revs, and the speed is in figures only. */
export function speedometer(vehicle: Vehicle): Instrument {
  const top = roundUp(Math.max(1, KMH * vehicle.drive.topSpeed));
  const speedOf = ({ telemetry }: PanelReading): number => KMH * Math.abs(telemetry.speed);
  const digits = top < 20 ? 1 : 0;
  const isReversing = (reading: PanelReading): boolean =>
    reading.telemetry.speed < 0 && Number(fixed(speedOf(reading), digits)) > 0;
  const speed = [
    value('speed', (reading) => fixed(speedOf(reading), digits), 'hud-digits'),
    label('km/h'),
  ];
  const { engine, motor } = vehicle.driveline ?? {};
  const limitRpm = (engine ?? motor)?.limitRpm;
  if (limitRpm !== undefined)
    return group('hud-round hud-speed hud-geared', ...revCounter(limitRpm), ...speed);
  const scale = { top, ticks: DIAL_TICKS, stride: 2 };
  return group(
    'hud-round hud-speed',
    drawing('dial', 'Speedometer', (sheet, reading) => drawDial(sheet, speedOf(reading), scale)),
    ...speed,
    value('direction', (reading) => (isReversing(reading) ? 'R' : ''), 'hud-flag'),
  );
}

function drawGg(
  { pen, width, write }: Sheet,
  readings: readonly PanelReading[],
  now: PanelReading,
): void {
  const middle = width / 2;
  const perG = (middle - 0.3) / RIM;
  // The dot goes where the car is pushed: up under power, left in a left turn.
  const pointOf = ({ readout }: PanelReading): CanvasPoint => {
    const [ahead, left] = readout.acceleration;
    const size = perG / Math.max(GRAVITY, Math.hypot(ahead, left) / RIM);
    return [middle - left * size, middle - ahead * size];
  };
  for (const ring of [0.5, 1]) {
    circle(pen, [middle, middle], ring * perG);
    stroke(pen, ring === 1 ? INK.dim : INK.grid, 0.06);
  }
  pen.fillStyle = INK.grid;
  pen.fillRect(0, middle - 0.03, width, 0.06);
  pen.fillRect(middle - 0.03, 0, 0.06, width);
  write('1 g', middle + 0.72 * perG, middle - 0.9 * perG, 'left');
  write('drive', middle, middle - 1.27 * perG, 'center');
  write('brake', middle, middle + 1.27 * perG, 'center');

  for (let i = 1; i < readings.length; i++) {
    const freshness = 1 - (now.telemetry.time - readings[i].telemetry.time) / TRAIL;
    if (freshness <= 0) continue;
    pen.globalAlpha = freshness;
    trace(pen, [pointOf(readings[i - 1]), pointOf(readings[i])]);
    stroke(pen, INK.accent, 0.13);
  }
  pen.globalAlpha = 1;
  circle(pen, pointOf(now), 0.32);
  fill(pen, INK.bright);
}

export function ggDiagram(history: RecentReadings): Instrument {
  const figure = (title: string, name: string, axis: number): Instrument =>
    group(
      'hud-line',
      label(title, 'g'),
      value(name, ({ readout }) => fixed(readout.acceleration[axis] / GRAVITY, 2)),
    );
  return group(
    'hud-grip',
    group(
      'hud-round',
      drawing('gg', 'g-g diagram', (sheet, now) => drawGg(sheet, history.readings, now)),
    ),
    group('hud-pill', figure('Lon', 'longitudinal', 0), figure('Lat', 'lateral', 1)),
  );
}
