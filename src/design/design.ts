// A design: what a sheet says, and no more. It is plain data, so it can be sent to a worker.

import type { Vec3 } from '../math/vec3.ts';
import { InputError, type Source } from '../model/errors.ts';
import type { Table as Curve } from '../model/suspension.ts';
import { AXLES, type AxleName } from './car.ts';
import type { Template } from './corner.ts';
import { fieldOf, nameOf } from './fields.ts';
import { matchName } from './match-name.ts';
import { TEMPLATES } from './templates/templates.ts';

export type DesignValue = number | string | boolean | readonly number[];
export type Direction = 'x' | 'y' | 'z' | '-x' | '-y' | '-z';
export type LengthUnit = 'mm' | 'cm' | 'm' | 'in';

/** How a sheet writes its points. */
export interface Convention {
  readonly units: LengthUnit;
  readonly forward: Direction;
  readonly up: Direction;
  /** The sign of the third coordinate, on the side that the sheet gives. */
  readonly side: 1 | -1;
}

export interface Design {
  readonly file: string;
  /**
   * By key, such as `front.points.tieRodInner` or `rear.ride.frequency`. Units are SI unless a key
   * ends in `Deg`. Points are those of the left side, with x forward, y left and z up.
   */
  readonly values: Readonly<Record<string, DesignValue>>;
  /** Where each value was written. */
  readonly sources: Readonly<Record<string, Source>>;
  readonly convention: Convention;
  /** The dyno tables that `damperTable` values name, by those names: N against m/s. */
  readonly damperTables?: Readonly<Record<string, Curve>>;
  /** What was passed over, each naming its place. */
  readonly warnings: readonly string[];
  /** What was understood and set aside, or read with its sign turned, each naming its place. */
  readonly notes?: readonly string[];
}

/** A template is taken unasked only if the next best fits this many times worse. */
const CLEAR_MARGIN = 2;

export function sourceOf(design: Design, key: string): Source {
  return design.sources[key] ?? { file: design.file, element: nameOf(key) };
}

/** Runs `work`. If that refuses a key of the table, the message names the sheet's row instead. */
export function inSheetTerms<T>(design: Design, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError) || /\.json$/i.test(design.file)) throw error;
    const [, key, cause] =
      /^: ([\w.]+): (.*)$/s.exec(error.message.slice(design.file.length)) ?? [];
    if (key === undefined || !fieldOf(key)) throw error;
    const element = nameOf(key) + (key in design.values ? '' : ' (assumed)');
    throw new InputError(cause, { ...sourceOf(design, key), element });
  }
}

/** An axle's hardpoints by their short keys, such as `tieRodInner`. */
export function pointsOf(design: Design, axle: AxleName): Record<string, Vec3> {
  const prefix = `${axle}.points.`;
  const own = Object.entries(design.values).filter(([key]) => key.startsWith(prefix));
  return Object.fromEntries(own.map(([key, point]) => [key.slice(prefix.length), point as Vec3]));
}

/** The axles for which the design gives points. */
export function axlesOf(design: Design): AxleName[] {
  return AXLES.filter((axle) => Object.keys(pointsOf(design, axle)).length > 0);
}

function missingPoints(template: Template, points: Record<string, Vec3>): string[] {
  const needed = ['wheelCentre', ...Object.keys(template.points)];
  return needed.filter((key) => !(key in points) && !template.optional?.includes(key));
}

function refuseMissing(design: Design, axle: AxleName, name: string): void {
  const missing = missingPoints(TEMPLATES.get(name)!, pointsOf(design, axle));
  if (missing.length === 0) return;
  const names = missing.map((key) => `"${fieldOf(`points.${key}`)!.names[0]}"`).join(', ');
  const cause = `the ${axle} axle (${name}) lacks the point${missing.length > 1 ? 's' : ''} ${names}`;
  throw new InputError([cause, ...design.warnings].join('\n'), { file: design.file });
}

function inferTemplate(design: Design, axle: AxleName): string {
  const points = pointsOf(design, axle);
  const known = (template: Template): number =>
    Object.keys(points).filter((key) => key in template.points).length;
  const most = Math.max(...[...TEMPLATES.values()].map(known));
  const lacking = (template: Template): number => missingPoints(template, points).length;
  const likely = [...TEMPLATES]
    .filter(([, template]) => known(template) === most)
    .toSorted(([, a], [, b]) => lacking(a) - lacking(b));
  refuseMissing(design, axle, likely[0][0]);

  const whole = likely.filter(([, template]) => lacking(template) === 0);
  const [best, next] = whole
    .map(([name, template]) => ({ name, misfit: template.misfit(points) }))
    .toSorted((a, b) => a.misfit - b.misfit);
  // Points on which nothing can be built are refused later, with a better cause.
  const broken = whole.find(([, template]) => template.fault(points));
  if (broken) return broken[0];
  if (!next || next.misfit > CLEAR_MARGIN * best.misfit) return best.name;
  const choices = whole.map(([name]) => name).join(', ');
  const cause = `which part works the ${axle} damper? Add a row "${axle} template" with one of ${choices}`;
  throw new InputError(cause, { file: design.file });
}

