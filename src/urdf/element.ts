import { readVec3, length, scale, type Vec3 } from '../math/vec3.ts';
import { InputError, type Source } from '../model/errors.ts';

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** Larger numbers are refused, so that products of a few of them stay finite. */
const LARGEST_NUMBER = 1e40;

/** The values that a number may take, and how to say so. */
export interface Range {
  readonly text: string;
  readonly holds: (value: number) => boolean;
}

export const POSITIVE: Range = { text: 'above 0', holds: (value) => value > 0 };
export const NOT_NEGATIVE: Range = { text: '0 or more', holds: (value) => value >= 0 };

/** NaN unless the whole word is a decimal number. `Number` alone takes "" and "0x10" too. */
export function parseDecimal(word: string): number {
  return DECIMAL.test(word) ? Number(word) : Number.NaN;
}

/**
 * An XML element that knows its place in the file and remembers what was asked of it, so that
 * whatever no reader asked for can be reported afterwards.
 */
export class XmlElement {
  readonly tag: string;
  readonly source: Source;
  readonly attributes: Map<string, string>;
  /** Looking through this list does not count as reading; `all` and `child` do. */
  readonly children: XmlElement[] = [];
  /** The text directly inside it. */
  content = '';
  /** True once nothing in it is left to report. */
  skipped = false;
  private readonly askedAttributes = new Set<string>();
  private readonly askedTags = new Set<string>();

  constructor(tag: string, attributes: ReadonlyMap<string, string>, source: Source) {
    this.tag = tag;
    this.attributes = new Map(attributes);
    this.source = source;
  }

  /** One of which nothing has been asked. By default its children are such copies too. */
  copy(
    children: readonly XmlElement[] = this.children.map((child) => child.copy()),
    source = this.source,
  ): XmlElement {
    const copy = new XmlElement(this.tag, this.attributes, source);
    copy.content = this.content;
    for (const child of children) copy.children.push(child);
    return copy;
  }

  error(cause: string): InputError {
    return new InputError(cause, this.source);
  }

  /** The children with any of these tags, in file order. */
  all(...tags: string[]): XmlElement[] {
    for (const tag of tags) this.askedTags.add(tag);
    return this.children.filter((child) => tags.includes(child.tag));
  }

  /** The child with this tag, of which there may be one at most. */
  child(tag: string): XmlElement | undefined {
    const [first, second] = this.all(tag);
    if (second)
      throw second.error(`only one is allowed; the first is on line ${first.source.line}`);
    return first;
  }

  requiredChild(tag: string): XmlElement {
    const child = this.child(tag);
    if (!child) throw this.error(`<${tag}> is missing`);
    return child;
  }

  has(name: string): boolean {
    return this.attributes.has(name);
  }

  text(name: string): string | undefined {
    this.askedAttributes.add(name);
    return this.attributes.get(name);
  }

  requiredText(name: string): string {
    const text = this.text(name);
    if (!text) throw this.error(`the attribute ${name} is ${text === '' ? 'empty' : 'missing'}`);
    return text;
  }

  /** Numbers separated by white space: `count` of them, if that is given. */
  numbers(name: string, count?: number): number[] | undefined {
    const text = this.text(name);
    if (text === undefined) return undefined;
    const words = text.split(/\s+/).filter((word) => word !== '');
    const values = words.map((word) => this.toNumber(name, word));
    if (count !== undefined && values.length !== count) {
      const needed = count === 1 ? 'one number' : `${count} numbers`;
      throw this.error(`${name}="${words.join(' ')}" needs ${needed}, not ${values.length}`);
    }
    return values;
  }

  number(name: string, range?: Range): number | undefined {
    const value = this.numbers(name, 1)?.[0];
    if (value !== undefined && range && !range.holds(value)) {
      throw this.error(`${name}="${this.text(name)}" must be ${range.text}`);
    }
    return value;
  }

  requiredNumber(name: string, range?: Range): number {
    const value = this.number(name, range);
    if (value === undefined) throw this.error(`the attribute ${name} is missing`);
    return value;
  }

  vector(name: string): Vec3 | undefined {
    const values = this.numbers(name, 3);
    return values && readVec3(values, 0);
  }

  requiredVector(name: string): Vec3 {
    const vector = this.vector(name);
    if (!vector) throw this.error(`the attribute ${name} is missing`);
    return vector;
  }

  /** The edges of a box. */
  requiredSize(name: string): Vec3 {
    const size = this.requiredVector(name);
    if (size.some((edge) => edge < 0)) throw this.error(`${name} must not be negative`);
    return size;
  }

  /** For reading `<a>1</a>`, as SDF writes it, and `<a value="1"/>` alike. */
  asValue(): XmlElement {
    this.skip();
    const value = this.attributes.get('value') ?? this.content.trim();
    return new XmlElement(this.tag, new Map([['value', value]]), this.source);
  }

  skip(): void {
    this.skipped = true;
  }

  /** A vector of any length but zero, as a unit vector. */
  direction(name: string): Vec3 | undefined {
    const vector = this.vector(name);
    if (!vector) return undefined;
    if (length(vector) < 1e-12) throw this.error(`${name}="${this.text(name)}" has no direction`);
    return scale(vector, 1 / length(vector));
  }

  /** Marks attributes as having no bearing on the physics. */
  skipAttributes(...names: string[]): void {
    for (const name of names) this.askedAttributes.add(name);
  }

  unreadAttributes(): string[] {
    return [...this.attributes.keys()].filter((name) => !this.askedAttributes.has(name));
  }

  wasAskedFor(tag: string): boolean {
    return this.askedTags.has(tag);
  }

  private toNumber(name: string, word: string): number {
    const value = parseDecimal(word);
    if (Number.isNaN(value)) {
      throw this.error(`"${word}" in ${name} is not a number${numberHint(word)}`);
    }
    if (Math.abs(value) > LARGEST_NUMBER) throw this.error(`${word} in ${name} is too large`);
    return value;
  }
}

function numberHint(word: string): string {
  if (word.includes(',')) return '; write decimals with a point, and spaces between numbers';
  if (/\$[{(]/.test(word)) return '; expand the file with xacro first';
  return '';
}
