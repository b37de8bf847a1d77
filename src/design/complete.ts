// From what a sheet says to the whole table of a car.

import { addScaled, scale, type Vec3 } from '../math/vec3.ts';
import { InputError } from '../model/errors.ts';
import { CHASSIS } from './assembly.ts';
import { AXLES, buildCar, DRAFT, type AxleName } from './car.ts';
import { assumeDefaults, DefaultedValues, type Essentials } from './defaults.ts';
import {
  inSheetTerms,
  pointsOf,
  sourceOf,
  templateOf,
  tyreRadiusOf,
  usualName,
  type Design,
  type DesignValue,
} from './design.ts';
import { nameOf } from './fields.ts';
import { totalMass } from './inertia.ts';
import { between, positive } from './readers.ts';
import { checkPoints, checkTable, VERSION, type DesignTable } from './table.ts';
import { TEMPLATES } from './templates/templates.ts';

export interface Completed {
  readonly table: DesignTable;
  /** What the design does not give, by key, with the value that was taken for it. */
  readonly assumed: Readonly<Record<string, DesignValue>>;
  /** The design's own, and one for each value that its templates have no use for. */
  readonly warnings: readonly string[];
}

/** The usual share of a car's mass that is its chassis', and that is on its front axle. */
const CHASSIS_SHARE = 0.8;
const FRONT_SHARE = 0.45;

/** Keys that help to fill the table and are no part of it. */
const HELPERS = /^car\.|^tyre\.diameter$|\.(contactPatch|damperTable)$/;
/** Pairs of keys that say the same thing in two ways. */
const RIVALS = [
  ['car.mass', 'chassis.mass'],
  ['car.centreOfMass', 'chassis.centreOfMass'],
  ['car.frontShare', 'car.centreOfMass'],
  ['car.frontShare', 'chassis.centreOfMass'],
  ['car.height', 'car.centreOfMass'],
  ['car.height', 'chassis.centreOfMass'],
  ['tyre.diameter', 'tyre.radius'],
  ...AXLES.map((axle) => [`${axle}.ride.springRate`, `${axle}.ride.frequency`]),
];

/** `{ 'a.b': 1 }` gives `{ a: { b: 1 } }`. Keys that are numbers make lists. */
function nested(values: Readonly<Record<string, DesignValue>>): unknown {
  const root: Record<string, unknown> = Object.create(null);
  for (const [key, value] of Object.entries(values)) {
    if (HELPERS.test(key)) continue;
    const path = key.split('.');
    let parent = root;
    for (const [i, step] of path.slice(0, -1).entries()) {
      if (!Object.hasOwn(parent, step))
        parent[step] = /^\d+$/.test(path[i + 1]) ? [] : Object.create(null);
      parent = parent[step] as Record<string, unknown>;
    }
    parent[path.at(-1)!] = value;
  }
  return root;
}

function outlineOf(design: Design): Essentials {
  const axle = (name: AxleName): Essentials['axles'][AxleName] => {
    const template = TEMPLATES.get(templateOf(design, name))!;
    const points = pointsOf(design, name);
    checkPoints(template, points, { file: design.file, element: `${name}.points` });
    return { template, points };
  };
  const axles = { front: axle('front'), rear: axle('rear') };
  const ask = (what: string): never => {
    throw new InputError([what, ...design.warnings].join('\n'), { file: design.file });
  };
  const key = ['car.mass', 'chassis.mass'].find((one) => one in design.values);
  if (!key) return ask('what does the car weigh, with its driver? Add a row "total mass"');
  const given = positive(design.values[key], sourceOf(design, key));
  const radius = tyreRadiusOf(design) ?? ask('how large are the tyres? Add a row "tyre radius"');
  return {
    mass: key === 'car.mass' ? given : given / CHASSIS_SHARE,
    radius: positive(radius, sourceOf(design, 'tyre.radius')),
    axles,
  };
}

/** The whole car's centre of mass. */
function centreOf(design: Design, values: DefaultedValues, { radius, axles }: Essentials): Vec3 {
  if ('car.centreOfMass' in values.all) return values.all['car.centreOfMass'] as Vec3;
  const [front, rear] = AXLES.map((axle) => axles[axle].points.wheelCentre);
  const ground = front[2] - radius;
  const usualHeight = (values.all['body.floor'] as number) - ground + 0.26;
  const height = values.assume('car.height', usualHeight);
  const share = values.assume('car.frontShare', FRONT_SHARE);
  between(0.1, 0.9)(share, sourceOf(design, 'car.frontShare'));
  positive(height, sourceOf(design, 'car.height'));
  return [rear[0] + share * (front[0] - rear[0]), 0, ground + height];
}

