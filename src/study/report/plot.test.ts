import { expect, it } from 'vitest';
import { plotSvg, type Plot } from './plot.ts';

const BOX = { left: 10, right: 110, top: 0, bottom: 40 };
// prettier-ignore
const points = [[2, 0], [4, 1], [5, NaN], [6, -2], [10, 2]] as const;
const PLOT: Plot = { title: '', x: '', y: '', series: [{ points, colour: 'red' }] };
const labelsOf = (svg) => [...svg.matchAll(/>([^<]*)<\/text>/g)].map((match) => match[1]);

it('draws on given axes, and breaks a line where a point is missing', () => {
  const xAxis = { range: [0, 10], ticks: [5], unlabelled: true } as const;
  const svg = plotSvg({ ...PLOT, xAxis, yAxis: { range: [-4, 4], ticks: [-4, 0, 4] } }, BOX);
  expect(svg).toContain('stroke="red" d="M30 20L50 15M70 30L110 10"');
  expect(svg).toContain('d="M60 0V40"');
  expect(labelsOf(svg)).toEqual(['−4', '0', '4']);
});

it('finds round ticks for the points, and keeps the name of an axis as text', () => {
  expect(labelsOf(plotSvg({ ...PLOT, x: 'a<b' }, BOX)).join(' ')).toBe(
    '2 4 6 8 10 −2 −1 0 1 2 a&#60;b',
  );
});
