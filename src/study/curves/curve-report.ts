// Suspension curves as tables and plots, with further designs laid over the first.

import type { Curves } from '../../kinematics/curves/curves.ts';
import { BALL_PREFIX, type CurveRow } from '../../kinematics/curves/row.ts';
import type { Account } from '../../sheets/account.ts';
import type { Report, ReportTable, Section } from '../report/page.ts';
import type { Plot, PlotPoint } from '../report/plot.ts';
import { toCsv, type TableCell } from '../report/text.ts';

export interface NamedCurves {
  readonly name: string;
  readonly curves: Curves;
  /** Of its sheet, if it came from one. */
  readonly account?: Account;
}

type Sweep = 'bump' | 'roll' | 'steer';

interface Quantity {
  readonly title: string;
  /** At the rear, if it is called otherwise there. */
  readonly rearTitle?: string;
  readonly unit: string;
}

const QUANTITIES: Readonly<Record<string, Quantity>> = {
  camber_deg: { title: 'Camber', unit: '°' },
  camber_to_road_deg: { title: 'Camber to the road', unit: '°' },
  toe_in_deg: { title: 'Toe-in', unit: '°' },
  caster_deg: { title: 'Caster', unit: '°' },
  kingpin_deg: { title: 'Kingpin inclination', unit: '°' },
  scrub_radius_mm: { title: 'Scrub radius', unit: 'mm' },
  trail_mm: { title: 'Trail', unit: 'mm' },
  roll_centre_height_mm: { title: 'Roll-centre height', unit: 'mm' },
  roll_centre_lateral_mm: { title: 'Roll centre to the left', unit: 'mm' },
  track_change_mm: { title: 'Track change', unit: 'mm' },
  shock_length_mm: { title: 'Damper length', unit: 'mm' },
  motion_ratio: { title: 'Motion ratio', unit: 'mm/mm' },
  wheel_rate_n_per_mm: { title: 'Wheel rate', unit: 'N/mm' },
  anti_dive_pct: { title: 'Anti-dive', rearTitle: 'Anti-lift in braking', unit: '%' },
  anti_squat_pct: { title: 'Anti-lift under power', rearTitle: 'Anti-squat', unit: '%' },
  anti_dive_deg: { title: 'Anti-dive angle', rearTitle: 'Anti-lift angle', unit: '°' },
  anti_squat_deg: { title: 'Anti-lift angle', rearTitle: 'Anti-squat angle', unit: '°' },
  steer_deg: { title: 'Steer angle', unit: '°' },
  ackermann_pct: { title: 'Ackermann', unit: '%' },
  worst_ball_deg: { title: 'Largest ball-joint angle', unit: '°' },
  bump_steer_deg: { title: 'Bump steer: range of toe', unit: '°' },
  camber_range_deg: { title: 'Range of camber', unit: '°' },
  toe_gain_deg_per_m: { title: 'Toe-in gain at ride height', unit: '°/m' },
  camber_gain_deg_per_m: { title: 'Camber gain at ride height', unit: '°/m' },
  track_range_mm: { title: 'Range of track', unit: 'mm' },
};

const GEOMETRY = ['caster_deg', 'kingpin_deg', 'scrub_radius_mm', 'trail_mm'];
const AT_RIDE_HEIGHT = [
  'camber_deg',
  'toe_in_deg',
  ...GEOMETRY,
  'roll_centre_height_mm',
  'shock_length_mm',
  'motion_ratio',
  'wheel_rate_n_per_mm',
  'anti_dive_pct',
  'anti_squat_pct',
];
const PLOTTED: Readonly<Record<Sweep, readonly string[]>> = {
  bump: [...AT_RIDE_HEIGHT, 'track_change_mm', 'worst_ball_deg'],
  roll: ['camber_to_road_deg', 'toe_in_deg', 'roll_centre_height_mm', 'roll_centre_lateral_mm'],
  steer: ['steer_deg', 'ackermann_pct', 'camber_deg', ...GEOMETRY, 'worst_ball_deg'],
};
const LEAST_SPANS: Readonly<Record<string, number>> = { '°': 0.05, mm: 0.5, '%': 1, 'mm/mm': 0.01 };

/** Where a percentage is not known, its angle stands in. */
function knownKeys(keys: readonly string[], { design }: Curves): string[] {
  return keys.map((key) =>
    key.startsWith('anti_') && design[key] === undefined ? key.replace('_pct', '_deg') : key,
  );
}

