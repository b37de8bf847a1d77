// The table of modes, and the report that draws them and the frequency responses.

import { DEGREE, interpolate } from '../../math/scalar.ts';
import type { Report, ReportTable, Section } from '../report/page.ts';
import type { Plot, PlotPoint } from '../report/plot.ts';
import { shown } from '../report/text.ts';
import { modeFigure } from './drawing.ts';
import type { Complex } from './eigen.ts';
import type { ModalAnalysis, NaturalMode } from './modes.ts';
import { respond, roadWave, type Excitation } from './response.ts';

/** The most shapes that are drawn, and the most lines in a mechanism's plot. */
const MOST_SHAPES = 12;
const MOST_LINES = 7;
const FREQUENCIES = 200;

export function modeTable({ modes }: ModalAnalysis): ReportTable {
  return {
    head: ['mode', 'frequency (Hz)', 'damping ratio', 'real (1/s)', 'imaginary (1/s)', ''],
    rows: modes.map(({ name, detail, frequency, dampingRatio, real, imaginary }) => {
      const remarks = [real > 0 ? 'UNSTABLE' : '', detail].filter(Boolean).join('; ');
      return [name, frequency, dampingRatio, real, imaginary, remarks];
    }),
  };
}

export function conditionsOf({ speed, description, stable, modes }: ModalAnalysis): string {
  const state = speed > 0 ? `Straight ahead at ${shown(speed)} m/s` : 'At rest';
  const growth = Math.max(...modes.map(({ real }) => real));
  const verdict = stable
    ? modes.length > 0
      ? 'No mode grows.'
      : 'Nothing in it swings or dies away.'
    : `It is unstable: a disturbance doubles in ${shown(Math.LN2 / growth)} s.`;
  return `${state}${description.vehicle.wheels.length > 0 ? ' on level ground' : ''}. ${verdict}`;
}

function shapeSection(analysis: ModalAnalysis): Section {
  const isShown = ({ name, real, imaginary }: NaturalMode): boolean =>
    real > 0 ||
    analysis.description.vehicle.wheels.length === 0 ||
    /^(heave|pitch|roll|yaw|wheel hop)$/.test(name) ||
    (imaginary > 0 && !/^(tyre|wheel spin|driveline|engine speed)$/.test(name));
  const figures = analysis.modes
    .filter(isShown)
    .slice(0, MOST_SHAPES)
    .map((mode) => {
      const caption =
        mode.imaginary > 0
          ? `${mode.frequency.toPrecision(3)} Hz, damping ratio ${mode.dampingRatio.toFixed(2)}`
          : `${mode.real > 0 ? 'grows' : 'dies away'} with a time constant of ${Math.abs(1 / mode.real).toPrecision(2)} s`;
      return modeFigure(analysis, mode, mode.name[0].toUpperCase() + mode.name.slice(1), caption);
    });
  const notes = [
    'Each is magnified, slowed and shown without its decay. The dashes show the steady state.',
  ];
  return { heading: 'Mode shapes', notes: figures.length > 0 ? notes : [], figures };
}

/** The responses to some excitations, from `least` to `most` Hz, as the points of plots. */
class Sweep {
  private readonly outputs: readonly string[];
  private readonly frequencies: readonly number[];
  private readonly answers: readonly Complex[][][];

  constructor(
    { linear }: ModalAnalysis,
    excitations: readonly Excitation[],
    least: number,
    most: number,
  ) {
    this.outputs = linear.outputs;
    this.frequencies = Array.from(
      { length: FREQUENCIES + 1 },
      (_, i) => least * (most / least) ** (i / FREQUENCIES),
    );
    this.answers = this.frequencies.map((frequency) => respond(linear, frequency, excitations));
  }

  gain(output: string, excitation = 0, factor = 1): PlotPoint[] {
    return this.line(output, excitation, (answer) => factor * Math.hypot(...answer));
  }

  /** In degrees, without jumps of a turn. */
  phase(output: string): PlotPoint[] {
    let last = 0;
    return this.line(output, 0, ([real, imaginary]) => {
      const angle = Math.atan2(imaginary, real) / DEGREE;
      return (last = angle + 360 * Math.round((last - angle) / 360));
    });
  }

  private line(output: string, excitation: number, read: (answer: Complex) => number): PlotPoint[] {
    const row = this.outputs.indexOf(output);
    return this.frequencies.map((frequency, i) => [
      frequency,
      read(this.answers[i][excitation][row]),
    ]);
  }
}

function plot(title: string, y: string, series: Plot['series'], log: Plot['log'] = 'x'): Plot {
  return { title, y, x: 'Frequency (Hz)', series, log };
}

