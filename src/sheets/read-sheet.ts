import { AXLES, type AxleName } from '../design/car.ts';
import { axlesOf, pointsOf, rearPointsAt, sourceOf, templateOf } from '../design/design.ts';
import type { Design, DesignValue, Direction, LengthUnit } from '../design/design.ts';
import { fieldOf, nameOf } from '../design/fields.ts';
import { parseJson } from '../design/json.ts';
import { parseTable } from '../design/table.ts';
import { readDyno } from '../formats/dyno.ts';
import { InputError, type Source } from '../model/errors.ts';
import { withChange } from './change.ts';
import type { Content, Entry, Statement } from './content.ts';
import { checkStrangers, withoutDoubts } from './doubts.ts';
import { decodeText } from './grid.ts';
import { axleIn } from './header.ts';
import { readPoints } from './points.ts';
import { senseReader } from './senses.ts';
import { settingValue } from './settings.ts';
import { readTables, type TableOptions } from './tables.ts';
import { agreedUnit, factorOf, unitsInProse } from './units.ts';

/** Answers to what a sheet leaves open. One that contradicts the sheet is refused. */
export interface SheetOptions extends TableOptions {
  readonly units?: LengthUnit;
  readonly forward?: Direction;
  readonly up?: Direction;
  /** Each `NAME=VALUE` reads as a row of the sheet would, and replaces that row. */
  readonly changes?: readonly string[];
  /** Reads a file that the sheet names: a damper's table. May throw an `InputError`. */
  readonly readFile?: (name: string) => Uint8Array;
}

/** Reads a file of one kind, and gives undefined for any other. */
type Format = (bytes: Uint8Array, file: string, options: SheetOptions) => Content | undefined;

/** Tried in turn. The last takes every file. */
const FORMATS: readonly Format[] = [readTables];

/** m. Wheels nearer than this along x show that each axle has an origin of its own. */
const SHORTEST_WHEELBASE = 0.5;

function flatten(value: unknown, path: string): [string, DesignValue][] {
  if (typeof value !== 'object' || fieldOf(path)) return [[path, value as DesignValue]];
  return Object.entries(value!).flatMap(([key, inner]) =>
    flatten(inner, path ? `${path}.${key}` : key),
  );
}

/** A whole table in JSON, such as the buggy's. */
function readJson(bytes: Uint8Array, file: string): Design {
  const json = decodeText(bytes, file);
  parseTable(json, file);
  const values = Object.fromEntries(flatten(parseJson(json, file), ''));
  const convention = { units: 'm', forward: 'x', up: 'z', side: 1 } as const;
  return { file, values, sources: {}, convention, warnings: [] };
}

/** What the file says in the first format that knows it, with the user's answers before all. */
function contentOf(bytes: Uint8Array, file: string, options: SheetOptions): Content {
  const content = FORMATS.reduce<Content | undefined>(
    (found, read) => found ?? read(bytes, file, options),
    undefined,
  )!;
  const answers = (['units', 'forward', 'up'] as const).flatMap((topic): Statement[] => {
    const text = options[topic];
    return text ? [{ topic, text, source: { file, element: `--${topic}` } }] : [];
  });
  return withoutDoubts({ ...content, statements: [...answers, ...content.statements] });
}