/** The name of an axle's template: as given, or else the one that its points clearly belong to. */
export function templateOf(design: Design, axle: AxleName): string {
  if (!axlesOf(design).includes(axle)) {
    const cause = `there are no ${axle} points; put them under a row "${axle}", or start their names with it`;
    throw new InputError(cause, { file: design.file });
  }
  const given = design.values[`${axle}.template`];
  if (given === undefined) return inferTemplate(design, axle);
  const name = String(given)
    .toLowerCase()
    .replace(/[\s_]+/g, '-');
  if (!TEMPLATES.has(name)) {
    const cause = `expected one of ${[...TEMPLATES.keys()].join(', ')}, found ${JSON.stringify(given)}`;
    throw new InputError(cause, sourceOf(design, `${axle}.template`));
  }
  refuseMissing(design, axle, name);
  return name;
}

/** The key that a name stands for, and the coordinate if it names one of a point. */
export function resolveName(design: Design, name: string): { key: string; component?: number } {
  if (Object.hasOwn(design.values, name)) return { key: name };
  const at = { file: design.file, element: JSON.stringify(name) };
  const match = matchName(name);
  if (!match) throw new InputError('no point or setting has this name', at);
  const { field, component } = match;
  if (!field.ofAxle) return { key: field.key, component };
  const axles = match.axle ? [match.axle] : axlesOf(design);
  if (axles.length !== 1) throw new InputError('start the name with front or rear', at);
  return { key: `${axles[0]}.${field.key}`, component };
}

/** What the design gives for a key or any usual name, such as `front.tierod_inner.z`. */
export function valueOf(design: Design, name: string): DesignValue | undefined {
  const { key, component } = resolveName(design, name);
  const value = design.values[key];
  return component === undefined ? value : (value as Vec3 | undefined)?.[component];
}

function fits(key: string, value: DesignValue): boolean {
  const quantity = fieldOf(key)?.quantity;
  if (quantity === 'text') return typeof value === 'string';
  if (quantity === 'switch') return typeof value === 'boolean';
  if (quantity === 'list') return Array.isArray(value) && value.every(Number.isFinite);
  if (quantity !== 'point' && quantity !== 'colour') return Number.isFinite(value);
  return Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);
}

/** The rear axle's points by their keys, moved along x to give this wheelbase (m). */
export function rearPointsAt(design: Design, wheelbase: number): Record<string, Vec3> {
  const [front, rear] = AXLES.map((axle) => pointsOf(design, axle));
  if (!front.wheelCentre || !rear.wheelCentre) return {};
  const apart = front.wheelCentre[0] - rear.wheelCentre[0];
  return Object.fromEntries(
    Object.entries(rear).map(([name, [x, y, z]]) => [
      `rear.points.${name}`,
      [x + apart - wheelbase, y, z],
    ]),
  );
}

/** A copy with one point, coordinate or setting changed, in the units and axes of `values`. */
export function withValue(design: Design, name: string, value: DesignValue): Design {
  const { key, component } = resolveName(design, name);
  const at = { file: design.file, element: nameOf(key) };
  let whole = value;
  if (component !== undefined) {
    const point = design.values[key] as Vec3 | undefined;
    if (!point) throw new InputError('the design has no such point', at);
    whole = point.with(component, value as number) as unknown as Vec3;
  }
  if (!fits(key, whole)) throw new InputError(`cannot be set to ${JSON.stringify(value)}`, at);
  const moved = key === 'car.wheelbase' ? rearPointsAt(design, whole as number) : {};
  const values = { ...design.values, ...moved, [key]: whole };
  return { ...design, values, sources: { ...design.sources, [key]: at } };
}

/** m. A wheel's centre this high above z = 0 is taken to stand on it. */
const USUAL_RADII = [0.15, 0.65];

/** m: as given, or else down to the contact patch, or to z = 0 if that can be the ground. */
export function tyreRadiusOf(design: Design): number | undefined {
  const { 'tyre.radius': radius, 'tyre.diameter': diameter } = design.values;
  if (radius !== undefined) return radius as number;
  if (diameter !== undefined) return (diameter as number) / 2;
  const points = pointsOf(design, axlesOf(design)[0]);
  if (!points.wheelCentre) return undefined;
  if (points.contactPatch) return points.wheelCentre[2] - points.contactPatch[2];
  const height = points.wheelCentre[2];
  const onGround = Object.values(points).every((point) => point[2] > 0);
  return onGround && height >= USUAL_RADII[0] && height <= USUAL_RADII[1] ? height : undefined;
}

/** Whether a design says enough for a whole car to be built. */
export function isWholeCar(design: Design): boolean {
  const weighed = 'car.mass' in design.values || 'chassis.mass' in design.values;
  return weighed && axlesOf(design).length === 2 && tyreRadiusOf(design) !== undefined;
}

/** The name of a car whose sheet gives it none: that of the sheet's file. */
export function usualName({ file }: Design): string {
  return file.replace(/^.*[/\\]|\.[^.]*$/g, '') || 'car';
}
