// Strip charts that scroll in simulated time. Lines differ in dash as well as in colour.

import { DEGREE, GRAVITY } from '../../math/scalar.ts';
import type { Model } from '../../model/model.ts';
import type { Moments } from '../../sim/load-transfer.ts';
import type { Vehicle, Wheel } from '../../vehicle/vehicle.ts';
import { drawing, INK, stroke, trace, type Point, type Sheet } from './canvas.ts';
import { roundUp } from './format.ts';
import { HISTORY_SPAN, type History } from './history.ts';
import { group, label, type Instrument, type Reading } from './instrument.ts';
import { transferAtOneG } from './physics.ts';
import { isTorsion } from './suspension.ts';

interface Series {
  readonly name: string;
  readonly colour: string;
  /** em */
  readonly dash: readonly number[];
  /** In the chart's unit. */
  readonly read: (reading: Reading) => number;
}

interface Chart {
  readonly title: string;
  readonly unit: string;
  readonly series: readonly Series[];
  /** The scale ends at this or more, so that a car at rest does not show magnified noise. */
  readonly least: number;
  readonly signed: boolean;
}

const AXLE_COLOURS = [INK.accent, INK.cool, '#f4f7fa', '#ff8ad0'];
const DASHED = [0.34, 0.22];
const LINE_WIDTH = 0.11;
/** em */
const SCALE_WIDTH = 2.3;
const KEY_HEIGHT = 1.3;
const MARGIN = 0.45;

function strokeSeries({ pen }: Sheet, series: Series, points: readonly Point[]): void {
  trace(pen, points);
  pen.setLineDash(series.dash);
  stroke(pen, series.colour, LINE_WIDTH);
}

function drawKey(sheet: Sheet, series: readonly Series[]): void {
  const pitch = (sheet.width - SCALE_WIDTH) / series.length;
  const [y, sample] = [KEY_HEIGHT / 2, Math.min(1.4, 0.3 * pitch)];
  series.forEach((one, i) => {
    const x = SCALE_WIDTH + i * pitch;
    strokeSeries(sheet, one, [
      [x, y],
      [x + sample, y],
    ]);
    sheet.write(one.name, x + sample + 0.25, y, 'left');
  });
}

function drawChart(sheet: Sheet, chart: Chart, readings: readonly Reading[], now: number): void {
  const { pen, width, height, write } = sheet;
  const values = chart.series.map((series) => readings.map(series.read));
  const highest = roundUp(Math.max(chart.least, ...values.flat().map(Math.abs)));
  const lowest = chart.signed ? -highest : 0;
  const [top, bottom, span] = [KEY_HEIGHT + 0.2, height - MARGIN, width - SCALE_WIDTH];
  const xOf = (time: number): number => width - (span * (now - time)) / HISTORY_SPAN;
  const yOf = (y: number): number => bottom + ((top - bottom) * (y - lowest)) / (highest - lowest);

  pen.fillStyle = INK.well;
  pen.fillRect(SCALE_WIDTH, top, span, bottom - top);
  pen.fillStyle = INK.grid;
  pen.fillRect(SCALE_WIDTH, (top + bottom) / 2, span, 0.06);
  for (let second = Math.floor(now); second > now - HISTORY_SPAN; second--) {
    pen.fillRect(xOf(second), top, 0.05, bottom - top);
  }
  for (const mark of [lowest, (lowest + highest) / 2, highest]) {
    write(String(mark), SCALE_WIDTH - 0.3, yOf(mark), 'right');
  }
  drawKey(sheet, chart.series);

  pen.beginPath();
  pen.rect(SCALE_WIDTH, 0, span, height);
  pen.clip();
  chart.series.forEach((series, s) => {
    const points = readings.map((r, i): Point => [xOf(r.telemetry.time), yOf(values[s][i])]);
    strokeSeries(sheet, series, points);
  });
}

/** Forces and moments as large as `typical` read best in thousands, or else in ones. */
function prefixFor(typical: number): { prefix: string; per: number } {
  return typical >= 500 ? { prefix: 'k', per: 1000 } : { prefix: '', per: 1 };
}

function wheelSeries(wheel: Wheel, read: Series['read']): Series {
  const colour = AXLE_COLOURS[wheel.axle % AXLE_COLOURS.length];
  return {
    name: wheel.label.toUpperCase(),
    colour,
    dash: wheel.side === 'left' ? [] : DASHED,
    read,
  };
}

function travelCharts({ wheels }: Vehicle, model?: Model): Chart[] {
  const kinds = [
    { torsion: false, unit: 'mm', per: 1e-3, least: 50 * wheels[0].tyre.radius },
    { torsion: true, unit: '°', per: DEGREE, least: 2 },
  ];
  return kinds.flatMap(({ torsion, unit, per, least }) => {
    const series = wheels.flatMap((wheel, i) => {
      if (wheel.springJoint === undefined || isTorsion(wheel, model) !== torsion) return [];
      return wheelSeries(wheel, ({ telemetry }) => (telemetry.wheels[i].spring?.travel ?? 0) / per);
    });
    return series.length > 0 ? { title: 'Damper travel', unit, series, least, signed: true } : [];
  });
}

function loadChart({ wheels, mass }: Vehicle): Chart {
  const share = (mass * GRAVITY) / wheels.length;
  const { prefix, per } = prefixFor(share);
  const series = wheels.map((wheel, i) =>
    wheelSeries(wheel, ({ telemetry }) => telemetry.wheels[i].load / per),
  );
  return {
    title: 'Wheel load',
    unit: `${prefix}N`,
    series,
    least: (1.5 * share) / per,
    signed: false,
  };
}

function momentChart(vehicle: Vehicle, title: string, axis: keyof Moments): Chart {
  const typical = transferAtOneG(vehicle);
  const { prefix, per } = prefixFor(typical);
  const series: Series[] = [
    { name: 'Tyres', colour: INK.accent, dash: [], read: (r) => r.readout.measured[axis] / per },
    {
      name: 'Newton-Euler',
      colour: INK.cool,
      dash: DASHED,
      read: (r) => r.readout.predicted[axis] / per,
    },
  ];
  return { title, unit: `${prefix}N·m`, series, least: (0.3 * typical) / per, signed: true };
}

export function plotsPanel(history: History, vehicle: Vehicle, model?: Model): Instrument {
  const charts = [
    ...travelCharts(vehicle, model),
    loadChart(vehicle),
    momentChart(vehicle, 'Roll transfer', 'roll'),
  ];
  const plots = charts.map((chart) =>
    group(
      'hud-chart',
      label(chart.title, chart.unit),
      drawing('plot', `${chart.title} over the last ${HISTORY_SPAN} s`, (sheet, { telemetry }) =>
        drawChart(sheet, chart, history.readings, telemetry.time),
      ),
    ),
  );
  return group('hud-charts', ...plots);
}
