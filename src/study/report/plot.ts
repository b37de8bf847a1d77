// The plotter: SVG as text, for reports, a tyre's curves and the page. It needs no DOM, and what it
// draws needs no script, so that a report prints and opens anywhere.

import { roundStep, stepsBetween } from '../../kinematics/curves/curves.ts';
import { escapeHtml } from './text.ts';

export type PlotPoint = readonly [x: number, y: number];

export interface Series {
  /** Shown in the plot's legend, if it has one. */
  readonly name?: string;
  /** A line is broken at a point that is not finite. */
  readonly points: readonly PlotPoint[];
  readonly style?: 'line' | 'dashed' | 'dots';
  /** A CSS colour or a place in the palette; by default the series' own place. */
  readonly colour?: number | string;
}

/** An axis that stays as given, whatever the points. They must lie within its range. */
interface Axis {
  readonly range: PlotPoint;
  readonly ticks: readonly number[];
  readonly unlabelled?: boolean;
}

export interface Plot {
  readonly title: string;
  /** What each axis shows, with its unit. */
  readonly x: string;
  readonly y: string;
  readonly series: readonly Series[];
  /** The least range of y, so that a constant's rounding noise does not fill the plot. */
  readonly leastSpan?: number;
  /** The axes that are logarithmic. Their values must be positive. */
  readonly log?: 'x' | 'both';
  /** Between the ticks of a linear axis; 7 by default. */
  readonly mostSteps?: number;
  readonly xAxis?: Axis;
  readonly yAxis?: Axis;
}