/** Gives the chassis what the other parts leave of the whole car's mass and moment. */
function balance(design: Design, values: DefaultedValues, outline: Essentials): void {
  const { all } = values;
  if (!('chassis.mass' in all && 'chassis.centreOfMass' in all)) {
    const origin: Vec3 = [0, 0, 0];
    const standIn = { 'chassis.mass': 1, 'chassis.centreOfMass': origin, 'chassis.origin': origin };
    const { parts } = buildCar(checkTable(nested({ ...all, ...standIn }), design.file), DRAFT);
    const rest = totalMass(parts.filter(({ name }) => name !== CHASSIS).map(({ mass }) => mass));
    const mass = (all['chassis.mass'] ??= outline.mass - rest.mass) as number;
    if (mass <= 0) {
      const cause = `the wheels and suspension alone weigh ${rest.mass.toFixed(1)} kg`;
      throw new InputError(cause, sourceOf(design, 'car.mass'));
    }
    if (!('chassis.centreOfMass' in all)) {
      const moment = scale(centreOf(design, values, outline), mass + rest.mass);
      const [x, y, z] = scale(addScaled(moment, rest.com, -rest.mass), 1 / mass);
      all['chassis.centreOfMass'] = [x, Math.abs(y) < 1e-9 ? 0 : y, z];
    }
  }
  all['chassis.origin'] ??= all['chassis.centreOfMass'];
}

/** Takes out the points and masses of other templates. */
function dropUnused(design: Design, values: DefaultedValues, { axles }: Essentials): string[] {
  return Object.keys(design.values).flatMap((key) => {
    const [axle, kind, name] = key.split('.') as [AxleName, 'points' | 'masses', string];
    if (!['points', 'masses'].includes(kind) || HELPERS.test(key)) return [];
    if (name === 'wheelCentre' || name in axles[axle].template[kind]) return [];
    delete values.all[key];
    return [`${design.file}: ${templateOf(design, axle)} has no use for "${nameOf(key)}"`];
  });
}

function dampersOf(design: Design): DesignTable['dampers'] {
  return AXLES.flatMap((axle) => {
    const key = `${axle}.damperTable`;
    if (!(key in design.values)) return [];
    const [, curve] =
      Object.entries(design.damperTables ?? {}).find(([name]) => name === design.values[key]) ?? [];
    if (curve) return [{ axle, curve }];
    throw new InputError(
      'the file that it names was not given with the sheet',
      sourceOf(design, key),
    );
  });
}

/** A box's corners may have changed places on the way from the sheet's axes to ours. */
function orderColliders({ all }: DefaultedValues): void {
  for (const key of Object.keys(all).filter((one) => /^chassis\.colliders\.\d+\.min$/.test(one))) {
    const other = key.replace(/min$/, 'max');
    const [a, b] = [all[key], all[other] ?? all[key]] as Vec3[];
    all[key] = a.map((value, i) => Math.min(value, b[i]));
    all[other] = a.map((value, i) => Math.max(value, b[i]));
  }
}

function complete(design: Design): Completed {
  for (const [one, other] of RIVALS) {
    if (!(one in design.values && other in design.values)) continue;
    throw new InputError(`give either this or "${nameOf(other)}"`, sourceOf(design, one));
  }
  const outline = outlineOf(design);
  const values = new DefaultedValues({ version: VERSION, ...design.values });
  const warnings = [...design.warnings, ...dropUnused(design, values, outline)];
  values.assume('name', usualName(design));
  for (const axle of AXLES) {
    values.assume(`${axle}.template`, templateOf(design, axle));
    values.all[`${axle}.template`] = templateOf(design, axle);
  }
  if (!('tyre.diameter' in design.values)) values.assume('tyre.radius', outline.radius);
  assumeDefaults(values, outline);
  orderColliders(values);
  balance(design, values, outline);
  const assumed = Object.fromEntries(values.assumed.map((key) => [key, values.all[key]]));
  const table = { ...checkTable(nested(values.all), design.file), dampers: dampersOf(design) };
  return { table, assumed, warnings };
}

/** Fills in what the design leaves out, or throws an `InputError` that asks for it. */
export function completeTable(design: Design): Completed {
  return inSheetTerms(design, () => complete(design));
}