function steerSection(analysis: ModalAnalysis): Section[] {
  const { steering, skidSteering, wheelbase } = analysis.description.vehicle;
  const turning = steering ?? skidSteering;
  if (!turning || !analysis.linear.inputs.includes('steer')) return [];
  const [right, left] = [-0.01, 0.01].map((steer) =>
    interpolate(turning.inputs, turning.curvatures, steer),
  );
  const perDegree = (0.02 * DEGREE) / (wheelbase * (left - right));
  const sweep = new Sweep(analysis, [() => ({ steer: [perDegree, 0] })], 0.1, 10);
  const outputs = [
    ['Yaw rate', 'deg/s', 1 / DEGREE],
    ['Lateral acceleration', 'm/s²', 1],
    ['Roll', 'deg', 1 / DEGREE],
  ] as const;
  const gains = outputs.map(([title, unit, factor], colour) =>
    plot(title, `${unit} for each degree`, [
      { points: sweep.gain(title.toLowerCase(), 0, factor), colour },
    ]),
  );
  const phases = outputs.map(([title], colour) =>
    plot(`${title}: phase`, 'deg', [{ points: sweep.phase(title.toLowerCase()), colour }]),
  );
  const notes = [
    'For a sine of steer, in degrees at the road wheels: the wheelbase times the curvature that the steering would give with no slip.',
    ...(analysis.speed === 0
      ? ['The car is standing, so this is only the twist of its tyres. --speed gives its handling.']
      : []),
  ];
  return [{ heading: 'Response to steer', notes, plots: [...gains, ...phases] }];
}

function roadSection(analysis: ModalAnalysis): Section {
  const { speed, description } = analysis;
  const { wheels, wheelbase } = description.vehicle;
  const waves = [1, -1].map((right) => roadWave(wheels, speed, 0.001, 0.001 * right));
  const sweep = new Sweep(analysis, waves, 0.2, 30);
  const atWheels = (output: string, factor: number): Plot['series'] =>
    wheels
      .filter(({ side }) => side === 'left')
      .map(({ label }) => ({ name: label, points: sweep.gain(`${output} ${label}`, 0, factor) }));
  const one = (output: string, factor: number, wave = 0): Plot['series'] => [
    { points: sweep.gain(output, wave, factor) },
  ];
  const source =
    speed > 0
      ? `For a road that is a sine of 1 mm. The last axle meets it ${shown(wheelbase / speed)} s after the first, which makes the dips.`
      : 'For posts under the wheels that rise and fall together by 1 mm.';
  return {
    heading: 'Response to the road',
    notes: [`${source} For roll, the left side rises as the right side falls.`],
    plots: [
      plot('Heave', 'mm for each mm', one('height', 1000)),
      plot('Pitch', 'deg for each mm', one('pitch', 1 / DEGREE)),
      plot('Roll', 'deg for each mm', one('roll', 1 / DEGREE, 1)),
      plot('Vertical acceleration', 'm/s² for each mm', one('vertical acceleration', 1)),
      plot('Wheel height', 'mm for each mm', atWheels('wheel height', 1000)),
      plot('Tyre load', 'N for each mm', atWheels('tyre load', 1)),
    ],
  };
}

function mechanismSection(analysis: ModalAnalysis): Section[] {
  const { modes, linear } = analysis;
  if (modes.length === 0) return [];
  const { inputs, outputs, states, units } = linear;
  const joints = outputs.filter((name) => states.includes(name)).slice(0, MOST_LINES);
  const excited = ['base acceleration', ...joints.map((joint) => `effort on ${joint}`)];
  const excitations = excited.map((name): Excitation => () => ({ [name]: [1, 0] }));
  const sweep = new Sweep(
    analysis,
    excitations,
    modes[0].frequency / 7,
    4.1 * modes.at(-1)!.frequency,
  );
  const shaken = outputs
    .filter((name) => inputs.includes(excited[0]) && name.startsWith('vertical acceleration of '))
    .map((name) => ({
      name: name.replace('vertical acceleration of ', ''),
      points: sweep.gain(name),
    }))
    .filter(({ points }) => points.some(([, gain]) => Math.abs(gain - 1) > 1e-3))
    .slice(0, MOST_LINES);
  const pushed = joints.map((joint, i) => {
    const unit = `${units.outputs[outputs.indexOf(joint)]} for each ${units.inputs[inputs.indexOf(excited[i + 1])]}`;
    return plot(
      `${joint}, under its own effort`,
      unit,
      [{ points: sweep.gain(joint, i + 1) }],
      'both',
    );
  });
  const plots = [plot('Rise, as the base is shaken', 'mm for each mm', shaken, 'both'), ...pushed];
  return [{ heading: 'Frequency responses', plots }];
}

export function modeReport(analysis: ModalAnalysis): Report {
  const { description, warnings } = analysis;
  const responses =
    description.vehicle.wheels.length > 0
      ? [...steerSection(analysis), roadSection(analysis)]
      : mechanismSection(analysis);
  return {
    title: `Modes of ${description.model.name}`,
    subtitle: conditionsOf(analysis),
    sections: [
      shapeSection(analysis),
      ...responses,
      { heading: 'All modes', notes: warnings, tables: [modeTable(analysis)] },
    ],
  };
}
