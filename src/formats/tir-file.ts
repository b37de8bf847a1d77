// The syntax of a `.tir` file: `KEY = value` lines under `[SECTION]` headings, and its units.

import { DEGREE } from '../math/scalar.ts';
import { InputError, type Source } from '../model/errors.ts';
import { textLines, toNumber } from './text.ts';

interface Entry {
  readonly text: string;
  readonly section: string;
  readonly line: number;
}

/** The size of each unit in SI, by its name in the singular. */
const UNITS = {
  LENGTH: {
    meter: 1,
    metre: 1,
    m: 1,
    millimeter: 1e-3,
    millimetre: 1e-3,
    mm: 1e-3,
    centimeter: 0.01,
    cm: 0.01,
    kilometer: 1e3,
    km: 1e3,
    inch: 0.0254,
    inche: 0.0254,
    in: 0.0254,
    foot: 0.3048,
    feet: 0.3048,
    ft: 0.3048,
  },
  FORCE: {
    newton: 1,
    n: 1,
    knewton: 1e3,
    kilonewton: 1e3,
    kn: 1e3,
    kg_force: 9.80665,
    kilogram_force: 9.80665,
    pound_force: 4.4482216152605,
    lbf: 4.4482216152605,
    kpound_force: 4448.2216152605,
  },
  ANGLE: { radian: 1, rad: 1, degree: DEGREE, deg: DEGREE },
  TIME: { second: 1, sec: 1, s: 1, millisecond: 1e-3, ms: 1e-3 },
};

const COMMENT = /[$!].*/s;
const SECTION = /^\[([^\]]*)\]/;
const ASSIGNMENT = /^(\w+)\s*=(.*)$/s;
const QUOTED = /^['"‘’“”](.*?)['"‘’“”]/;
/** A coefficient's name and a number, with something other than `=` between them. */
const BROKEN_ASSIGNMENT = /^([PQRLS][A-Z]{1,4}\d{0,2})[\s:]+[-+.\d]/i;

export class TirFile {
  readonly name: string;
  private readonly entries = new Map<string, Entry[]>();

  constructor(bytes: Uint8Array, name: string) {
    this.name = name;
    let section = '';
    textLines(bytes, name).forEach((whole, index) => {
      const line = index + 1;
      const content = whole.replace(COMMENT, '').trim();
      section = SECTION.exec(content)?.[1].trim().toUpperCase() ?? section;
      const broken = BROKEN_ASSIGNMENT.exec(content);
      if (broken)
        throw new InputError(`${broken[1]} needs "=" before its value`, { file: name, line });
      const [, key, value] = ASSIGNMENT.exec(content) ?? [];
      if (key === undefined) return;
      const text = (QUOTED.exec(value.trim())?.[1] ?? value).trim();
      if (text === '') return;
      const earlier = this.entries.get(key.toUpperCase()) ?? [];
      earlier.push({ text, section, line });
      this.entries.set(key.toUpperCase(), earlier);
    });
  }

  /** The file, and the key's line if it has one. */
  source(key: string): Source {
    return { file: this.name, line: this.entries.get(key)?.[0].line };
  }

  error(key: string, cause: string): InputError {
    return new InputError(`${key} = ${this.text(key)} ${cause}`, this.source(key));
  }

  has(key: string): boolean {
    return this.entries.has(key);
  }

  /** In capitals. */
  text(key: string): string | undefined {
    return this.only(key, this.entries.get(key), (text) => text.toUpperCase());
  }

  number(key: string): number | undefined {
    return this.only(key, this.entries.get(key), (text, source) => {
      const value = toNumber(text);
      if (!Number.isNaN(value)) return value;
      const hint = text.includes(',') ? '; write decimals with a point' : '';
      throw new InputError(`${key} = ${text} is not a number${hint}`, source);
    });
  }

  /** What one of the file's units is in SI. Other sections use these names for other things. */
  unit(quantity: keyof typeof UNITS): number {
    const sizes = new Map(Object.entries(UNITS[quantity]));
    const entries = this.entries
      .get(quantity)
      ?.filter(({ section, text }) => section === 'UNITS' || Number.isNaN(toNumber(text)));
    const size = this.only(quantity, entries, (text, source) => {
      const name = text.toLowerCase();
      const known = sizes.get(name) ?? sizes.get(name.replace(/s$/, ''));
      if (known !== undefined) return known;
      const names = [...sizes.keys()].join(', ');
      throw new InputError(`${quantity} = ${text} is none of ${names}`, source);
    });
    return size ?? 1;
  }

  /** A key may be repeated, but only with the same value. */
  private only<Value>(
    key: string,
    entries: readonly Entry[] | undefined,
    read: (text: string, source: Source) => Value,
  ): Value | undefined {
    if (!entries) return undefined;
    const values = entries.map(({ text, line }) => read(text, { file: this.name, line }));
    const other = entries[values.findIndex((value) => value !== values[0])];
    if (!other) return values[0];
    throw new InputError(
      `${key} = ${other.text} contradicts ${entries[0].text} on line ${entries[0].line}`,
      { file: this.name, line: other.line },
    );
  }
}