/** Where the grid lies in an SVG. Labels take 40 units below it and about 50 to its left. */
export interface PlotBox {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

/** For a light background. The page has styles of its own. */
export const PLOT_STYLE = `
svg text { font-size: 11.5px; fill: #566070 }
svg path { fill: none; stroke-width: 1.8; stroke-linejoin: round }
svg .dashed { stroke-dasharray: 6 4 } svg .dots { stroke-width: 6; stroke-linecap: round; opacity: .8 }
svg .grid { stroke: #e8ebef; stroke-width: 1 } svg .zero { stroke: #aab2bf; stroke-width: 1 }`;

const PALETTE = ['#1565d8', '#e8590c', '#2b9348', '#9c36b5', '#0c8599', '#c2255c', '#9a7b00'];
const [WIDTH, HEIGHT] = [400, 250];
const FIGURE_BOX: PlotBox = { left: 52, right: WIDTH - 14, top: 10, bottom: HEIGHT - 40 };
/** Long histories keep the least and the greatest y of each of this many stretches. */
const MOST_STRETCHES = 400;

function colourOf(colour: number | string): string {
  return typeof colour === 'string' ? colour : PALETTE[colour % PALETTE.length];
}

interface Scale {
  readonly ticks: readonly { readonly at: number; readonly label: string }[];
  place(value: number): number;
}

function axisScale({ range: [low, high], ticks, unlabelled }: Axis, ends: PlotPoint): Scale {
  const place = (value: number): number =>
    ends[0] + ((value - low) / (high - low)) * (ends[1] - ends[0]);
  const labelOf = (value: number): string =>
    unlabelled ? '' : String(Number(value.toPrecision(10)) + 0).replace('-', '−');
  return { ticks: ticks.map((value) => ({ at: place(value), label: labelOf(value) })), place };
}

function scaleOf(
  values: readonly number[],
  ends: PlotPoint,
  margin: number,
  { leastSpan = 0, mostSteps = 7 }: Pick<Plot, 'leastSpan' | 'mostSteps'>,
): Scale {
  const least = values.reduce((a, b) => Math.min(a, b));
  const most = values.reduce((a, b) => Math.max(a, b));
  const middle = (least + most) / 2;
  const span = Math.max(most - least, leastSpan, 1e-4 * Math.abs(middle)) * (1 + 2 * margin) || 1;
  const low = middle - span / 2;
  const step = roundStep(span / mostSteps);
  const ticks = stepsBetween(Math.ceil(low / step - 1e-9) * step, low + span, step).map(
    (value) => Math.round(value / step) * step,
  );
  return axisScale({ range: [low, low + span], ticks }, ends);
}

function logScaleOf(values: readonly number[], ends: PlotPoint, margin: number): Scale {
  const logs = values.map(Math.log10);
  const linear = scaleOf(logs, ends, margin, { leastSpan: 1 });
  const place = (value: number): number => linear.place(Math.log10(value));
  const [least, most] = [Math.floor(Math.min(...logs)) - 1, Math.ceil(Math.max(...logs))];
  const ticks = stepsBetween(least, most, Math.ceil((most - least) / 9))
    .flatMap((power) => (most - least > 5 ? [1] : [1, 2, 5]).map((digit) => `${digit}e${power}`))
    .map((text) => ({
      at: place(Number(text)),
      label: /e-?[0-3]$/.test(text) ? String(Number(text)) : text,
    }))
    .filter(({ at }) => (at - ends[0]) * (at - ends[1]) < 1);
  return { ticks, place };
}

/** Several times as fast as `toFixed`, which tells in a live chart. */
function tenths(value: number): number {
  return Math.round(10 * value) / 10;
}

function isDrawn(point: PlotPoint): boolean {
  return Number.isFinite(point[0]) && Number.isFinite(point[1]);
}

function thinned(points: readonly PlotPoint[]): readonly PlotPoint[] {
  const size = Math.ceil(points.length / MOST_STRETCHES);
  if (size <= 2) return points;
  return stepsBetween(0, points.length - 1, size).flatMap((start) => {
    const stretch = points.slice(start, start + size);
    const low = stretch.reduce((a, b) => (b[1] < a[1] ? b : a));
    const high = stretch.reduce((a, b) => (b[1] > a[1] ? b : a));
    return stretch.filter((point) => point === low || point === high);
  });
}

function seriesSvg({ points, style }: Series, colour: string, x: Scale, y: Scale): string {
  const at = (point: PlotPoint): string =>
    `${tenths(x.place(point[0]))} ${tenths(y.place(point[1]))}`;
  if (style === 'dots' || points.length === 1) {
    const dots = points.filter(isDrawn).map((point) => `M${at(point)}h0`);
    return `<path class="dots" stroke="${colour}" d="${dots.join('')}"/>`;
  }
  const moves = thinned(points).map((point, i, all) => {
    if (!isDrawn(point)) return '';
    return `${i > 0 && isDrawn(all[i - 1]) ? 'L' : 'M'}${at(point)}`;
  });
  return `<path class="${style ?? 'line'}" stroke="${colour}" d="${moves.join('')}"/>`;
}

function gridSvg(x: Scale, y: Scale, { left, right, top, bottom }: PlotBox): string {
  const rule = (label: string, path: string): string =>
    `<path class="${label === '0' ? 'zero' : 'grid'}" d="${path}"/>`;
  return [
    ...x.ticks.flatMap(({ at, label }) => [
      rule(label, `M${tenths(at)} ${top}V${bottom}`),
      label && `<text x="${tenths(at)}" y="${bottom + 15}" text-anchor="middle">${label}</text>`,
    ]),
    ...y.ticks.flatMap(({ at, label }) => [
      rule(label, `M${left} ${tenths(at)}H${right}`),
      label && `<text x="${left - 6}" y="${tenths(at + 4)}" text-anchor="end">${label}</text>`,
    ]),
  ].join('');
}

export function legendHtml(entries: readonly Pick<Series, 'name' | 'colour' | 'style'>[]): string {
  const items = entries.flatMap(({ name, colour, style = 'line' }, i) =>
    name === undefined
      ? []
      : `<span><i class="${style}" style="color:${colourOf(colour ?? i)}"></i>${escapeHtml(name)}</span>`,
  );
  return items.length > 0 ? `<p class="legend">${items.join('')}</p>` : '';
}

function hasPoints({ series }: Plot): boolean {
  return series.some(({ points }) => points.some(isDrawn));
}

/** The grid, its labels and the series, to go inside an `<svg>`. Empty if there is no point. */
export function plotSvg(plot: Plot, box: PlotBox): string {
  if (!hasPoints(plot)) return '';
  const { series, log, mostSteps, xAxis, yAxis } = plot;
  const valuesOn = (axis: number): number[] =>
    series.flatMap(({ points }) => points.filter(isDrawn).map((point) => point[axis]));
  const margin = series.some(({ style }) => style === 'dots') ? 0.04 : 0;
  const [across, up]: PlotPoint[] = [
    [box.left, box.right],
    [box.bottom, box.top],
  ];
  const x = xAxis
    ? axisScale(xAxis, across)
    : (log ? logScaleOf : scaleOf)(valuesOn(0), across, margin, { mostSteps });
  const y = yAxis
    ? axisScale(yAxis, up)
    : (log === 'both' ? logScaleOf : scaleOf)(valuesOn(1), up, 0.06, plot);
  return [
    gridSvg(x, y, box),
    ...series.map((one, i) => seriesSvg(one, colourOf(one.colour ?? i), x, y)),
    plot.x &&
      `<text x="${(box.left + box.right) / 2}" y="${box.bottom + 34}" text-anchor="middle">${escapeHtml(plot.x)}</text>`,
  ].join('');
}

/** A `<figure>` with its title and legend, or nothing if there is no point to draw. */
export function plotHtml(plot: Plot): string {
  if (!hasPoints(plot)) return '';
  const title = escapeHtml(plot.title);
  return [
    `<figure><figcaption>${title} <small>${plot.y && `(${escapeHtml(plot.y)})`}</small></figcaption>`,
    `<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${title}">`,
    plotSvg(plot, FIGURE_BOX),
    `</svg>${legendHtml(plot.series)}</figure>`,
  ].join('');
}
