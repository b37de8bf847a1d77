// The study file: what to measure, what to vary, and what to aim for.

import { parseJson } from '../../design/json.ts';
import {
  anyNumber,
  anyObject,
  inside,
  listOf,
  numberThat,
  objectOf,
} from '../../design/readers.ts';
import { positive, refuse, text, type Reader } from '../../design/readers.ts';
import { InputError, type Source } from '../../model/errors.ts';
import { ENGINE_NAMES } from '../../sim/api.ts';
import { TRAVEL_FORM, travelsOf } from '../curves/ranges.ts';
import { checkValues, type Values } from '../manoeuvres/manoeuvre.ts';
import { MANOEUVRES } from '../manoeuvres/manoeuvres.ts';

export type SweptValue = number | string;

/** A name that starts with this is a setting of the manoeuvre, and not of the car. */
export const RUN_PREFIX = 'run.';
const MOST_CASES = 100_000;
const CASES_A_PARAMETER = 60;

interface Parameter {
  readonly name: string;
  /** For a grid. */
  readonly values?: readonly SweptValue[];
  /** For an optimisation. */
  readonly bounds?: readonly [number, number];
  /** True if its numbers are added to the car's own value. */
  readonly offset?: boolean;
}

function maybe<T>(reader: Reader<T>): Reader<T | undefined> {
  return (value, at) => (value === undefined ? undefined : reader(value, at));
}

function oneOf<Name extends string>(names: readonly Name[]): Reader<Name> {
  return (value, at) =>
    names.find((name) => name === value) ?? refuse(value, names.join(' or '), at);
}

function entriesOf<T>(item: Reader<T>): Reader<[string, T][]> {
  return (value, at) =>
    Object.entries(anyObject(value, at)).map(([key, own]) => [key, item(own, inside(at, key))]);
}

function count(least: number): Reader<number> {
  const wanted = `a whole number from ${least} to ${MOST_CASES}`;
  return numberThat(wanted, (n) => Number.isInteger(n) && n >= least && n <= MOST_CASES);
}

const flag: Reader<boolean> = (value, at) =>
  typeof value === 'boolean' ? value : refuse(value, 'true or false', at);

const numberOrText: Reader<SweptValue> = (value, at) =>
  typeof value === 'string' ? value : anyNumber(value, at);

const span = objectOf({
  from: anyNumber,
  to: anyNumber,
  steps: maybe(count(2)),
  offset: maybe(flag),
});

const variation: Reader<Omit<Parameter, 'name'>> = (value, at) => {
  if (Array.isArray(value)) {
    const values = [...new Set(listOf(numberOrText)(value, at))];
    return values.length > 0 ? { values } : refuse(value, 'at least one value', at);
  }
  const { from, to, steps, offset } = span(value, at);
  if (from >= to) refuse(value, '"from" below "to"', at);
  if (steps === undefined) return { bounds: [from, to], offset };
  const stepAt = (i: number): number =>
    Number((from + (i * (to - from)) / (steps - 1)).toFixed(12));
  return { values: Array.from({ length: steps }, (_, i) => stepAt(i)), offset };
};

const travel: Reader<number[]> = (value, at) =>
  travelsOf(listOf(anyNumber)(value, at)) ?? refuse(value, TRAVEL_FORM, at);

const settings: Reader<Values> = (value, at) =>
  Object.fromEntries(entriesOf(numberOrText)(value, at));

const fields = objectOf({
  car: maybe(text),
  curves: maybe(objectOf({ corner: maybe(text), travel: maybe(travel) })),
  run: maybe(
    objectOf({
      scenario: oneOf(Object.keys(MANOEUVRES)),
      set: maybe(settings),
      seconds: maybe(positive),
      timeStep: maybe(positive),
      engine: maybe(oneOf(ENGINE_NAMES)),
    }),
  ),
  vary: entriesOf(variation),
  minimise: maybe(text),
  maximise: maybe(text),
  limits: maybe(entriesOf(objectOf({ min: maybe(anyNumber), max: maybe(anyNumber) }))),
  show: maybe(listOf(text)),
  cases: maybe(count(1)),
  seed: maybe(count(0)),
});

type Fields = ReturnType<typeof fields>;

export interface Study extends Pick<Fields, 'car' | 'curves' | 'run'> {
  readonly file: string;
  readonly parameters: readonly Parameter[];
  /** `sign` is 1 to minimise and -1 to maximise. */
  readonly goal?: { readonly figure: string; readonly sign: number };
  readonly limits: NonNullable<Fields['limits']>;
  /** Every figure that the file names, the goal first. */
  readonly named: readonly string[];
  readonly optimises: boolean;
  readonly cases: number;
  readonly seed: number;
}

function checkRunParameters({ run }: Fields, parameters: readonly Parameter[], at: Source): void {
  if (run) checkValues(MANOEUVRES[run.scenario], run.set ?? {}, inside(at, 'run.set'));
  for (const { name, values, bounds, offset } of parameters) {
    if (!name.startsWith(RUN_PREFIX)) continue;
    const place = inside(at, `vary.${name}`);
    if (!run) throw new InputError('this study has no "run"', place);
    if (offset) throw new InputError('"offset" is for values of the car', place);
    for (const value of values ?? bounds ?? []) {
      checkValues(MANOEUVRES[run.scenario], { [name.slice(RUN_PREFIX.length)]: value }, place);
    }
  }
}

export function parseStudy(json: string, file: string): Study {
  const at = { file };
  const given = fields(parseJson(json.replace(/^\uFEFF/, ''), file), at);
  const { car, curves, run, minimise, maximise, limits = [], show = [], seed = 1 } = given;
  const require = (holds: boolean, cause: string): void => {
    if (!holds) throw new InputError(cause, at);
  };
  const parameters = given.vary.map(([name, own]): Parameter => ({ name, ...own }));
  const optimises = parameters.some(({ bounds }) => bounds);
  const figure = minimise ?? maximise;
  require(!curves !== !run, 'give either "curves" or "run", to say what is measured');
  require(parameters.length > 0, '"vary" names nothing');
  require(!minimise || !maximise, 'give either "minimise" or "maximise"');
  require(!optimises ||
    parameters.every(
      ({ bounds }) => bounds,
    ), 'give "steps" to every range for a grid, or to none for an optimisation');
  require(!optimises || !!figure, 'give each range "steps" for a grid, or a figure to "minimise"');
  require(optimises || !given.cases, '"cases" is for an optimisation; a grid runs all of its own');
  checkRunParameters(given, parameters, at);
  const cases = optimises
    ? (given.cases ?? CASES_A_PARAMETER * parameters.length)
    : parameters.reduce((total, { values = [] }) => total * values.length, 1);
  require(cases <= MOST_CASES, `that is ${cases} cases, and the limit is ${MOST_CASES}`);

  const goal = figure === undefined ? undefined : { figure, sign: minimise ? 1 : -1 };
  const named = [...new Set([...(figure ? [figure] : []), ...limits.map(([key]) => key), ...show])];
  return { file, car, curves, run, parameters, goal, limits, named, optimises, cases, seed };
}
