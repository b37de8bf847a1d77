// The state matrices, by central differences of the continuous equations. docs/modes.md has the method.

import { Matrix, solve } from 'ml-matrix';
import { InputError } from '../model/errors.ts';
import type { Car } from '../sim/car.ts';
import { StateEquations } from './equations.ts';
import type { LinearModel, Quantities } from './model.ts';
import { probeOf } from './probe.ts';
import { actingAssists, type InputSignal } from './signals.ts';
import type { NamedQuantity } from './variable.ts';

/** Slopes on the two sides that differ by this share of their sum make a kink. */
const KINK = 0.05;

/** s. The drift is followed for this long, so that what dies away at once does not count. */
const OUTLOOK = 0.2;

/** The most that a steady state changes in a second: m or rad, and m/s or rad/s. */
const STEADY = { position: 0.005, speed: 0.05, force: Infinity };

/** The change of the states over `seconds`, by one implicit step of the linear model. */
export function driftOver(
  { a, drift }: Pick<LinearModel, 'a' | 'drift'>,
  seconds: number,
): number[] {
  if (a.length === 0) return [];
  const system = Matrix.eye(a.length, a.length, 1 / seconds).sub(a);
  return solve(system, Matrix.columnVector([...drift])).to1DArray();
}

function unsteadiness(
  equations: StateEquations,
  a: number[][],
  drift: number[],
): string | undefined {
  const { states, probe } = equations;
  const rates = driftOver({ a, drift }, OUTLOOK).map((change) => change / OUTLOOK);
  const excesses = states.map(({ kind, motion, wheel }, i) => {
    const lever = motion === 'wheel spin' ? probe.car.figures.wheels[wheel!].radius : 1;
    return (lever * Math.abs(rates[i])) / STEADY[kind];
  });
  const worst = excesses.indexOf(Math.max(1, ...excesses));
  if (worst < 0) return undefined;
  const { name, unit } = states[worst];
  return (
    `The state is not steady: "${name}" changes by ${Number(rates[worst].toPrecision(2))} ${unit} ` +
    'in a second.'
  );
}

function slopesOf(
  equations: StateEquations,
  middle: number[],
): { columns: number[][]; kinks: string[] } {
  const { states, inputs } = equations;
  const variables: InputSignal[] = [...states, ...inputs];
  const kinks: string[] = [];
  const columns = variables.map(
    ({ name, value, nudge, least = -Infinity, most = Infinity }, at) => {
      const steps = [Math.max(-nudge, least - value), Math.min(nudge, most - value)];
      const [low, high] = steps.map((step) =>
        equations.evaluate(variables.map((_, i) => (i === at ? step : 0))),
      );
      const size = (of: (row: number) => number): number =>
        Math.hypot(...states.map(({ kind }, row) => (kind === 'speed' ? of(row) : 0)));
      const bend = size((row) => high[row] + low[row] - 2 * middle[row]);
      const rise = size((row) => high[row] - low[row]);
      if (steps[0] === -steps[1] && bend > KINK * rise + 1e-3 * nudge) kinks.push(name);
      return high.map((each, row) => (each - low[row]) / (steps[1] - steps[0]));
    },
  );
  return { columns, kinks };
}

function quoted(names: readonly string[]): string {
  return names.map((name) => `"${name}"`).join(', ');
}

export function linearModelOf(equations: StateEquations): LinearModel {
  const { states, inputs, outputs, probe, pressed } = equations;
  const { model } = probe.car.description.mechanism;
  const count = states.length;
  const middle = equations.evaluate([]);
  const { columns, kinks } = slopesOf(equations, middle);
  const rows = middle.map((_, row) => columns.map((column) => column[row]));
  const [[a, b], [c, d]] = [rows.slice(0, count), rows.slice(count)].map((half) => [
    half.map((row) => row.slice(0, count)),
    half.map((row) => row.slice(count)),
  ]);
  const drift = middle.slice(0, count);
  const unsteady = unsteadiness(equations, a, drift);
  if (unsteady && probe.grounded.length > 0) {
    const { name, source } = model.links[probe.grounded[0]];
    const text = `"${name}" lies on the ground, and only a tyre's contact can be linearised`;
    throw new InputError(text, source);
  }
  equations.displace([]);
  const jointNames = (joints: readonly number[]): string[] =>
    joints.map((i) => model.joints[i].name);
  const notes: [readonly string[], string][] = [
    [kinks, 'The forces have a kink, and the mean of their two slopes is taken, along'],
    [jointNames(pressed), 'A hard limit holds'],
    [jointNames(probe.stuck), 'Friction or a brake holds, while motions are small,'],
    [actingAssists(probe.car), 'The model leaves out the control loop of'],
  ];
  const each = (read: (quantity: NamedQuantity) => string): Quantities<string> => {
    return { states: states.map(read), inputs: inputs.map(read), outputs: outputs.map(read) };
  };
  return {
    ...each(({ name }) => name),
    a,
    b,
    c,
    d,
    about: {
      states: states.map(({ value }) => value),
      inputs: inputs.map(({ value }) => value),
      outputs: middle.slice(count),
    },
    units: each(({ unit }) => unit),
    drift,
    steady: !unsteady,
    warnings: [
      ...(unsteady ? [unsteady] : []),
      ...notes.flatMap(([names, text]) => (names.length > 0 ? `${text} ${quoted(names)}.` : [])),
    ],
  };
}

export function linearise(car: Car): LinearModel {
  const probe = probeOf(car);
  try {
    return linearModelOf(new StateEquations(probe));
  } finally {
    probe.car.dispose();
  }
}
