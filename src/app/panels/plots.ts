// Strip charts that scroll in simulated time. Lines differ in dash as well as in colour.

import { DEGREE, GRAVITY } from '../../math/scalar.ts';
import type { Model } from '../../model/model.ts';
import type { Moments } from '../../sim/load-transfer.ts';
import { legendHtml, plotSvg, type Plot, type PlotPoint } from '../../study/report/plot.ts';
import type { Vehicle, Wheel } from '../../vehicle/vehicle.ts';
import { INK } from './canvas.ts';
import { roundUp } from './format.ts';
import { HISTORY_SPAN, type RecentReadings } from './history.ts';
import { group, label, tag, type Instrument, type PanelReading } from './instrument.ts';
import { transferAtOneG } from './physics.ts';
import { isTorsion } from './suspension.ts';

interface Series {
  readonly name: string;
  readonly colour: string;
  readonly style: 'line' | 'dashed';
  /** In the chart's unit. */
  readonly read: (reading: PanelReading) => number;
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
/** Of a chart, in the units of its SVG, in which text is 11.5 high. The style sheet sets its shape. */
const WIDTH = 282;
const SCALE_WIDTH = 32;
const MARGIN = 6;

function plotOf(
  { title, unit, series, least, signed }: Chart,
  history: RecentReadings,
  now: number,
): Plot {
  const start = now - HISTORY_SPAN;
  const readings = history.readings.filter(({ telemetry }) => telemetry.time >= start);
  const lines = series.map(({ read, ...look }) => ({
    ...look,
    points: readings.map((reading): PlotPoint => [reading.telemetry.time, read(reading)]),
  }));
  const highest = roundUp(
    lines.reduce(
      (most, { points }) => Math.max(most, ...points.map((at) => Math.abs(at[1]))),
      least,
    ),
  );
  const lowest = signed ? -highest : 0;
  const seconds = Array.from({ length: HISTORY_SPAN }, (_, i) => Math.floor(now) - i);
  return {
    title,
    x: '',
    y: unit,
    series: lines,
    xAxis: { range: [start, now], ticks: seconds, unlabelled: true },
    yAxis: { range: [lowest, highest], ticks: [lowest, (lowest + highest) / 2, highest] },
  };
}

function stripChart(chart: Chart, history: RecentReadings): Instrument {
  const element = tag('div', 'hud-plot');
  element.setAttribute('role', 'img');
  element.setAttribute('aria-label', `${chart.title} over the last ${HISTORY_SPAN} s`);
  element.innerHTML = `${legendHtml(chart.series)}<svg></svg>`;
  const svg = element.querySelector('svg')!;
  let [height, now] = [0, NaN];

  function draw(): void {
    if (!(height > 0) || Number.isNaN(now)) return;
    const box = { left: SCALE_WIDTH, right: WIDTH, top: MARGIN / 2, bottom: height - MARGIN };
    const well = `<rect x="${box.left}" y="${box.top}" width="${box.right - box.left}" height="${box.bottom - box.top}"/>`;
    svg.innerHTML = well + plotSvg(plotOf(chart, history, now), box);
  }

  // Asking for the size at each paint would lay the page out again for each chart.
  new ResizeObserver(([{ contentRect }]) => {
    height = (WIDTH * contentRect.height) / contentRect.width || 0;
    svg.setAttribute('viewBox', `0 0 ${WIDTH} ${height}`);
    draw();
  }).observe(svg);
  return {
    element,
    paint({ telemetry }) {
      now = telemetry.time;
      draw();
    },
  };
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
    style: wheel.side === 'left' ? 'line' : 'dashed',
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
    {
      name: 'Tyres',
      colour: INK.accent,
      style: 'line',
      read: (r) => r.readout.measured[axis] / per,
    },
    {
      name: 'Newton-Euler',
      colour: INK.cool,
      style: 'dashed',
      read: (r) => r.readout.predicted[axis] / per,
    },
  ];
  return { title, unit: `${prefix}N·m`, series, least: (0.3 * typical) / per, signed: true };
}

export function plotsPanel(history: RecentReadings, vehicle: Vehicle, model?: Model): Instrument {
  const charts = [
    ...travelCharts(vehicle, model),
    loadChart(vehicle),
    momentChart(vehicle, 'Roll transfer', 'roll'),
  ];
  const plots = charts.map((chart) =>
    group('hud-chart', label(chart.title, chart.unit), stripChart(chart, history)),
  );
  return group('hud-charts', ...plots);
}
