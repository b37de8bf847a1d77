// What the words around a setting say of its sense: which sign is toe-in, which axle has the share.

import { statedSign } from '../formats/signs.ts';
import { InputError, located } from '../model/errors.ts';
import { quoted } from './cells.ts';
import type { Content, Entry, Prose } from './content.ts';

const IN =
  /toe\W?in\b|\btop in\b|\bin(?:ward|board)s?\b|\bin\b(?! [a-z°]+\b(?<! is| pos\w*| neg\w*))|\btowards? the (?:car|chassis|body|cent)/;
const OUT = /toe\W?out\b|\bout(?:ward|board)?s?\b|\baway\b/;
const HINT =
  /optimum ?k|\btoe (angles?|values?|figures?) (are|is|as)\b.*\bout\b|\b(reversed|opposite|inverted|flipped) sign|\bsigns? (is |are )?(reversed|opposite|inverted|flipped)/i;
/** Our positive way and our negative one, and what to write to leave no doubt. */
const ANGLES = {
  toeDeg: { topic: 'toe', ways: [IN, OUT], plain: '"positive is toe-in" or "positive is toe-out"' },
  camberDeg: {
    topic: 'camber',
    ways: [OUT, IN],
    plain: '"positive is top outward" or "positive is top inward"',
  },
} as const;
type Angle = (typeof ANGLES)[keyof typeof ANGLES];

/** Remarks that make a value another thing than its name does, and what the name means. */
const OTHER_THINGS: readonly (readonly [key: RegExp, remark: RegExp, meant: string])[] = [
  [/springRate$/, /^(measured )?at (the )?wheel|^wheel rate\W*$/i, 'along the damper'],
  [
    /Travel$/,
    /^(measured )?at (the )?(damper|shock)|^(damper|shock) (stroke|travel)\W*$/i,
    'at the wheel',
  ],
  [/[rR]adius$/, /^(outer |overall )?diameter\W*$/i, 'as a radius'],
  [/lockDeg$/, /^(at (the )?)?(steering|hand) ?wheel|^lock.to.lock/i, 'for the inner road wheel'],
  [
    /^car\.height$/,
    /^(measured )?(above|from) (the )?(wheel cent|axle|hub|floor|chassis)/i,
    'above the ground',
  ],
  [/^car\.mass$/, /^(per|each) (corner|wheel|axle)/i, 'for the whole car'],
  [
    /^wheel\.mass$|^masses\./,
    /^((total )?(for|of) )?(all (four|4)|(per|the|a) (pair|axle|set)|both|set of)|^total (for|of) (four|two|[24])\b/i,
    'for one part',
  ],
];

/** The clauses of a note that speak of toe, or of camber. */
function clausesOn(topic: string, text: string, first = ''): string {
  let current = first || (/toe|camber/i.exec(text)?.[0].toLowerCase() ?? '');
  const own = text.split(/[;,]|\.\s|\band\b/).filter((clause) => {
    current = /toe|camber|caster|\b[xyz]\b/i.exec(clause)?.[0].toLowerCase() ?? current;
    return current === topic;
  });
  return own.join(',');
}

/** Words that give an angle's sign: 1 if it is ours, -1 if not, and 0 if they cannot be followed. */
interface Stated extends Prose {
  readonly sign: number;
  /** Whether they only suggest that it is not ours. */
  readonly isHint?: boolean;
}

function signsIn(all: readonly Prose[], { topic, ways }: Angle, first: string): Stated[] {
  return all.flatMap((prose) => {
    const said = clausesOn(topic, prose.text, first);
    const sign = statedSign(said, ways[0], ways[1]);
    return sign === undefined ? [] : [{ ...prose, sign: /bottom/i.test(said) ? 0 : sign }];
  });
}

function remarksOf({ remarks = [], source }: Entry): Prose[] {
  return remarks.map((text) => ({ text, source }));
}

/** What the whole sheet says of an angle's sign: the first statement of each sign. */
function signsOfSheet({ entries, prose }: Content, key: string, angle: Angle): Stated[] {
  // A remark beside the front's value holds for the rear's, unless it is the front's own name.
  const rows = entries.filter(
    ({ field, source }) => field.key === key && !/out/i.test(source.element ?? ''),
  );
  const all = [
    ...signsIn(prose, angle, ''),
    ...signsIn(rows.flatMap(remarksOf), angle, angle.topic),
  ];
  const hints = prose.filter(({ text }) => HINT.test(clausesOn(angle.topic, text)));
  const stated = all.length > 0 ? all : hints.map((hint) => ({ ...hint, sign: 0, isHint: true }));
  return stated.filter((one) => stated.find(({ sign }) => sign === one.sign) === one);
}

