import type { LengthUnit } from '../design/design.ts';
import type { Quantity } from '../design/fields.ts';
import { DEGREE } from '../math/scalar.ts';

export const METRES: Readonly<Record<LengthUnit, number>> = {
  mm: 0.001,
  cm: 0.01,
  m: 1,
  in: 0.0254,
};

const POUND = 0.45359237;
const POUND_FORCE = 4.4482216152605;

/** What each unit is in a design's own. The first is the one that we write. */
export const UNITS: Partial<Record<Quantity, Readonly<Record<string, number>>>> = {
  length: METRES,
  mass: { kg: 1, g: 0.001, lb: POUND },
  inertia: { 'kg m2': 1, 'lb in2': POUND * METRES.in ** 2, 'lb ft2': POUND * 0.3048 ** 2 },
  degrees: { deg: 1, rad: 1 / DEGREE },
  radians: { deg: DEGREE, rad: 1 },
  frequency: { Hz: 1 },
  force: { N: 1, kN: 1000, lbf: POUND_FORCE, lb: POUND_FORCE },
  stiffness: {
    'N/mm': 1000,
    'N/m': 1,
    'kN/m': 1000,
    'lbf/in': POUND_FORCE / METRES.in,
    'lb/in': POUND_FORCE / METRES.in,
  },
  damping: { 'N s/m': 1, 'N s/mm': 1000, 'lbf s/in': POUND_FORCE / METRES.in },
  torque: {
    'N m': 1,
    'lbf ft': POUND_FORCE * 0.3048,
    'lb ft': POUND_FORCE * 0.3048,
    'ft lb': POUND_FORCE * 0.3048,
  },
  rollStiffness: {
    'N m/rad': 1,
    'N m/deg': 1 / DEGREE,
    'lbf ft/deg': (POUND_FORCE * 0.3048) / DEGREE,
  },
  power: { kW: 1000, W: 1, hp: 745.69987158227 },
  speed: { 'm/s': 1, 'km/h': 1 / 3.6, mph: 0.44704 },
  area: { m2: 1, ft2: 0.3048 ** 2 },
  share: { '': 1, '%': 0.01 },
  number: { '': 1 },
};

const LONG_FORMS: readonly (readonly [RegExp, string])[] = [
  [/^millimet(er|re)s?$/, 'mm'],
  [/^centimet(er|re)s?$/, 'cm'],
  [/^met(er|re)s?$/, 'm'],
  [/^(inch|inches|"|''|′′)$/, 'in'],
  [/^(°|degrees?)$/, 'deg'],
  [/^(lbs|lbm|pounds?)$/, 'lb'],
  [/^-$/, ''],
];

function plain(unit: string): string {
  const short = unit
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s.·*^()[\]]|(?<=.)-/g, '');
  return LONG_FORMS.find(([form]) => form.test(short))?.[1] ?? short;
}

export function factorOf(quantity: Quantity, unit: string): number | undefined {
  return Object.entries(UNITS[quantity] ?? {}).find(([name]) => plain(name) === plain(unit))?.[1];
}

export function isUnit(text: string): boolean {
  const quantities = Object.keys(UNITS) as Quantity[];
  return plain(text) !== '' && quantities.some((one) => factorOf(one, text) !== undefined);
}

export function asLengthUnit(text: string): LengthUnit | undefined {
  return Object.hasOwn(METRES, plain(text)) ? (plain(text) as LengthUnit) : undefined;
}

/** "Mass (kg)" gives "Mass" and "kg". Brackets that hold no unit stay in the name. */
export function splitUnit(label: string): { name: string; unit: string } {
  const [, name, unit] = /^(.*?)\s*[([]([^()[\]]*)[)\]]\s*:?$/.exec(label) ?? [];
  return unit !== undefined && isUnit(unit) ? { name, unit } : { name: label, unit: '' };
}

/** The unit that a title speaks of: "all dimensions in mm", "Hardpoints (in)". */
export function unitInTitle(text: string): LengthUnit | undefined {
  const bracketed = [...text.matchAll(/[([]([^()[\]]*)[)\]]/g)].map(([, inside]) => inside);
  const words = text.match(/(?<![\d.,] ?)\b(mm|cm|inch(es)?|(milli|centi)?met(er|re)s)\b/gi) ?? [];
  const labelled = /\b(?:units?\W+|in )(in|m)\W*$/i.exec(text)?.slice(1) ?? [];
  const units = new Set(
    [...bracketed, ...words, ...labelled].flatMap((one) => asLengthUnit(one) ?? []),
  );
  return units.size === 1 ? [...units][0] : undefined;
}
