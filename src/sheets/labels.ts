// The names in a row: which cell names what, and what else it says.

import { isAxle } from '../design/fields.ts';
import { matchName, type Match } from '../design/match-name.ts';
import { wordsOf } from '../design/words.ts';
import type { SheetCell, Worksheet } from './cells.ts';
import type { Header } from './header.ts';
import { looksNumeric } from './numbers.ts';
import { isUnit, splitUnit } from './units.ts';

export interface Label extends Match {
  readonly index: number;
  /** '' if the name has none. */
  readonly unit: string;
  /** What the name says of the value's sense, as a remark beside it would. */
  readonly remark?: string;
}

/** Whether a name such as "lower front rear" has its axle last. */
export type AxleLast = (name: string) => boolean;

const LONGEST_NAME = 100;
/** Words that change a setting's sense: the words, what stands in for them, and their remark. */
const QUALIFIERS: readonly (readonly [RegExp, string, string])[] = [
  [/\btoe outer\b/, 'toe', 'positive is toe-out'],
  [/\btotal (?=.*\btoe\b)|(?<=\btoe\b.*) total\b/, '', 'total'],
  [/\bneg(ative)? (?=camber)/, '', 'negative'],
  [
    /\brear (?=.*\b(share|bias|distribution|balance)\b)|(?<=\b(share|bias|distribution|balance)) rear\b/,
    ' front ',
    'rear',
  ],
];
const SIGN_WORDS = /\+|\b(pos|neg)(itive|ative)?\b|-ve\b|\b(per|each) (wheel|side)\b/i;
/** Both axles have the same tyres and wheels, though a sheet may give them for each. */
const SHARED = /^(tyre\.(?!width)|wheel\.)/;

function qualified(name: string): (Match & { remark?: string }) | undefined {
  const words = wordsOf(name);
  const plain = words.join(' ');
  for (const [pattern, standIn, remark] of QUALIFIERS) {
    const match = pattern.test(plain) && matchName(plain.replace(pattern, standIn));
    if (match) return { ...match, remark };
  }
  const shared = words.some(isAxle) && matchName(words.filter((word) => !isAxle(word)).join(' '));
  return shared && SHARED.test(shared.field.key) ? shared : undefined;
}

/** "Mass (lb)", "mass_lb", "Toe (deg, + is out)" and "Toe out" are all names. */
export function labelOf(text: string, index: number, axleLast?: AxleLast): Label | undefined {
  if (text.length > LONGEST_NAME || !/\p{L}/u.test(text)) return undefined;
  const named = (name: string, unit: string, remark?: string): Label | undefined => {
    const match = matchName(name, axleLast?.(name)) ?? qualified(name);
    return match && { remark, ...match, index, unit };
  };
  const [, before, inside = ''] = /^([^([]*)[([](.*)[)\]]:?$/.exec(text) ?? [];
  if (SIGN_WORDS.test(inside)) {
    return named(before, inside.split(/[,;()[\]]/).find(isUnit) ?? '', inside);
  }
  const { name, unit } = splitUnit(text);
  const whole = named(name, unit);
  if (whole || unit) return whole;
  const [, stem, last] = /^(.*?)(?: in)?[ _,/]+([^ _,]+)$/.exec(text) ?? [];
  const label = last && isUnit(last) ? named(stem, last) : undefined;
  // In "upper in" and "wheel m" the last word is more likely part of the name.
  return label?.field.quantity === 'point' && label.component === undefined ? undefined : label;
}

function isText(cell: SheetCell | undefined): cell is string {
  return typeof cell === 'string' && cell !== '' && !looksNumeric(cell);
}

export function findLabels(
  row: readonly SheetCell[],
  header?: Header,
  axleLast?: AxleLast,
): Label[] {
  const labels: Label[] = [];
  for (const [index, cell] of row.entries()) {
    if (!isText(cell) || header?.remarks.includes(index)) continue;
    // A name may be spread over two cells: "Wheel" and "Mass".
    const before = row[index - 1];
    const spread =
      isText(before) &&
      wordsOf(before).some((word) => !isAxle(word)) &&
      !isUnit(cell) &&
      !isUnit(before);
    const joint = spread && !wordsOf(cell).every(isAxle) && matchName(`${before} ${cell}`);
    if (joint && labels.at(-1)?.index === index - 1) labels.pop();
    const label = joint ? { ...joint, index, unit: '' } : labelOf(cell, index, axleLast);
    if (label) labels.push(label);
  }
  return labels;
}

/** Names such as "wheel centre rear", which can be read in one way only, show a sheet's habit. */
export function axleHabit({ rows }: Worksheet): AxleLast {
  const plain = (name: string): string[] =>
    wordsOf(name).filter((word) => !/^(left|right|[xyz])$/.test(word));
  const places = new Set<'first' | 'last'>();
  for (const row of rows) {
    const namesAxle = row.some((cell) => isText(cell) && wordsOf(cell).some(isAxle));
    for (const { field, axle, index } of namesAxle && row.some(looksNumeric)
      ? findLabels(row)
      : []) {
      const words = plain(splitUnit(String(row[index])).name);
      if (field.quantity !== 'point' || !axle || words.filter(isAxle).length !== 1) continue;
      places.add(isAxle(words.at(-1)) ? 'last' : 'first');
    }
  }
  return (name) => places.has('last') && !(places.has('first') && isAxle(plain(name)[0]));
}
