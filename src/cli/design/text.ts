// What `design` tells of the car that it made.

import { AXLES, type AxleName } from '../../design/car.ts';
import type { Completed } from '../../design/complete.ts';
import { templateOf, type Design } from '../../design/design.ts';
import type { GeneratedCar } from '../../design/generate.ts';
import { GRAVITY } from '../../math/scalar.ts';
import { assumedNames, readingOf } from '../../sheets/account.ts';
import { columns } from '../common/output.ts';
import { paragraphs } from '../common/study-text.ts';

/** SI units. Rates, preload and strokes are along the damper. */
interface AxleFigures {
  readonly template: string;
  readonly track: number;
  readonly wheelLoad: number;
  readonly rideFrequency: number;
  readonly motionRatio: number;
  readonly springRate: number;
  readonly preload: number;
  /** Absent where a table gives the damper's force. */
  readonly damperRate?: number;
  readonly bumpStroke: number;
  readonly droopStroke: number;
}

type Figures = Record<AxleName, AxleFigures> &
  Pick<Design, 'convention' | 'notes'> &
  Pick<Completed, 'assumed' | 'warnings'> & {
    name: string;
    mass: number;
    wheelbase: number;
    rackTravel: number;
  };

export function designFigures(
  design: Design,
  { table, assumed, warnings }: Completed,
  { stance, sizing }: GeneratedCar,
): Figures {
  const figuresOf = (axle: AxleName): AxleFigures => {
    const { stiffness, rest, damping, lower, upper, motionRatio } = sizing[axle];
    return {
      template: templateOf(design, axle),
      track: 2 * table[axle].points.wheelCentre[1],
      wheelLoad: stance.loads[axle],
      rideFrequency: sizing[axle].frequency,
      motionRatio,
      springRate: stiffness,
      preload: stiffness * rest,
      damperRate: table.dampers?.some((damper) => damper.axle === axle) ? undefined : damping,
      bumpStroke: -lower,
      droopStroke: upper,
    };
  };
  return {
    name: table.name,
    convention: design.convention,
    mass: (2 * (stance.loads.front + stance.loads.rear)) / GRAVITY,
    wheelbase: table.front.points.wheelCentre[0] - table.rear.points.wheelCentre[0],
    rackTravel: Math.abs(sizing.leftLock),
    front: figuresOf('front'),
    rear: figuresOf('rear'),
    assumed,
    notes: design.notes ?? [],
    warnings,
  };
}

function assumedText(keys: readonly string[]): string {
  return `${paragraphs([`Assumed (--save FILE.csv writes the values): ${assumedNames(keys).join(', ')}.`])}\n`;
}

export function designText(design: Design, completed: Completed, car: GeneratedCar): string {
  const figures = designFigures(design, completed, car);
  const row = (label: string, text: (axle: AxleFigures) => string): string[] => [
    label,
    ...AXLES.map((axle) => text(figures[axle])),
  ];
  const mm = (length: number): string => (1000 * length).toFixed(0);
  const table = columns([
    ['', 'front', 'rear'],
    row('template', (axle) => axle.template),
    row('track', (axle) => `${mm(axle.track)} mm`),
    row('wheel load', (axle) => `${axle.wheelLoad.toFixed(0)} N`),
    row('ride frequency', (axle) => `${axle.rideFrequency} Hz`),
    row('motion ratio', (axle) => axle.motionRatio.toFixed(3)),
    row('spring', (axle) => `${(axle.springRate / 1000).toFixed(1)} N/mm`),
    row('spring force at rest', (axle) => `${axle.preload.toFixed(0)} N`),
    row('damper', ({ damperRate }) =>
      damperRate === undefined ? 'from its table' : `${damperRate} N·s/m`,
    ),
    row('stroke, bump + droop', (axle) => `${mm(axle.bumpStroke)} + ${mm(axle.droopStroke)} mm`),
  ]);
  const assumed = Object.keys(figures.assumed);
  return [
    `${figures.name}: ${figures.mass.toFixed(1)} kg, wheelbase ${mm(figures.wheelbase)} mm, rack ±${mm(figures.rackTravel)} mm`,
    `${paragraphs(readingOf(design))}\n`,
    `${table}\n`,
    ...(assumed.length > 0 ? [assumedText(assumed)] : []),
  ].join('\n');
}
