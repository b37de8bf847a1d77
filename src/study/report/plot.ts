// A plot as SVG. Reports hold no script, so that they print and open anywhere.

import { roundStep, stepsBetween } from '../../kinematics/curves/curves.ts';
import { escapeHtml } from './text.ts';

export type Point = readonly [x: number, y: number];

export interface Series {
  /** Shown in the plot's legend, if it has one. */
  readonly name?: string;
  /** A line is broken at a point that is not finite. */
  readonly points: readonly Point[];
  readonly style?: 'line' | 'dashed' | 'dots';
  /** A place in the palette; by default the series' own. */
  readonly colour?: number;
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
}

const PALETTE = ['#1565d8', '#e8590c', '#2b9348', '#9c36b5', '#0c8599', '#c2255c', '#9a7b00'];
const [WIDTH, HEIGHT] = [400, 250];
const [LEFT, RIGHT, TOP, BOTTOM] = [52, WIDTH - 14, 10, HEIGHT - 40];
/** Long histories keep the least and the greatest y of each of this many stretches. */
const MOST_STRETCHES = 400;

function colourOf(index: number): string {
  return PALETTE[index % PALETTE.length];
}

interface Scale {
  readonly ticks: readonly { readonly at: number; readonly label: string }[];
  place(value: number): number;
}

function scaleOf(values: readonly number[], ends: Point, margin: number, leastSpan = 0): Scale {
  const least = values.reduce((a, b) => Math.min(a, b));
  const most = values.reduce((a, b) => Math.max(a, b));
  const middle = (least + most) / 2;
  const span = Math.max(most - least, leastSpan, 1e-4 * Math.abs(middle)) * (1 + 2 * margin) || 1;
  const low = middle - span / 2;
  const place = (value: number): number => ends[0] + ((value - low) / span) * (ends[1] - ends[0]);
  const step = roundStep(span / 7);
  const ticks = stepsBetween(Math.ceil(low / step - 1e-9) * step, low + span, step).map(
    (value) => ({
      at: place(value),
      label: String(Number((Math.round(value / step) * step).toPrecision(10)) + 0).replace(
        '-',
        '−',
      ),
    }),
  );
  return { ticks, place };
}

function logScaleOf(values: readonly number[], ends: Point, margin: number): Scale {
  const logs = values.map(Math.log10);
  const linear = scaleOf(logs, ends, margin, 1);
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

function isDrawn([x, y]: Point): boolean {
  return Number.isFinite(x) && Number.isFinite(y);
}

function thinned(points: readonly Point[]): readonly Point[] {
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
  const at = (point: Point): string =>
    `${x.place(point[0]).toFixed(1)} ${y.place(point[1]).toFixed(1)}`;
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

function gridSvg(x: Scale, y: Scale): string {
  const rule = (label: string, path: string): string =>
    `<path class="${label === '0' ? 'zero' : 'grid'}" d="${path}"/>`;
  return [
    ...x.ticks.flatMap(({ at, label }) => [
      rule(label, `M${at.toFixed(1)} ${TOP}V${BOTTOM}`),
      `<text x="${at.toFixed(1)}" y="${BOTTOM + 15}" text-anchor="middle">${label}</text>`,
    ]),
    ...y.ticks.flatMap(({ at, label }) => [
      rule(label, `M${LEFT} ${at.toFixed(1)}H${RIGHT}`),
      `<text x="${LEFT - 6}" y="${(at + 4).toFixed(1)}" text-anchor="end">${label}</text>`,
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

/** A `<figure>`, or nothing if there is no point to draw. `REPORT_STYLE` styles it. */
export function plotHtml(plot: Plot): string {
  const drawn = plot.series.flatMap(({ points }) => points.filter(isDrawn));
  if (drawn.length === 0) return '';
  const dotted = plot.series.some(({ style }) => style === 'dots');
  const [xs, ys] = [0, 1].map((axis) => drawn.map((point) => point[axis]));
  const x = (plot.log ? logScaleOf : scaleOf)(xs, [LEFT, RIGHT], dotted ? 0.04 : 0);
  const y = (plot.log === 'both' ? logScaleOf : scaleOf)(ys, [BOTTOM, TOP], 0.06, plot.leastSpan);
  const title = escapeHtml(plot.title);
  return [
    `<figure><figcaption>${title} <small>${plot.y && `(${escapeHtml(plot.y)})`}</small></figcaption>`,
    `<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${title}">`,
    gridSvg(x, y),
    ...plot.series.map((series, i) => seriesSvg(series, colourOf(series.colour ?? i), x, y)),
    `<text x="${(LEFT + RIGHT) / 2}" y="${HEIGHT - 6}" text-anchor="middle">${escapeHtml(plot.x)}</text>`,
    `</svg>${legendHtml(plot.series)}</figure>`,
  ].join('');
}
