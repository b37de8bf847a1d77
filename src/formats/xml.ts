// Writes XML for people to read: small elements stay on one line.

type Attribute = string | number | readonly number[] | undefined;

export interface XmlElement {
  readonly name: string;
  /** An undefined attribute is left out; a list of numbers is joined by spaces. */
  readonly attributes: Readonly<Record<string, Attribute>>;
  readonly children: readonly XmlElement[];
}

/** The longest element, in characters, that is kept on one line. */
const LINE_LENGTH = 160;

export function element(
  name: string,
  attributes: XmlElement['attributes'] = {},
  children: readonly XmlElement[] = [],
): XmlElement {
  return { name, attributes, children };
}

/** Nine decimals: nanometres and nanoradians. */
function formatNumber(value: number): string {
  if (!Number.isFinite(value)) throw new RangeError(`cannot write ${value} as an XML number`);
  return value
    .toFixed(9)
    .replace(/\.?0+$/, '')
    .replace(/^-0$/, '0');
}

function formatAttribute(value: NonNullable<Attribute>): string {
  if (typeof value !== 'string') return [value].flat().map(formatNumber).join(' ');
  return value.replace(/[&<>"\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function lines({ name, attributes, children }: XmlElement): string[] {
  let tag = name;
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined) tag += ` ${key}="${formatAttribute(value)}"`;
  }
  if (children.length === 0) return [`<${tag}/>`];

  const inner = children.flatMap(lines);
  const oneLine = `<${tag}>${inner.join('')}</${name}>`;
  if (oneLine.length <= LINE_LENGTH) return [oneLine];
  return [`<${tag}>`, ...inner.map((line) => `  ${line}`), `</${name}>`];
}

/** A whole document. `comment` opens it, and must not hold two hyphens in a row. */
export function writeXml(root: XmlElement, comment: string): string {
  return ['<?xml version="1.0"?>', `<!-- ${comment} -->`, ...lines(root), ''].join('\n');
}
