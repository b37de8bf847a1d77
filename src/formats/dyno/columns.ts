// What each column of a dyno's table holds, from its heading.

import { InputError, type Source } from '../../model/errors.ts';

export type ColumnKind = 'velocity' | 'force';
/** 1 in bump and -1 in rebound. */
export type Way = 1 | -1;

export interface DynoColumn {
  readonly index: number;
  readonly heading: string;
  readonly kind?: ColumnKind;
  /** Its unit in m/s or N, if the heading names one. */
  readonly unit?: number;
  readonly way?: Way;
}

/** A force, and the velocity at which it was measured. */
export interface DynoSeries {
  readonly velocity: DynoColumn;
  readonly force: DynoColumn;
}

const POUND = 4.4482216152605;
const KILOGRAM = 9.80665;
const UNITS: Readonly<Record<ColumnKind, Readonly<Record<string, number>>>> = {
  velocity: { 'm/s': 1, 'cm/s': 0.01, 'mm/s': 1e-3, 'in/s': 0.0254, ips: 0.0254, 'ft/s': 0.3048 },
  force: {
    n: 1,
    newton: 1,
    newtons: 1,
    dan: 10,
    kn: 1e3,
    kgf: KILOGRAM,
    lbf: POUND,
    lbs: POUND,
    lb: POUND,
  },
};
export const UNIT_NAMES = { velocity: 'm/s, cm/s, mm/s or in/s', force: 'N, daN, kN, kgf or lbf' };

export const BUMP =
  /\b(?:bump|comp|compr|compress(?:ion|ive|ing)?|compressione|compresi[oó]n|druck(?:stufe)?|jounce|shorten\w*|(?:moving|shaft|rod) in)\b/i;
export const REBOUND =
  /\b(?:reb|rebound|ext|exten(?:sion|ding)|tension|tensile|d[eé]tente|estensione|extensi[oó]n|zug(?:stufe)?|droop|lengthen\w*|(?:moving|shaft|rod) out)\b/i;
export const VELOCITY = /\b(vel|speed)/i;
export const FORCE = /force|load/i;
/** A heading that is only a setting's name may stand over that setting's forces. */
const SETTING_ALONE = /^(soft|medium|firm|hard|stiff|hot|cold|(run|test) ?\d+)$/i;
/** Of a force: with the gas force taken off, and with it left in. */
export const NET =
  /\b(damping|net|corrected|compensated|removed|subtracted|zeroed|tared|without|excl\w*|less|minus|no gas|not incl\w*)\b/i;
export const GROSS = /\b(total|raw|gross|uncorrected|incl\w*|with gas|not (removed|subtracted))\b/i;
export const SETTING = /click|setting|adjust|\bturns?\b|\bsweeps?\b|valv|\b[lh]s[cr]\b|current/i;
const NO_DAMPING =
  /\b(friction|seal|drag|preload|spring|offset|tare|static|std|dev\w*|error|tolerance|hysteresis|side|lateral)\b/i;
/** Units that hold one of ours: of acceleration, damping rate, stiffness and work. */
const COMPOUND = /\/s(ec)? ?\^?[2²]|\/s\/s|\b(n|lbf?)([ ·*.-]*(s(ec)? ?\/|m\b)| ?\/)/i;
/** Of two columns of one kind, these yield to the other, and these are preferred. */
const LESSER = /\b(target|command\w*|demand\w*|set|setpoint|nominal|wheel|model|fit\w*|spec)\b/i;
const AT_WHEEL = /\bat (the )?wheel\b|^wheel (vel|speed|force)/i;
const MEAN = /\b(avg|average|mean)\b/i;

/** `CompForce_N` gives "Comp Force N". */
export function spaced(heading: string): string {
  return heading
    .replace(/(_per_| per |_|\/)s(ec(ond)?)?(?![a-z])/gi, '/s')
    .replace(/([a-z]{2})([A-Z][a-z])/g, '$1 $2')
    .replaceAll('_', ' ');
}

