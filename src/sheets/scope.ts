// What titles and notes make hold for the rows below them: the axle, and units.

import type { AxleName } from '../design/car.ts';
import { isAxle } from '../design/fields.ts';
import { wordsOf } from '../design/words.ts';
import { InputError, type Source } from '../model/errors.ts';
import { quoted } from './cells.ts';
import { axleIn } from './header.ts';
import { unitInTitle, unitsInProse } from './units.ts';

const NOTE = /^\W*(notes?|nb|n\.b|todo|comments?|remarks?|warning|caution|ps)\b/i;
const VERB = /\b(is|are|was|were|has|have|had|will|be|needs?|should|must|see|check|origin)\b/i;
/** A sentence that does say whose the next rows are. */
const POINTS_BELOW = /\b(?<!see |as )(below|following|follows?)\b/i;
const BOTH =
  /\b(both|all (four|corners|wheels|axles)|front ?(and|&|\/|\+) ?rear|f ?[&/+] ?r)\b|^all$/i;
const WHOLE_CAR = /^\W*(general|common|global|overall|shared|(whole )?(vehicle|car))\b/i;
/** What a plain title has beside its axle, as `wordsOf` spells it. */
const TITLE_WORDS =
  /^(axles?|corners?|left|right|side|settings?|set|upper|setup|alignment|geometry|hard|hardpoints?|coordinates|parameters?|data|values?|units?|springs|dampers?|shocks|damping|and|wheels?|travel|rates?|mass|targets?|specs?|kinematics|linkage|only|for|double|pushrod|trailing|rev|mm|inner|\d+|\w)$/;
/** A title or a tab's name that starts with one of these, or ends with it after a mark or a dash. */
const PAST = 'old|obsolete|superseded|deprecated|ignored?|unused|archived?|previous|last year';
export const OUTDATED = new RegExp(
  `^\\W*(${PAST})\\b|[-(_,:] ?(${PAST})\\W*$|\\b(old|not used|do not use)\\W*$`,
  'i',
);
/** A part's name with more words after it may be a note on that part. */
const PARTS = /\b(damper|shock|spring|wheel)s?\b/i;

export class TableScope {
  /** The last title, or heading of a table of settings. */
  title = '';
  /** Of lengths, and of other quantities, as the last title named them. */
  unit: string;
  units: string[];
  /** As the last header of points named it. */
  pointUnit = '';
  /** Why the rows may no longer count. */
  doubt?: string;
  private section?: AxleName;
  /** Whether `section` is only left over from the grid's last point. */
  private leftOver = false;
  /** Whether settings hold for both axles, whatever the section. */
  private general = false;
  /** A line that speaks of one axle, and may be a title or only a note. */
  private hint?: { readonly axle: AxleName; readonly text: string; readonly isNote: boolean };
  private rowsInSection = 0;
  /** Those so far. One that comes again is a subtitle that each axle has. */
  private readonly titles = new Set<string>();
  private readonly points = new Set<string>();
  private readonly tab: string;

  constructor(tab: string) {
    this.tab = tab;
    this.section = axleIn(tab);
    this.unit = unitInTitle(tab) ?? '';
    this.units = unitsInProse(tab);
  }

  enter(axle: AxleName | undefined): void {
    if (!axle) return;
    [this.section, this.leftOver, this.general, this.hint] = [axle, false, false, undefined];
    this.rowsInSection = 0;
  }

  /** Marks the grid's last point. */
  endPoints(): void {
    this.leftOver = true;
  }

  /** What follows the points and speaks of the whole car is no longer the last axle's. */
  leavePoints(): void {
    if (this.leftOver) this.section = axleIn(this.tab);
  }

  /** A table of settings after another is not the last axle's alone, unless its title says so. */
  enterSettings(titled: boolean): void {
    if (!titled || axleIn(this.title) !== this.section) this.section = axleIn(this.tab);
    if (!titled) [this.title, this.doubt, this.hint] = ['', undefined, undefined];
    this.leftOver = false;
  }

  readTitle(text: string): void {
    const axle = axleIn(text);
    const lead = text.split(/[,;:([]|\. | [-–] /).find((part) => axleIn(part)) ?? text;
    const words = wordsOf(PARTS.test(lead) ? text : lead);
    const isPlain = words.every((word) => isAxle(word) || TITLE_WORDS.test(word));
    const isSentence = !isPlain && (VERB.test(text) || /^(#|\/\/)/.test(text));
    const isNote = (NOTE.test(text) || isSentence) && !POINTS_BELOW.test(text);
    if (!isNote || /\b(all|units?|dimensions|coordinates|lengths|points|origin)\b/i.test(text)) {
      this.unit = unitInTitle(text) ?? this.unit;
    }
    this.units = [...unitsInProse(text), ...this.units].slice(0, 10);
    const repeats = this.titles.has(text.toLowerCase());
    const isSubtitle = repeats || (this.rowsInSection === 0 && this.section !== undefined);
    if (BOTH.test(text) || (WHOLE_CAR.test(text) && !isSubtitle && !axleIn(this.tab))) {
      this.general = true;
    }
    if (!repeats && !(isNote && axle)) this.leavePoints();
    if (!isNote) {
      this.titles.add(text.toLowerCase());
      this.title = text;
      const isAxleAlone = wordsOf(text).every(isAxle);
      if (!isAxleAlone)
        this.doubt = OUTDATED.test(text) ? `it is under ${quoted(text)}` : undefined;
    }
    if (!axle) return;
    if (!isNote && (isPlain || POINTS_BELOW.test(text))) this.enter(axle);
    else this.hint = { axle, text, isNote };
  }

  /** The axle of a point whose name has none. A hint counts where a new list of points starts. */
  axleOfPoint(key: string): AxleName | undefined {
    const { hint, section } = this;
    const starts = !section || this.points.has(`${section} ${key}`);
    if (hint && (starts || !hint.isNote)) this.enter(hint.axle);
    [this.hint, this.general] = [undefined, false];
    this.points.add(`${this.section} ${key}`);
    this.rowsInSection++;
    return this.section;
  }

  /** The axle of a setting whose row names none; undefined if it holds for both. */
  axleOfSetting(source: Source): AxleName | undefined {
    const { hint } = this;
    this.rowsInSection++;
    if (this.general) return undefined;
    if (!hint || hint.isNote || hint.axle === this.section) return this.section;
    const cause = `is it for the ${hint.axle} alone, as ${quoted(hint.text)} above it may mean? Make that row "${hint.axle}", or start it with "Note:"`;
    throw new InputError(cause, source);
  }

  /** The section's axle, for a name that needs one to be known: "anti-roll bar". */
  get axle(): AxleName | undefined {
    return this.general ? undefined : this.section;
  }
}

export function saysBoth(text: string): boolean {
  return BOTH.test(text);
}