function titleOf(key: string, { front }: Curves): string {
  const { title, rearTitle = title } = QUANTITIES[key];
  return front ? title : rearTitle;
}

function abscissa(sweep: Sweep, { design }: Curves): [key: string, label: string] {
  if (sweep === 'bump') return ['travel_mm', 'Wheel travel, mm (bump →)'];
  if (sweep === 'roll') return ['roll_deg', 'Body roll, ° (left turn →)'];
  if (design.rack_mm === undefined) return ['steering_deg', 'Steering joint, °'];
  return ['rack_mm', 'Rack to the left, mm'];
}

function pointsOf(rows: readonly CurveRow[], x: string, y: string): PlotPoint[] {
  // Ackermann has no value straight ahead, and its line goes on across that gap.
  return rows.flatMap((row): PlotPoint[] =>
    row[y] === undefined ? [] : [[row[x] ?? NaN, row[y]]],
  );
}

/** One plot for each figure, and then one of the first design's ball joints. */
function curvePlots(designs: readonly NamedCurves[], sweep: Sweep): Plot[] {
  const first = designs[0].curves;
  const [x, label] = abscissa(sweep, first);
  const plots = knownKeys(PLOTTED[sweep], first).map((key): Plot => ({
    title: titleOf(key, first),
    x: label,
    y: QUANTITIES[key].unit,
    leastSpan: LEAST_SPANS[QUANTITIES[key].unit],
    series: designs.map(({ curves }, i) => ({
      points: pointsOf(curves[sweep], x, key),
      style: i === 0 ? 'line' : 'dashed',
    })),
  }));
  if (sweep === 'roll') return plots;
  const balls = Object.keys(first.design).filter((key) => key.startsWith(BALL_PREFIX));
  const series = balls.map((key) => ({
    name: key.slice(BALL_PREFIX.length, -'_deg'.length),
    points: pointsOf(first[sweep], x, key),
  }));
  const title = designs.length > 1 ? `Each ball joint: ${designs[0].name}` : 'Each ball joint';
  return [...plots, { title, x: label, y: '°', series }];
}

export function curveTables(designs: readonly NamedCurves[]): ReportTable[] {
  const first = designs[0].curves;
  const table = (
    heading: string,
    part: 'design' | 'summary',
    keys: readonly string[],
  ): ReportTable => ({
    head: [heading, ...designs.map(({ name }) => name), ''],
    rows: keys
      .filter((key) => designs.some(({ curves }) => curves[part][key] !== undefined))
      .map((key): TableCell[] => [
        titleOf(key, first),
        ...designs.map(({ curves }) => curves[part][key]),
        QUANTITIES[key].unit,
      ]),
  });
  return [
    table('At ride height', 'design', knownKeys(AT_RIDE_HEIGHT, first)),
    table('Over the travel', 'summary', Object.keys(first.summary)),
  ];
}

export function curveReport(designs: readonly NamedCurves[]): Report {
  const { corner, bump } = designs[0].curves;
  const rack = bump[0]?.rack_mm ? ` The rack is held at ${bump[0].rack_mm} mm.` : '';
  const section = (sweep: Sweep, heading: string, note: string): Section => ({
    heading,
    notes: [note],
    plots: curvePlots(designs, sweep),
  });
  const warnings = designs.flatMap(({ curves }) => curves.warnings);
  const accounts = designs.flatMap(({ name, account }): Section[] =>
    account ? [{ heading: `Read from ${name}`, notes: account.lines }] : [],
  );
  return {
    title: `Suspension curves, corner ${corner}`,
    subtitle: 'Rigid links on a clamped body. Camber is positive with the top of the wheel out.',
    legend: designs.map(({ name }, i) => ({ name, style: i === 0 ? 'line' : 'dashed' })),
    sections: [
      { heading: 'Summary', notes: warnings, tables: curveTables(designs) },
      ...accounts,
      section('bump', 'Bump', `Both wheels rise together.${rack}`),
      section('roll', 'Roll', `One wheel rises as the other falls.${rack}`),
      section('steer', 'Steer', 'Both wheels stay at ride height.'),
    ],
  };
}

/** Every row of every design. The first two columns say which design and which sweep. */
export function curvesCsv(designs: readonly NamedCurves[]): string {
  const sweeps: Sweep[] = ['bump', 'roll', 'steer'];
  return toCsv(
    designs.flatMap(({ name, curves }) =>
      sweeps.flatMap((sweep) => curves[sweep].map((row) => ({ design: name, sweep, ...row }))),
    ),
  );
}
