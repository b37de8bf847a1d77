// A tyre's curves as one SVG: four charts, with the point that was asked for marked on each.

import { DEGREE } from '../../math/scalar.ts';
import type { Slips, SteadyTyre } from '../../vehicle/tyre/steady.ts';

type Point = readonly [x: number, y: number];

interface Chart {
  readonly title: string;
  readonly across: string;
  readonly curves: readonly { readonly label: string; readonly points: Point[] }[];
  readonly mark: Point;
}

/** px */
const PAGE = { width: 1040, height: 800, top: 76 };
const CELL = { width: 510, height: 356, left: 76, top: 44 };
const PLOT = { width: 424, height: 252 };
const COLOURS = ['#8fbcec', '#1565d8', '#0b2d5c'];
const MARK_COLOUR = '#f26a0f';
const LOAD_FACTORS = [0.5, 1, 1.5];
const SAMPLES = 240;

function escape(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ').replace(/[&<>]/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

/** From -`most` to `most`, closer together near 0, where the curves are steep. */
function sweep(most: number, point: (x: number) => Point): Point[] {
  const places = Array.from({ length: SAMPLES + 1 }, (_, i) => (2 * i) / SAMPLES - 1);
  return places
    .map((t) => point(most * t * Math.abs(t)))
    .filter(([x, y]) => Number.isFinite(x + y));
}

function chartsOf(tyre: SteadyTyre, slips: Slips): Chart[] {
  const here = tyre(slips);
  const angle = slips.slipAngle / DEGREE;
  const mostRatio = Math.max(1, Math.abs(slips.slipRatio));
  const mostAngle = Math.max(20, Math.abs(angle));
  const byLoad = (curve: (load: number) => Point[]): Chart['curves'] =>
    LOAD_FACTORS.map((factor) => factor * slips.load).map((load) => ({
      label: `${Number(load.toPrecision(4))} N`,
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
      label: `${Number(degrees.toPrecision(3))}°`,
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

/** Round numbers that span the values and 0. */
function ticksFor(values: readonly number[]): number[] {
  const [least, most] = [Math.min(0, ...values), Math.max(0, ...values)];
  if (most - least < 1e-9) return [-1, 0, 1];
  const rough = (most - least) / 8;
  const decade = 10 ** Math.floor(Math.log10(rough));
  const step = decade * ([1, 2, 2.5, 5].find((factor) => factor * decade >= rough) ?? 10);
  const first = Math.floor(least / step + 1e-9);
  const count = Math.ceil(most / step - 1e-9) - first + 1;
  return Array.from({ length: count }, (_, i) => Number(((first + i) * step).toPrecision(6)));
}

function drawChart({ title, across, curves, mark }: Chart, index: number): string {
  const all = [mark, ...curves.flatMap(({ points }) => points)];
  const [xTicks, yTicks] = [0, 1].map((axis) => ticksFor(all.map((point) => point[axis])));
  const share = (ticks: number[], value: number): number =>
    (value - ticks[0]) / (ticks.at(-1)! - ticks[0]);
  const x = (value: number): string => (PLOT.width * share(xTicks, value)).toFixed(1);
  const y = (value: number): string => (PLOT.height * (1 - share(yTicks, value))).toFixed(1);
  const rule = (tick: number, path: string): string =>
    `<path d="${path}" stroke="${tick === 0 ? '#8a93a0' : '#e4e8ee'}"/>`;
  const label = (tick: number): string => String(tick).replace('-', '−');

  const grid = [
    ...xTicks.map((tick) => rule(tick, `M${x(tick)} 0v${PLOT.height}`)),
    ...yTicks.map((tick) => rule(tick, `M0 ${y(tick)}h${PLOT.width}`)),
    ...xTicks.map(
      (tick) =>
        `<text x="${x(tick)}" y="${PLOT.height + 18}" text-anchor="middle">${label(tick)}</text>`,
    ),
    ...yTicks.map(
      (tick) => `<text x="-8" y="${y(tick)}" dy="4" text-anchor="end">${label(tick)}</text>`,
    ),
  ];
  const lines = curves.flatMap((curve, i) => {
    const pen = `fill="none" stroke="${COLOURS[i]}" stroke-width="2" stroke-linejoin="round"`;
    const key = PLOT.width - 80 * (curves.length - i) + 10;
    return [
      `<polyline points="${curve.points.map(([a, b]) => `${x(a)},${y(b)}`).join(' ')}" ${pen}/>`,
      `<path d="M${key} -18h16" ${pen}/><text x="${key + 21}" y="-14">${curve.label}</text>`,
    ];
  });
  const left = CELL.left + CELL.width * (index % 2);
  const top = PAGE.top + CELL.top + CELL.height * Math.floor(index / 2);
  return [
    `<g transform="translate(${left} ${top})">`,
    `<text y="-14" font-size="14" font-weight="600" fill="#17202b">${title}</text>`,
    ...grid,
    `<text x="${PLOT.width / 2}" y="${PLOT.height + 38}" text-anchor="middle">${across}</text>`,
    ...lines,
    `<circle cx="${x(mark[0])}" cy="${y(mark[1])}" r="5" fill="${MARK_COLOUR}" stroke="#fff" stroke-width="1.5"/>`,
    '</g>',
  ].join('\n');
}

/** `point` says `slips` in words. */
export function plotTyre(title: string, point: string, tyre: SteadyTyre, slips: Slips): string {
  const { width, height } = PAGE;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="system-ui, sans-serif" font-size="12" fill="#4c5766">`,
    `<title>${escape(title)}</title>`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    `<text x="${CELL.left}" y="40" font-size="20" font-weight="600" fill="#17202b">${escape(title)}</text>`,
    `<circle cx="${CELL.left + 5}" cy="59" r="5" fill="${MARK_COLOUR}"/>`,
    `<text x="${CELL.left + 17}" y="64" font-size="14">${escape(point)}</text>`,
    ...chartsOf(tyre, slips).map(drawChart),
    '</svg>\n',
  ].join('\n');
}
