// The simulation's account of itself: load transfer by two routes, loop error and cost.

import { clamp, GRAVITY } from '../../math/scalar.ts';
import type { Moments } from '../../sim/load-transfer.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import { circle, drawing, fill, INK, stroke, trace } from './canvas.ts';
import { digitsFor, fixed, significant } from './format.ts';
import { group, label, tag, value, type Instrument, type PanelReading } from './instrument.ts';

const MICRO = 1e-6;

/** N·m, the load transfer at 1 g: the measure of what is large for this car. */
export function transferAtOneG(vehicle: Vehicle): number {
  return vehicle.mass * GRAVITY * vehicle.com[2];
}

/** A bar from the middle for the measured moment, and a dot where it is predicted to end. */
function balanceBar(
  axis: keyof Moments,
  ends: readonly [string, string],
  full: number,
): Instrument {
  const description = `Load transfer in ${axis}, measured and predicted`;
  return drawing('balance', description, ({ pen, width, height, write }, { readout }) => {
    const [margin, y] = [3, height / 2];
    const xOf = (moment: number): number =>
      width / 2 + (width / 2 - margin) * clamp(moment / full, -1, 1);
    const bar = (from: number, to: number, colour: string): void => {
      trace(pen, [
        [xOf(from), y],
        [xOf(to), y],
      ]);
      stroke(pen, colour, 0.5);
    };
    write(ends[0], 0, y, 'left');
    write(ends[1], width, y, 'right');
    bar(-full, full, INK.grid);
    bar(0, readout.measured[axis], INK.accent);
    pen.fillStyle = INK.dim;
    pen.fillRect(width / 2 - 0.04, 0, 0.08, height);
    circle(pen, [xOf(readout.predicted[axis]), y], 0.3);
    fill(pen, INK.cool);
    stroke(pen, '#10161d', 0.1);
  });
}

function figure(title: string, unit: string, shown: Instrument): Instrument {
  return group('hud-line', label(title, unit), shown);
}

export function costsPanel(): Instrument {
  const inMicro = (name: string, read: (r: PanelReading) => number): Instrument =>
    value(name, (reading) => significant(read(reading) / MICRO));

  const loopError = inMicro('loopError', ({ telemetry }) => telemetry.loopError);
  const worstError = inMicro('maxLoopError', ({ telemetry }) => telemetry.maxLoopError);
  const stepCost = inMicro('stepCost', ({ pace }) => pace.stepCost);
  const realTime = value('realTimeFactor', ({ pace }) => fixed(pace.realTimeFactor, 2));
  return group(
    'hud-costs',
    figure('Loop error', 'µm', loopError),
    figure('Step', 'µs', stepCost),
    figure('Worst', 'µm', worstError),
    figure('Real time', '×', realTime),
  );
}

export function physicsPanel(vehicle: Vehicle): Instrument {
  const full = 1.5 * transferAtOneG(vehicle);
  const digits = digitsFor(full);
  const moments = (title: string, axis: keyof Moments): Instrument =>
    group(
      'hud-moments',
      label(title, 'N·m'),
      value(`${axis}.measured`, ({ readout }) => fixed(readout.measured[axis], digits)),
      value(`${axis}.predicted`, ({ readout }) => fixed(readout.predicted[axis], digits)),
    );
  return group(
    'hud-physics',
    group(
      'hud-transfer',
      group(
        'hud-moments',
        label('Load transfer'),
        tag('span', 'hud-key hud-measured', 'Tyres'),
        tag('span', 'hud-key hud-predicted', 'Newton-Euler'),
      ),
      moments('Roll', 'roll'),
      balanceBar('roll', ['left', 'right'], full),
      moments('Pitch', 'pitch'),
      balanceBar('pitch', ['rear', 'front'], full),
    ),
    costsPanel(),
  );
}
