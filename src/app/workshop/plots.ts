// The workshop's curves and figures, beside those of the previous design.

import type { Curves } from '../../kinematics/curves/curves.ts';
import { plotHtml, type PlotPoint } from '../../study/report/plot.ts';
import { fixed } from '../panels/format.ts';
import { element } from '../ui/dom.ts';

/** A key of the curves' rows, a title, a unit, and the least range that is drawn. */
const PLOTS = [
  ['camber_deg', 'Camber', '°', 0.5],
  ['toe_in_deg', 'Toe in', '°', 0.2],
  ['roll_centre_height_mm', 'Roll-centre height', 'mm', 10],
  ['track_change_mm', 'Track change', 'mm', 5],
  ['motion_ratio', 'Motion ratio', '', 0.05],
  ['caster_deg', 'Caster', '°', 0.5],
] as const;

/** A key of the summary or of the design pose, a title, and decimals. */
const FIGURES = [
  ['bump_steer_deg', 'Bump steer, °', 3],
  ['camber_gain_deg_per_m', 'Camber gain, °/m', 1],
  ['roll_centre_height_mm', 'Roll centre, mm', 1],
  ['motion_ratio', 'Motion ratio', 3],
  ['caster_deg', 'Caster, °', 2],
  ['kingpin_deg', 'Kingpin, °', 2],
  ['scrub_radius_mm', 'Scrub radius, mm', 1],
  ['trail_mm', 'Trail, mm', 1],
] as const;

/** Markup in which every text is our own. */
export function plotsHtml(now: Curves, before?: Curves): string {
  const plots = PLOTS.map(([key, title, y, leastSpan]) => {
    const pointsOf = ({ bump }: Curves): PlotPoint[] =>
      bump.map((row) => [row.travel_mm!, row[key] ?? NaN]);
    const dashed = before ? [{ points: pointsOf(before), style: 'dashed' as const }] : [];
    const series = [...dashed, { points: pointsOf(now) }];
    return plotHtml({ title, x: 'travel, mm', y, leastSpan, series });
  });
  return plots.join('');
}

export function figureTiles(now: Curves, before = now): HTMLElement[] {
  return FIGURES.flatMap(([key, title, digits]) => {
    const [is, was] = [now, before].map(({ summary, design }) => summary[key] ?? design[key]);
    if (is === undefined) return [];
    const [text, earlier] = [is, was].map((value) => fixed(value ?? NaN, digits));
    const value = element('b', '', text);
    value.dataset.figure = key;
    const change = element('i', '', text === earlier ? '' : ` was ${earlier}`);
    return element('div', '', element('span', '', title), value, change);
  });
}