export function unitIn(text: string, kind: ColumnKind): number | undefined {
  const plain = spaced(text).toLowerCase();
  if (COMPOUND.test(plain)) return undefined;
  const words = plain.replace(/\binch(es)?\//, 'in/').split(/[^a-z/]+/);
  const unit = words.findLast((word) => Object.hasOwn(UNITS[kind], word));
  return unit === undefined ? undefined : UNITS[kind][unit];
}

export function wayIn(text: string): Way | undefined {
  const [, initial] = /^([BCR])(?: ?[([].*)?$/.exec(text) ?? [];
  if (initial) return initial === 'R' ? -1 : 1;
  const [bump, rebound] = [BUMP, REBOUND].map((way) => way.test(spaced(text)));
  if (bump === rebound) return undefined;
  return bump ? 1 : -1;
}

export function columnOf(heading: string, index: number): DynoColumn {
  const text = spaced(heading);
  // "velocity (+ is bump)" tells a sign, and holds both ways.
  const way = /\+|positi[vf]|n[eé]gati|-ve\b/i.test(text) ? undefined : wayIn(text);
  const column = { index, heading, way };
  const [speed, force] = [unitIn(text, 'velocity'), unitIn(text, 'force')];
  if (force && text !== 'n') return { ...column, kind: 'force', unit: force };
  if (speed) return { ...column, kind: 'velocity', unit: speed };
  if (SETTING.test(text) || COMPOUND.test(text)) return column;
  if (VELOCITY.test(text)) return { ...column, kind: 'velocity' };
  return FORCE.test(text) || SETTING_ALONE.test(text) || (way && text.length > 1)
    ? { ...column, kind: 'force' }
    : column;
}

export function isGas({ heading, kind }: DynoColumn): boolean {
  const text = spaced(heading);
  return (
    kind === 'force' && /\b(gas|rod force)\b/i.test(text) && !NET.test(text) && !GROSS.test(text)
  );
}

/** Those that pass, unless another of the same way would be left without a rival that does. */
function preferring(
  columns: readonly DynoColumn[],
  passes: (text: string) => boolean,
): DynoColumn[] {
  const good = columns.filter(({ heading }) => passes(spaced(heading)));
  return columns.filter((one) => good.includes(one) || !good.some(({ way }) => way === one.way));
}

/** The columns that may hold the damper's velocity, or its force. */
export function candidates(columns: readonly DynoColumn[], kind: ColumnKind): DynoColumn[] {
  const all = columns.filter(
    (one) => one.kind === kind && !isGas(one) && !NO_DAMPING.test(spaced(one.heading)),
  );
  const measured = all.some(({ unit }) => unit)
    ? all.filter((one) => one.unit || !/[([]|rpm|hz/i.test(one.heading))
    : all;
  return [
    (text: string) => !LESSER.test(text),
    (text: string) => !GROSS.test(text),
    (text: string) => MEAN.test(text),
    (text: string) => NET.test(text) || !columns.some(isGas),
  ].reduce<DynoColumn[]>(preferring, measured);
}

/** Each force with the velocity of its own way, or else with the one that stands next to it. */
export function seriesOf(columns: readonly DynoColumn[], at: Source): DynoSeries[] {
  const [velocities, forces] = [candidates(columns, 'velocity'), candidates(columns, 'force')];
  const leads = velocities[0].index < forces[0].index;
  return forces.map((force) => {
    const own = velocities.filter(({ way }) => way && way === force.way);
    const fitting = own.length > 0 ? own : velocities.filter(({ way }) => !way || !force.way);
    const beside = leads
      ? fitting.findLast(({ index }) => index < force.index)
      : fitting.find(({ index }) => index > force.index);
    const velocity = beside ?? fitting[0];
    if (!velocity) throw new InputError(`"${force.heading}" needs a column of velocities`, at);
    const ofWheel = [velocity, force].find(({ heading }) => AT_WHEEL.test(spaced(heading)));
    if (ofWheel)
      throw new InputError(`"${ofWheel.heading}" is the wheel's; give the damper's own`, at);
    return { velocity, force };
  });
}