/** The units that notes give to all values of a kind: "all masses in lb". */
function generalUnits({ prose }: Content): string[] {
  const general = /\b(all|units?|masses|weights|angles) ?(?![ ]*[([])/i;
  return [...new Set(prose.flatMap(({ text }) => (general.test(text) ? unitsInProse(text) : [])))];
}

/** Gives the entries' values. A bare number takes the unit that a note gives to all of its kind. */
function valueReader(content: Content, lengths: LengthUnit): (entry: Entry) => DesignValue {
  const [general, meant] = [generalUnits(content), senseReader(content)];
  const imperial = content.prose.some(({ text }) => /\b(imperial|us customary)\b/i.test(text));
  return (entry) => {
    const { field, source } = entry;
    let given = entry.content;
    if (typeof given !== 'string' && given.unit === '') {
      const fitting = general.filter((unit) => factorOf(field.quantity, unit));
      given = { ...given, unit: agreedUnit(fitting, source) };
    }
    const value = settingValue(field.quantity, given, lengths, source, imperial);
    return typeof value === 'number' ? meant(entry, value) : value;
  };
}

/** The axle of points that do not say: the front, unless they cannot steer or the file says rear. */
function usualAxle({ entries }: Content, file: string): AxleName {
  const points = entries.filter(({ field }) => field.ofAxle && field.quantity === 'point');
  if (points.some(({ axle }) => axle === 'rear')) return 'front';
  const steers = points.some(({ field }) => field.key.startsWith('points.tieRod'));
  const trails = points.some(({ field }) => field.key === 'points.trailingPivot');
  return trails && !steers ? 'rear' : (axleIn(file.replace(/^.*[/\\]/, '')) ?? 'front');
}

/** A setting of an axle that names none holds for both, unless another row names that axle. */
function withSettings(design: Design, content: Content): Design {
  const values = { ...design.values };
  const sources: Record<string, Source> = { ...design.sources };
  const settings = content.entries.filter(({ field }) => field.quantity !== 'point');
  const general = new Set<string>();
  const both = axlesOf(design);
  const valueOf = valueReader(content, design.convention.units);
  for (const entry of settings.toSorted((a, b) => Number(!!a.axle) - Number(!!b.axle))) {
    const { field, axle, source } = entry;
    const value = valueOf(entry);
    const axles = axle ? [axle] : both;
    for (const key of field.ofAxle ? axles.map((one) => `${one}.${field.key}`) : [field.key]) {
      const overrides = axle !== undefined && general.delete(key);
      if (key in values && !overrides && String(values[key]) !== String(value)) {
        throw new InputError(
          `row ${sources[key].line} gives "${nameOf(key)}" another value`,
          source,
        );
      }
      if (field.ofAxle && !axle) general.add(key);
      [values[key], sources[key]] = [value, source];
    }
  }
  return { ...design, values, sources, notes: content.notes };
}

/** Moves the rear axle back by the wheelbase, if its points were measured from its own origin. */
function spaceAxles(design: Design): Design {
  const { 'car.wheelbase': wheelbase, ...others } = design.values;
  const values: Record<string, DesignValue> = others;
  if (axlesOf(design).length < 2) return design;
  const [front, rear] = AXLES.map((axle) => pointsOf(design, axle));
  const apart = front.wheelCentre[0] - rear.wheelCentre[0];
  const ownOrigins = Math.abs(apart) < Math.min(SHORTEST_WHEELBASE, front.wheelCentre[1]);
  if (typeof wheelbase !== 'number') {
    if (!ownOrigins) return design;
    const cause = 'how far apart are the axles? Each has its own origin, so add a row "wheelbase"';
    throw new InputError(cause, { file: design.file });
  }
  if (ownOrigins) {
    Object.assign(values, rearPointsAt(design, wheelbase));
  } else if (Math.abs(apart - wheelbase) > 0.002 * wheelbase) {
    const cause = `the wheel centres are ${apart.toFixed(4)} m apart, not ${wheelbase} m`;
    throw new InputError(cause, sourceOf(design, 'car.wheelbase'));
  }
  return { ...design, values };
}

function withDamperTables(design: Design, { readFile }: SheetOptions): Design {
  const names = new Set(
    AXLES.flatMap((axle) => design.values[`${axle}.damperTable`] ?? []).map(String),
  );
  if (!readFile || names.size === 0) return design;
  const dynos = [...names].map((name) => ({ name, ...readDyno(readFile(name), name) }));
  const damperTables = Object.fromEntries(dynos.map(({ name, table }) => [name, table]));
  const warnings = new Set([...design.warnings, ...dynos.flatMap((dyno) => dyno.warnings)]);
  const notes = [...(design.notes ?? []), ...dynos.flatMap((dyno) => dyno.notes)];
  return { ...design, damperTables, warnings: [...warnings], notes };
}

/**
 * Reads a sheet of hardpoints (CSV or xlsx), or a whole table (JSON). One corner with no masses is
 * enough. `file` is its name in messages.
 */
export function readSheet(bytes: Uint8Array, file: string, options: SheetOptions = {}): Design {
  const changed = (design: Design): Design => (options.changes ?? []).reduce(withChange, design);
  if (/\.json$/i.test(file)) return withDamperTables(changed(readJson(bytes, file)), options);
  const content = contentOf(bytes, file, options);
  const points = readPoints(content, usualAxle(content, file), file);
  const design = changed(withSettings({ file, ...points, warnings: content.warnings }, content));
  for (const axle of axlesOf(design)) templateOf(design, axle);
  checkStrangers(design, content);
  return withDamperTables(spaceAxles(design), options);
}
