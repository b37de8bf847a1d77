import type { LengthUnit } from '../design/design.ts';
import type { Quantity } from '../design/fields.ts';
import { DEGREE } from '../math/scalar.ts';
import { InputError, type Source } from '../model/errors.ts';
import { quoted } from './cells.ts';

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
  mass: { kg: 1, g: 0.001, lb: POUND, t: 1000, oz: POUND / 16 },
  inertia: { 'kg m2': 1, 'lb in2': POUND * METRES.in ** 2, 'lb ft2': POUND * 0.3048 ** 2 },
  degrees: { deg: 1, rad: 1 / DEGREE },
  radians: { deg: DEGREE, rad: 1 },
  frequency: { Hz: 1 },
  force: { N: 1, kN: 1000, lbf: POUND_FORCE, lb: POUND_FORCE, daN: 10, kgf: 9.80665 },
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
  number: { '': 1, '%': 0.01 },
};

const LONG_FORMS: readonly (readonly [RegExp, string])[] = [
  [/^millimet(er|re)s?$/, 'mm'],
  [/^centimet(er|re)s?$/, 'cm'],
  [/^met(er|re)s?$/, 'm'],
  [/^(inch|inches|"|''|′′)$/, 'in'],
  [/^(°|degrees?)$/, 'deg'],
  [/^radians?$/, 'rad'],
  [/^(lbs|lbm|pounds?)$/, 'lb'],
  [/^(kgs|kilos?|kilogram(me)?s?)$/, 'kg'],
  [/^tonnes?$/, 't'],
  [/^(percent|pct)$/, '%'],
  [/^lbs\/in(ch)?$/, 'lb/in'],
  [/^kph$/, 'km/h'],
  [/^([-–—]|none|ratio|fraction|n\/a)$/, ''],
];
/** Units that no setting takes. They are known so that a value in one is not taken for a bare one. */
const FOREIGN =
  /^([#'’′]|ft|feet|foot|yd|thou|mils?|[uμ]m|dm|km|st|stones?|slugs?|tons?|clicks?|turns?|psi|bar|[km]?pa|(arc)?min(ute)?s?|mrad|rpm|cpm|rad\/s|ps|bhp|nmm|knm|kgf?m|(in|ft)lb[fs]?|lb[fs]?in|kgf?\/mm|n\/cm|(deg|°|mm)\/\w+|kg[cm]m2|[cm]m2|in2)$/;

function plain(unit: string): string {
  const short = unit
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s.·*^()[\]]|(?<=.)-/g, '');
  return LONG_FORMS.find(([form]) => form.test(short))?.[1] ?? short;
}

const FACTORS = new Map(
  Object.entries(UNITS).map(([quantity, units]) => [
    quantity,
    new Map(Object.entries(units).map(([name, factor]) => [plain(name), factor])),
  ]),
);

export function factorOf(quantity: Quantity, unit: string): number | undefined {
  return FACTORS.get(quantity)?.get(plain(unit));
}

export function isUnit(text: string): boolean {
  const unit = plain(text);
  return unit !== '' && (FOREIGN.test(unit) || [...FACTORS.values()].some((own) => own.has(unit)));
}

/** Single words that people write beside a value, and that are no unit. */
const REMARK =
  /^(\p{L}{3,}ed|approx\w*|est|estimate|guess|target|nominal|actual|final|design|current|new|old|cad|si|metric|tb[cd]|todo|ok|yes|static|dry|wet|laden|total|sum|each|both|front|rear|left|right|(toe-?)?(in|out)|(in|out)(wards?|board)|pos|neg|positive|negative|default)$/iu;

/** Whether a cell that is no unit of ours may be one in another language or spelling: "Pfund". */
export function mayBeUnit(text: string): boolean {
  const word = text.replace(/^[([]|[.?!)\]]+$/g, '');
  return /^\p{L}[\p{L}/²·.-]{0,13}$/u.test(word) && plain(word) !== '' && !REMARK.test(word);
}

/** The one unit that these cells of a row name, or ''. */
export function agreedUnit(cells: readonly string[], source: Source): string {
  const [first = '', ...others] = cells.filter((cell) => plain(cell) !== '');
  const other = others.find((cell) => plain(cell) !== plain(first));
  if (other === undefined) return first;
  throw new InputError(`it has two units, ${quoted(first)} and ${quoted(other)}; keep one`, source);
}

/** The units that a sentence names, apart from those of its own numbers: "weighed in lb". */
export function unitWords(text: string): string[] {
  const words = text.match(/(?<![\d.] ?|[\p{L}/])\p{L}[\p{L}/]+/gu) ?? [];
  return words.filter((word) => word.toLowerCase() !== 'in' && isUnit(word));
}

/** The units other than of length that a title gives to many rows: "Masses (lb)". */
export function unitsInProse(text: string): string[] {
  const general = /\b(all|units?|mass(es)?|weights?|angles?|forces?|rates)\b|[([]|(^|, )\S+$/i.test(
    text,
  );
  return general ? unitWords(text).filter((word) => !asLengthUnit(word)) : [];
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
