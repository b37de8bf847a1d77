// A sheet's points, in metres and in our axes.

import type { AxleName } from '../design/car.ts';
import { axlesOf, templateOf, type Convention, type Design } from '../design/design.ts';
import type { LengthUnit } from '../design/design.ts';
import { nameOf } from '../design/fields.ts';
import { distance, dot, type Vec3 } from '../math/vec3.ts';
import { InputError, located, type Source } from '../model/errors.ts';
import { quoted } from './cells.ts';
import { axesOf, findDirection, inferUnits, lateralAxis, statedUnits } from './convention.ts';
import type { Content, Entry } from './content.ts';
import type { Measure } from './numbers.ts';
import { asLengthUnit, METRES } from './units.ts';

/** A point as one place in the sheet gives it. */
interface Sighting {
  readonly key: string;
  readonly measures: Measure[];
  readonly source: Source;
}

/** m by which two rows for one point, such as left and right, may differ. */
const SAME = 1e-4;
/** No hardpoint is further from its wheel than this many half tracks. */
const FURTHEST = 2.5;

function keyOf({ field, axle }: Entry, fallback: AxleName): string {
  return field.ofAxle ? `${axle ?? fallback}.${field.key}` : field.key;
}

function gatherSightings(entries: readonly Entry[], fallback: AxleName): Sighting[] {
  const sightings: Sighting[] = [];
  for (const entry of entries.filter(({ field }) => field.quantity === 'point')) {
    const [key, component] = [keyOf(entry, fallback), entry.component!];
    let open = sightings.find((one) => one.key === key && !one.measures[component]);
    if (!open) sightings.push((open = { key, measures: [], source: entry.source }));
    open.measures[component] = entry.content as Measure;
  }
  for (const { measures, source } of sightings) {
    const missing = [0, 1, 2].find((i) => !measures[i]);
    if (missing !== undefined) throw new InputError(`its ${'xyz'[missing]} is missing`, source);
  }
  return sightings;
}

function unitOf({ unit, written }: Measure, source: Source): LengthUnit | undefined {
  const known = asLengthUnit(unit);
  if (known || unit === '') return known;
  const cause = written
    ? `${written}, not a number or a length in mm, cm, m or in`
    : `${quoted(unit)} is none of mm, cm, m and in`;
  throw new InputError(cause, source);
}

/** The unit of lengths that have none beside them. */
function findUnits(
  sightings: Sighting[],
  content: Content,
  lateral: number,
  file: string,
): LengthUnit {
  const units = sightings.flatMap(({ measures, source }) =>
    measures.map((one) => unitOf(one, source)),
  );
  const named = [...new Set(units)].filter((unit) => unit !== undefined);
  const given = statedUnits(content.statements);
  if (given && !units.includes(undefined) && !named.includes(given)) {
    throw new InputError(`units is given as ${given}, but the points are in ${named[0]}`, { file });
  }
  if (given) return given;
  if (!units.includes(undefined)) return named[0];
  const bare = sightings.filter(
    ({ key, measures }) => measures[lateral].unit === '' && key.includes('.points.'),
  );
  if (bare.length === 0 && named.length === 1) return named[0];
  return inferUnits(
    Math.max(0, ...bare.map(({ measures }) => Math.abs(measures[lateral].value))),
    file,
  );
}

function triple(coordinate: (i: number) => number): Vec3 {
  // Adding 0 turns -0 into 0.
  return [coordinate(0) + 0, coordinate(1) + 0, coordinate(2) + 0];
}

/** What is wrong with a point that is too far from its wheel's centre, if it is. */
export function reachFault(point: Vec3, wheel: Vec3): string | undefined {
  const reach = distance(point, wheel);
  if (reach <= FURTHEST * wheel[1]) return undefined;
  return `it is ${reach.toFixed(2)} m from the wheel centre`;
}

/** Refuses a point that a slip of the pen has put far from its corner. */
function checkReach(values: Readonly<Record<string, Vec3>>, sources: Design['sources']): void {
  for (const [key, point] of Object.entries(values)) {
    const wheel = values[key.replace(/\.points\..*/, '.points.wheelCentre')];
    const fault = wheel && wheel !== point && reachFault(point, wheel);
    if (fault) throw new InputError(`${fault}; check both, and their units`, sources[key]);
  }
}

/** Without a wheel centre nothing can be told of the axes, and the missing points are the news. */
function refuseIncomplete(sightings: readonly Sighting[], content: Content, file: string): void {
  const values = Object.fromEntries(
    sightings.map(({ key, measures }) => [key, triple((i) => measures[i].value)]),
  );
  const convention: Convention = { units: 'm', forward: 'x', up: 'z', side: 1 };
  const design = { file, values, sources: {}, convention, warnings: content.warnings };
  const axles = axlesOf(design);
  if (axles.length === 0) {
    const cause =
      'no hardpoints were found; a sheet needs a column of names and columns x, y and z';
    throw new InputError([cause, ...content.warnings.slice(0, 5)].join('\n'), { file });
  }
  const has = (axle: AxleName, name: string): boolean => `${axle}.points.${name}` in values;
  for (const axle of axles) {
    const upright = ['', 'Link'].some(
      (kind) => has(axle, `upper${kind}Outer`) && has(axle, `lower${kind}Outer`),
    );
    if (!upright || !has(axle, 'wheelCentre')) templateOf(design, axle);
  }
}

export function readPoints(
  content: Content,
  fallback: AxleName,
  file: string,
): Pick<Design, 'values' | 'sources' | 'convention'> {
  const sightings = gatherSightings(content.entries, fallback);
  refuseIncomplete(sightings, content, file);
  const raw = new Map(
    sightings.map(({ key, measures }) => [key, triple((i) => measures[i].value)]),
  );
  const forward = findDirection('forward', raw, content.statements, file);
  const up = findDirection('up', raw, content.statements, file);
  if (forward.at(-1) === up.at(-1)) {
    throw new InputError(`forward (${forward}) and up (${up}) lie along one axis`, { file });
  }
  const lateral = lateralAxis({ forward, up });
  const units = findUnits(sightings, content, lateral, file);
  const sideOf = (key: string): 1 | -1 => {
    const wheelKey = key.replace(/\.points\..*/, '.points.wheelCentre');
    const wheel = sightings.find((one) => one.key === wheelKey)!;
    return wheel.measures[lateral].value < 0 ? -1 : 1;
  };
  const side = sideOf(sightings.find(({ key }) => key.includes('.points.'))!.key);

  const values: Record<string, Vec3> = {};
  const sources: Record<string, Source> = {};
  for (const { key, measures, source } of sightings) {
    const metres = triple((i) => measures[i].value * METRES[unitOf(measures[i], source) ?? units]);
    const axes = axesOf({ forward, up, side: key.includes('.points.') ? sideOf(key) : side });
    const point = triple((i) => dot(metres, axes[i]));
    const first = values[key];
    if (!first) {
      [values[key], sources[key]] = [point, source];
      continue;
    }
    if (
      distance([point[0], Math.abs(point[1]), point[2]], [first[0], Math.abs(first[1]), first[2]]) >
      SAME
    ) {
      const advice =
        'both sides must be alike, and the other axle needs a row "front" or "rear" above it';
      const earlier = located(
        { ...sources[key], element: undefined },
        `gives "${nameOf(key)}" another value`,
      );
      throw new InputError(`${earlier}; ${advice}`, source);
    }
    if (point[1] > first[1]) values[key] = point;
  }
  checkReach(values, sources);
  return { values, sources, convention: { units, forward, up, side } };
}