/** The sign that the row states or, failing that, the rest of the sheet. */
function conventionOf(entry: Entry, angle: Angle, ofSheet: readonly Stated[]): Stated | undefined {
  const { topic, plain } = angle;
  const own = signsIn(remarksOf(entry), angle, topic);
  const named = /toe\W?in\b/i.test(entry.source.element!.replace(/[([].*/, ''));
  const stated = own.length > 0 ? own : ofSheet.filter(({ isHint }) => !(isHint && named));
  const doubt = stated.find(
    ({ sign }) => sign === 0 || sign !== stated[0].sign || (named && sign < 0),
  );
  if (!doubt) return stated[0];
  const cause = `which sign has it, given ${quoted(doubt.text)} in row ${doubt.source.line}? Name it "${topic}", and write ${plain}`;
  throw new InputError(cause, entry.source);
}

function angleMeant(entry: Entry, value: number, angle: Angle, ofSheet: readonly Stated[]): number {
  const { remarks = [], source } = entry;
  const convention = conventionOf(entry, angle, ofSheet);
  let meant = value * (convention?.sign ?? 1);
  for (const text of remarks) {
    const plain = text.toLowerCase().replace(/^\W+|\W+$/g, '');
    if (
      angle.topic === 'toe' &&
      /^(total|sum|included|both wheels( together)?)( toe)?$/.test(plain)
    )
      meant /= 2;
    else if (
      angle.topic === 'toe' &&
      /\btotal\b/.test(plain) &&
      !/\b(per|each|half|not)\b/.test(plain)
    ) {
      throw new InputError(
        `is it of one wheel? In place of ${quoted(text)}, write "total" or "per wheel"`,
        source,
      );
    }
    if (statedSign(text, angle.ways[0], angle.ways[1]) !== undefined) continue;
    const opposes = /toe\W?out/.test(plain) ? meant > 0 : /toe\W?in\b/.test(plain) && meant < 0;
    const hints =
      /\b(sign|convention|optimum ?k)/.test(plain) || (opposes && !/^toe\W?(in|out)$/.test(plain));
    if (hints && !convention) {
      throw new InputError(
        `which sign has it? In place of ${quoted(text)}, write ${angle.plain}`,
        source,
      );
    }
    // A word for the direction, as in "0.3, out".
    const says = angle.ways.map((way) =>
      new RegExp(`^((toe|top)\\W?)?(${way.source})$`).test(plain),
    );
    const way =
      says[0] || /^pos(itive)?$/.test(plain) ? 1 : says[1] || /^neg(ative)?$/.test(plain) ? -1 : 0;
    if (way * meant >= 0) continue;
    if (value < 0 || convention)
      throw new InputError(`its sign and ${quoted(text)} disagree; write ${angle.plain}`, source);
    meant = -meant;
  }
  return meant + 0;
}

/** The front axle's share, of which a remark may say that the rear's is given. */
function shareMeant({ remarks = [], source }: Entry, value: number): number {
  const ofRear =
    /^\W*((share|percent\w*) )?((on|to|at) (the )?)?rear( axle| wheels| share| bias)?\W*$/i;
  if (remarks.some((text) => ofRear.test(text))) return Number((1 - value).toPrecision(13));
  const doubt = remarks.find((text) => /^\D*\brear\b\D*$/i.test(text));
  if (!doubt || /front/i.test([source.element, ...remarks].join())) return value;
  throw new InputError(
    `whose share is it? In place of ${quoted(doubt)}, write "front" or "rear"`,
    source,
  );
}

/** Gives a setting's value, already in our units, with our sign and for our axle. */
export function senseReader(content: Content): (entry: Entry, value: number) => number {
  const angles = Object.entries(ANGLES).map(([key, angle]) => ({
    key,
    angle,
    ofSheet: signsOfSheet(content, key, angle),
  }));
  return (entry, value) => {
    const { field, remarks = [], source } = entry;
    for (const [key, words, meant] of OTHER_THINGS) {
      const remark = key.test(field.key) && remarks.find((text) => words.test(text));
      if (remark)
        throw new InputError(`${quoted(remark)} makes it another thing; give it ${meant}`, source);
    }
    const own = angles.find(({ key }) => key === field.key);
    const share = field.key.endsWith('frontShare') ? shareMeant(entry, value) : value;
    const meant = own ? angleMeant(entry, value, own.angle, own.ofSheet) : share;
    if (meant !== value) {
      const shown = own
        ? `${Number(meant.toPrecision(4))}° of ${field.names[0]}`
        : "the rear axle's share";
      content.notes.push(located(source, `by the sheet's own words, it is read as ${shown}.`));
    }
    return meant;
  };
}
