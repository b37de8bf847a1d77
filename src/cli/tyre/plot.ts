// A tyre's curves as one SVG: four charts, with the point that was asked for marked on each.

import { DEGREE } from '../../math/scalar.ts';
import { PLOT_STYLE, plotSvg, type PlotPoint, type Series } from '../../study/report/plot.ts';
import { escapeHtml } from '../../study/report/text.ts';
import type { SteadySlips, SteadyTyre } from '../../vehicle/tyre/steady.ts';

interface Chart {
  readonly title: string;
  readonly across: string;
  readonly curves: readonly Series[];
  readonly mark: PlotPoint;
}

/** px */
const PAGE = { width: 1040, height: 800, top: 76 };
const CELL = { width: 510, height: 356, left: 76, top: 44 };
const BOX = { left: 0, right: 424, top: 0, bottom: 252 };
const COLOURS = ['#8fbcec', '#1565d8', '#0b2d5c'];
const MARK_COLOUR = '#f26a0f';
const LOAD_FACTORS = [0.5, 1, 1.5];
const SAMPLES = 240;
const STYLE = `${PLOT_STYLE}
svg text { font-size: 12px } svg .line { stroke-width: 2 } svg .dots { stroke-width: 10; opacity: 1 }
svg .title, svg .heading { font-size: 14px; font-weight: 600; fill: #17202b }
svg .heading { font-size: 20px } svg .point { font-size: 14px }`;

/** XML has no way to write a control character. */
function escape(text: string): string {
  return escapeHtml(text.replace(/\p{Cc}/gu, ' '));
}

/** From -`most` to `most`, closer together near 0, where the curves are steep. */
function sweep(most: number, point: (x: number) => PlotPoint): PlotPoint[] {
  const places = Array.from({ length: SAMPLES + 1 }, (_, i) => (2 * i) / SAMPLES - 1);
  return places
    .map((t) => point(most * t * Math.abs(t)))
    .filter(([x, y]) => Number.isFinite(x + y));
}

function chartsOf(tyre: SteadyTyre, slips: SteadySlips): Chart[] {
  const here = tyre(slips);
  const angle = slips.slipAngle / DEGREE;
  const mostRatio = Math.max(1, Math.abs(slips.slipRatio));
  const mostAngle = Math.max(20, Math.abs(angle));
  const byLoad = (curve: (load: number) => PlotPoint[]): Chart['curves'] =>
    LOAD_FACTORS.map((factor) => factor * slips.load).map((load) => ({
      name: `${Number(load.toPrecision(4))} N`,
      points: curve(load),
    }));
  const againstAngle = (title: string, key: 'fy' | 'mz'): Chart => ({
    title,
    across: 'slip angle, °',
    curves: byLoad((load) =>
      sweep(mostAngle, (x) => [x, tyre({ ...slips, load, slipAngle: x * DEGREE })[key]]),
    ),
    mark: [angle, here[key]],
  });
  const main = angle || 4;
  const combined = [main / 2, main, Math.sign(main) * Math.min(2 * Math.abs(main), 90)].map(
    (degrees) => ({
      name: `${Number(degrees.toPrecision(3))}°`,
      points: sweep(1, (slipRatio) => {
        const { fx, fy } = tyre({ ...slips, slipRatio, slipAngle: degrees * DEGREE });
        return [fx, fy];
      }),
    }),
  );
  return [
    {
      title: 'Fx, N',
      across: 'slip ratio',
      curves: byLoad((load) =>
        sweep(mostRatio, (x) => [x, tyre({ ...slips, load, slipRatio: x }).fx]),
      ),
      mark: [slips.slipRatio, here.fx],
    },
    againstAngle('Fy, N', 'fy'),
    {
      title: 'Fy in combined slip, N',
      across: 'Fx, N',
      curves: combined,
      mark: [here.fx, here.fy],
    },
    againstAngle('Mz, N·m', 'mz'),
  ];
}

function drawChart({ title, across, curves, mark }: Chart, index: number): string {
  const series: Series[] = [
    ...curves.map((curve, i) => ({ ...curve, colour: COLOURS[i] })),
    { points: [mark], style: 'dots', colour: MARK_COLOUR },
  ];
  const keys = curves.map(({ name }, i) => {
    const x = BOX.right - 80 * (curves.length - i) + 10;
    return `<path d="M${x} -18h16" stroke="${COLOURS[i]}"/><text x="${x + 21}" y="-14">${name}</text>`;
  });
  const left = CELL.left + CELL.width * (index % 2);
  const top = PAGE.top + CELL.top + CELL.height * Math.floor(index / 2);
  return [
    `<g transform="translate(${left} ${top})">`,
    `<text y="-14" class="title">${title}</text>`,
    ...keys,
    plotSvg({ title, x: across, y: '', series, mostSteps: 11 }, BOX),
    '</g>',
  ].join('\n');
}

/** `point` says `slips` in words. */
export function plotTyre(
  title: string,
  point: string,
  tyre: SteadyTyre,
  slips: SteadySlips,
): string {
  const { width, height } = PAGE;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="system-ui, sans-serif">`,
    `<title>${escape(title)}</title>`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    `<text x="${CELL.left}" y="40" class="heading">${escape(title)}</text>`,
    `<circle cx="${CELL.left + 5}" cy="59" r="5" fill="${MARK_COLOUR}"/>`,
    `<text x="${CELL.left + 17}" y="64" class="point">${escape(point)}</text>`,
    `<style>${STYLE}</style>`,
    ...chartsOf(tyre, slips).map(drawChart),
    '</svg>\n',
  ].join('\n');
}
