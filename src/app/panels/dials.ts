// The two round instruments: the speedometer and the g-g diagram.

import { clamp, DEGREE, GRAVITY } from '../../math/scalar.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import { circle, drawing, fill, INK, stroke, trace, type Point, type Sheet } from './canvas.ts';
import { fixed, roundUp } from './format.ts';
import type { History } from './history.ts';
import { group, label, value, type Instrument, type Reading } from './instrument.ts';

/** km/h in one m/s. */
const KMH = 3.6;
/** rad, clockwise from three o'clock. */
const DIAL_START = 135 * DEGREE;
const DIAL_SWEEP = 270 * DEGREE;
const DIAL_TICKS = 10;
/** g at the rim of the g-g diagram, and s of trail behind its dot. */
const RIM = 1.5;
const TRAIL = 3;

function drawDial({ pen, width, write }: Sheet, speed: number, top: number): void {
  const middle = width / 2;
  const radius = middle - 0.6;
  const at = (share: number, reach: number): Point => {
    const angle = DIAL_START + share * DIAL_SWEEP;
    return [middle + reach * Math.cos(angle), middle + reach * Math.sin(angle)];
  };
  const arc = (share: number, colour: string): void => {
    pen.beginPath();
    pen.arc(middle, middle, radius, DIAL_START, DIAL_START + share * DIAL_SWEEP);
    stroke(pen, colour, 0.5);
  };
  const share = clamp(speed / top, 0, 1);
  arc(1, INK.grid);
  arc(share, INK.accent);
  for (let tick = 0; tick <= DIAL_TICKS; tick++) {
    const mark = tick / DIAL_TICKS;
    trace(pen, [at(mark, radius - 0.45), at(mark, radius - 0.8)]);
    stroke(pen, INK.dim, 0.08);
    if (tick % 2 === 0)
      write(String(+(mark * top).toFixed(1)), ...at(mark, radius - 1.6), 'center');
  }
  trace(pen, [at(share, radius + 0.45), at(share, radius - 0.8)]);
  stroke(pen, INK.bright, 0.2);
}

export function speedometer(vehicle: Vehicle): Instrument {
  const top = roundUp(Math.max(1, KMH * vehicle.drive.topSpeed));
  const speedOf = ({ telemetry }: Reading): number => KMH * Math.abs(telemetry.speed);
  const digits = top < 20 ? 1 : 0;
  const isReversing = (reading: Reading): boolean =>
    reading.telemetry.speed < 0 && Number(fixed(speedOf(reading), digits)) > 0;
  return group(
    'hud-round hud-speed',
    drawing('dial', 'Speedometer', (sheet, reading) => drawDial(sheet, speedOf(reading), top)),
    value('speed', (reading) => fixed(speedOf(reading), digits), 'hud-digits'),
    label('km/h'),
    value('direction', (reading) => (isReversing(reading) ? 'R' : ''), 'hud-flag'),
  );
}

function drawGg({ pen, width, write }: Sheet, readings: readonly Reading[], now: Reading): void {
  const middle = width / 2;
  const perG = (middle - 0.3) / RIM;
  // The dot goes where the car is pushed: up under power, left in a left turn.
  const pointOf = ({ readout }: Reading): Point => {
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

export function ggDiagram(history: History): Instrument {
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
